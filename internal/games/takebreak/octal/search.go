package octal

import (
	"context"
	"errors"
	"math/bits"
	"slices"
)

// This file settles a doubt, by a search that is complete: it finds a witness if there is one.
//
// The value in doubt is one that few heaps have, and its witnesses may need a side that comes only after millions
// of heaps. So the listed heaps are tried as sides first. A value with a high bit needs a side that has such a
// bit. If all those heaps are listed, no other split has to be looked at.

// isMissing reports whether a heap has no move to a rare value. A value past the limit counts as present:
// the guess is then too large as well, and keep stops at it.
func (e *Engine) isMissing(ctx context.Context, option Entry) (bool, error) {
	s := search{Engine: e, ctx: ctx, heap: option.Heap, value: option.Value}
	missing := option.Value < e.valueLimit() && !s.hasWitness()
	return missing, s.err
}

// A search looks for a move from a heap to a rare value.
type search struct {
	*Engine
	ctx   context.Context
	heap  int
	value uint16
	// err is the first error, after which the answers mean nothing.
	err error
}

// ErrNeedsHalves says that a frozen Depth leaves out the only witness of a heap: its split into equal halves.
var ErrNeedsHalves = errors.New("a split into halves is needed")

// hasWitness looks within the Depth. Unless that is frozen, it then widens it as little as it must.
func (s *search) hasWitness() bool {
	for _, take := range s.Rule.One {
		if s.has(Entry{s.heap - take, s.value}) {
			return true
		}
	}
	// The sides that need a frequent code beside them are tried before the scan, which is the cheaper for the others.
	const frequentCodes = 4
	ranked := s.witnesses.ranked
	frequent, scanned := min(frequentCodes, len(ranked)), min(firstScan, s.Depth.Side+1)
	if s.trySampled(ranked[:frequent]) || s.scan(1, scanned) > 0 || s.trySampled(ranked[frequent:]) {
		return true
	}
	for from, last := scanned, s.Depth.Side; s.err == nil; from, last = last+1, 2*last {
		if side := s.findSplit(from, min(last, s.heap/2)+1); side > 0 {
			s.Depth.Side = last
			return true
		}
		if s.err == nil && s.value == 0 && s.Rule.leavesZero(s.heap) {
			if s.Frozen {
				s.err = ErrNeedsHalves
			}
			s.Depth.Halves = true
			return true
		}
		if s.Frozen || last >= s.heap/2 {
			break
		}
	}
	return false
}

const (
	// firstScan sides, in order, have most witnesses.
	firstScan = 1 << 14
	// quickScan sides take less time to scan than the listed heaps take to try.
	quickScan = 1 << 20
)

// findSplit returns the smaller side of a witness, if one has that in [from, to), and else 0.
func (s *search) findSplit(from, to int) (side int) {
	if to > quickScan {
		side = s.tryListed(from, to)
		if side > 0 || s.needsListedSide(s.value) {
			return side
		}
	}
	const growth = 4
	for end := min(from+firstScan, to); from < to && side == 0; from, end = end, min(growth*end, to) {
		side = s.scan(from, end)
	}
	if side > quickScan {
		s.learn(side)
	}
	return side
}

// needsListedSide reports whether every split of that value has a listed side. One side has the value's highest bit.
func (k *Known) needsListedSide(value uint16) bool {
	highestBit := uint16(1) << bits.Len16(value) >> 1
	return highestBit >= max(k.Seldom, 1)
}

// scan is findSplit by a look at every split.
func (s *search) scan(from, to int) (side int) {
	for _, take := range s.Rule.Unequal {
		if total := s.heap - take; side == 0 && s.err == nil {
			side, s.err = s.store.FindSplit(s.ctx, total, from, min(to, smallerSidesEnd(total)), s.value)
		}
	}
	return side
}

// trySampled goes through some ranked codes, as far as the latest heaps have had them. For each it tries
// the sampled sides that give the value if the other heap has that code.
func (s *search) trySampled(others []uint8) bool {
	before, code := s.buffer.Range(s.buffer.Origin, s.heap), s.RareCode(s.value)
	for _, other := range others {
		if s.witnesses.counts[other] == 0 {
			break
		}
		for _, distance := range s.witnesses.sampled[code^other] {
			// A large side of the other's code might be that very heap.
			areTwoHeaps := code != 0 || 2*int(distance) < s.heap
			if before[len(before)-int(distance)] == other && areTwoHeaps {
				return true
			}
		}
	}
	return false
}

// The tries of a side, from the best on. A store may have to compute the other heap again.
const (
	// The other heap is at hand, and needs a value that is not seldom.
	atHand = iota
	// It needs work, but also a value that the latest heaps have had.
	fairTry
	longShot
)

// tryListed is findSplit for the splits that have a listed side, be it the smaller or the larger. Cheap ones come first.
func (s *search) tryListed(from, to int) int {
	larger := Between(s.Listed, max(to, s.heap-s.Rule.MostTaken()-to), s.heap)
	for allowed, dearest := atHand, atHand; allowed <= dearest; allowed++ {
		for _, sides := range [][]Entry{Between(s.Listed, from, to), larger} {
			for _, side := range sides {
				for _, take := range s.Rule.Unequal {
					other := Entry{s.heap - take - side.Heap, s.value ^ side.Value}
					smaller := min(side.Heap, other.Heap)
					if smaller < from || smaller >= to || other.Heap == side.Heap {
						continue
					}
					cost := s.costOf(other)
					dearest = max(dearest, cost)
					if cost <= allowed && s.has(other) {
						return smaller
					}
				}
			}
		}
	}
	return 0
}

func (s *search) costOf(other Entry) int {
	switch {
	case other.Value >= s.Seldom || s.Code(other) == NoCode:
		return longShot
	case other.Heap >= s.Length-s.margin || s.store.Holds(other.Heap):
		return atHand
	case s.witnesses.counts[s.Code(other)] > 0:
		return fairTry
	}
	return longShot
}

// has reports whether an earlier heap has the value.
func (s *search) has(e Entry) bool {
	switch {
	case e.Value >= s.Seldom:
		return Contains(s.Listed, e)
	case s.Mask.IsRare(e):
		return Contains(s.Rares, e)
	}
	return s.codeAt(e.Heap) == s.Code(e)
}

func (s *search) codeAt(heap int) uint8 {
	if s.err != nil {
		return NoCode
	}
	var codes []uint8
	codes, s.err = s.codes(s.ctx, heap, heap+1)
	if s.err != nil {
		return NoCode
	}
	return codes[0]
}

// learn lists a witness's side, since the next heaps are likely to need it too.
func (s *search) learn(side int) {
	if len(Between(s.Listed, side, side+1)) > 0 {
		return
	}
	if code := s.codeAt(side); code != NoCode {
		s.Listed = slices.Insert(s.Listed, len(Between(s.Listed, 0, side)), s.Entry(side, code))
	}
}
