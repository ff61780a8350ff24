package octal

import (
	"context"
	"math/bits"

	"github.com/nimber/nimber/internal/table"
)

// A guesser holds the fixed sides that give a heap its common options: each rare
// heap with each amount that a split takes, and the moves that leave one heap.
type guesser struct {
	// near sides lead to a heap of the same block, so they are taken lane by lane, nearest last.
	near []nearSide
	far  []partner
	// distant sides lead out of the window.
	distant []distantSide
	sets    laneSets
}

type nearSide struct {
	// back is laneCount minus the distance.
	back, code uint8
}

type distantSide struct {
	distance int
	code     uint8
}

func (s *guesser) addRare(l *lanes, heap int, value uint64) {
	for _, take := range l.rule.Unequal {
		s.addSide(l, heap+take, l.mask.code(value))
	}
}

func (s *guesser) addSide(l *lanes, distance int, code uint64) {
	switch {
	case distance < laneCount:
		s.near = append(s.near, nearSide{back: uint8(laneCount - distance), code: uint8(code)})
	case distance <= l.window:
		s.far = append(s.far, newPartner(distance, code))
	default:
		s.distant = append(s.distant, distantSide{distance: distance, code: uint8(code)})
	}
}

// guess writes guesses for the heaps in [from, to), and returns the first heap
// without one. It stops early at a value that needs a new plan.
func guess[T table.Cell](ctx context.Context, l *lanes, g []T, from, to int) int {
	s := &l.guesser
	for first := from; first < to; first += laneCount {
		if ctx.Err() != nil {
			return first
		}
		count, at := min(laneCount, to-first), first-l.origin
		gather(&s.sets, l.groups, l.codes, at, s.far)
		for _, side := range s.distant {
			for lane := max(side.distance+1-first, 0); lane < count; lane++ {
				other := first + lane - side.distance
				if code := l.codeOf[other&1][g[other]]; code != noCode {
					code ^= side.code
					s.sets[code/64][lane] |= 1 << (code % 64)
				}
			}
		}
		done := s.finishLanes((*[2 * laneCount]uint8)(l.codes[at-laneCount:]), count, min(l.groups*groupCodes, noCode))
		for lane, code := range l.codes[at : at+done] {
			value := l.values[common][(first+lane)&1][code]
			if value >= l.valueLimit {
				return first + lane
			}
			g[first+lane] = T(value)
		}
		if done < count {
			return first + done
		}
	}
	return to
}

// bitOf has a bit for each of the first 64 codes; a code of another word, or a heap without a code, gives none.
var bitOf = func() (table [512]uint64) {
	for i := range 64 {
		table[i] = 1 << i
	}
	return table
}()

// finishLanes adds the near sides to each lane's set and takes its mex. The second half of
// codes gets the results; it returns how many there are, fewer than count if one reached limit.
func (s *guesser) finishLanes(codes *[2 * laneCount]uint8, count, limit int) int {
	var wide [256]uint16
	for i, code := range codes[:laneCount] {
		wide[i] = uint16(code) + (uint16(code)+1)&256
	}
	for lane := range count {
		recent := (*[laneCount]uint16)(wide[lane&(laneCount-1):])
		code := 0
		for word := 0; code == 64*word && code < limit; word++ {
			set := s.sets[word&3][lane&(laneCount-1)]
			if set != ^uint64(0) {
				set |= nearSet(s.near, recent, uint16(64*word))
			}
			code += bits.TrailingZeros64(^set)
		}
		if code >= limit {
			return lane
		}
		codes[laneCount+lane], wide[laneCount+lane] = uint8(code), uint16(code)
	}
	return count
}

func nearSet(near []nearSide, recent *[laneCount]uint16, firstCode uint16) (set uint64) {
	for _, side := range near {
		set |= bitOf[(recent[side.back%laneCount]^uint16(side.code)^firstCode)%512]
	}
	return set
}
