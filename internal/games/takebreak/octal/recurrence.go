package octal

import (
	"bytes"
	"cmp"
	"slices"
	"sync/atomic"
)

// A split has a common value only if one side is rare and the other common. So each rare heap, with each amount
// that a split takes, is one term of a recurrence: it gives a heap the code of the heap some distance back, XORed
// with its own. A move that leaves one heap is such a term too. A heap's guess is the least code that no term gives.
//
// Each guess needs the one before it, but only through the nearest terms. The farther a term, the more
// heaps it serves at once:
//
//   - near terms are done by one kernel, in blocks of 16 heaps and then heap by heap (near.go);
//   - far terms, where they are many, are gathered for 64 heaps at once (gather.go), and seed that kernel;
//   - where codes are many too, most far terms only hunt the least few that are still missing (hunt.go);
//   - terms from aheadDistance on are gathered by all threads, ahead of the one that guesses.

// A term gives the code of the heap at a negative offset, XORed with xor, unless that heap has NoCode.
type term struct {
	offset int32
	xor    uint32
}

const (
	// Gathering pays once the far terms, times the words of codes that they are needed for, reach fewestGathered.
	fewestGathered = 96
	// The threads gather up to aheadBlocks blocks of lanes ahead, if the terms times the groups reach fewestAhead.
	aheadBlocks   = 8
	aheadDistance = aheadBlocks * laneCount
	fewestAhead   = 512
)

// A Recurrence guesses codes. It belongs to one goroutine.
type Recurrence struct {
	*Space
	crew *Crew
	// margin bounds the distance of a term, and reach is the most that a move on one of its rare heaps may have.
	margin, reach int
	terms         []term

	// The rest is a plan, which changes no guess. The first groups of codes hold those of nearly all heaps.
	groups int
	// pastPlan counts the latest guesses that were in no such group.
	pastPlan int
	near     nearTerms
	far      []partner
	// The far terms from firstAhead on all lie aheadDistance back or more.
	firstAhead int
	// So many of those, and fewestBeforeHunt more, are gathered before the rest hunt.
	beforeHunt atomic.Int64
	seeds      laneSets
	ahead      [aheadBlocks]aheadBlock
}

// An aheadBlock holds what collect has made of the terms from firstAhead on, for the heaps below end.
type aheadBlock struct {
	sets laneSets
	end  atomic.Int64
	_    [56]byte // keeps two blocks off one cache line
}

// NewRecurrence takes those of the rare heaps whose splits lie within the margin. Call Tune before Guess.
func NewRecurrence(s *Space, rares []Entry, margin int, crew *Crew) *Recurrence {
	r := &Recurrence{Space: s, crew: crew, margin: margin, reach: s.Rule.MostTaken()}
	for _, take := range s.Rule.One {
		if s.Mask.keepsClass(take) {
			r.terms = append(r.terms, term{offset: int32(-take)})
		}
	}
	for _, e := range Between(rares, 1, r.firstLate()) {
		r.addTerms(e)
	}
	return r
}

// firstLate returns the least heap that is late if it is rare: its splits reach back past the margin.
func (r *Recurrence) firstLate() int { return r.margin - r.Rule.MostTaken() + 1 }

// Reach returns how many heaps before a heap settle its guess.
func (r *Recurrence) Reach() int { return r.reach }

// Terms returns the number of terms, which is about the cost of a guess.
func (r *Recurrence) Terms() int { return len(r.terms) }

func (r *Recurrence) addTerms(rareHeap Entry) {
	for _, take := range r.Rule.Unequal {
		r.terms = append(r.terms, term{int32(-rareHeap.Heap - take), uint32(r.RareCode(rareHeap.Value))})
	}
	r.reach = rareHeap.Heap + r.Rule.MostTaken()
}

// add takes in a new rare heap that is not late.
func (r *Recurrence) add(rareHeap Entry) {
	before := len(r.terms)
	r.addTerms(rareHeap)
	if len(r.far) == 0 || rareHeap.Heap < aheadDistance {
		r.plan()
		return
	}
	for _, t := range r.terms[before:] {
		r.far = append(r.far, partnerOf(t))
	}
}

// Tune fits the plan to codes like the given ones.
func (r *Recurrence) Tune(codes []uint8) {
	const few = 128 // one heap in so many may be left to guessOne
	var heaps [maxGroups]int
	for _, code := range codes {
		if code != NoCode {
			heaps[code/groupCodes]++
		}
	}
	r.groups = maxGroups
	for above := heaps[maxGroups-1]; r.groups > 1 && few*above < len(codes); above += heaps[r.groups-1] {
		r.groups--
	}
	r.plan()
}

// plan sorts the terms into near and far ones.
func (r *Recurrence) plan() {
	slices.SortFunc(r.terms, func(a, b term) int { return cmp.Compare(b.offset, a.offset) })
	nears := r.termsWithin(laneCount)
	words := roundUp(r.groups*groupCodes, wordCodes) / wordCodes
	if (len(r.terms)-nears)*words < fewestGathered {
		nears = len(r.terms)
	}
	// No term is ever removed, so as many far terms are the same ones. They then keep the order of order.go.
	if far := r.terms[nears:]; len(far) != len(r.far) {
		r.far = r.far[:0]
		for _, t := range far {
			r.far = append(r.far, partnerOf(t))
		}
	}
	r.firstAhead = max(r.termsWithin(aheadDistance)-nears, 0)
	codes := words * wordCodes
	if r.isSeeded() {
		codes = r.groups * groupCodes
	}
	r.near.plan(r.terms[:nears], codes)
}

// termsWithin counts the terms that are nearer than a distance.
func (r *Recurrence) termsWithin(distance int) int {
	count, _ := slices.BinarySearchFunc(r.terms, distance, func(t term, d int) int { return int(-t.offset) - d })
	return count
}

func (r *Recurrence) isSeeded() bool { return len(r.far) > 0 || r.removalsCount() }

// removalsCount reports whether the rule's cycle gives a common option: the value 0 may be common if parity counts.
func (r *Recurrence) removalsCount() bool { return len(r.Rule.Cycle) > 0 && r.Mask.CountsParity() }

func (r *Recurrence) removalIsCommon(heap int) bool {
	return r.Mask.class(0, heap) == common && r.Rule.cycleRemoves(heap)
}

// Guess sets the codes of the heaps in [from, to). The buffer must hold the reach before them.
// A heap to which the terms give every code gets NoCode.
func (r *Recurrence) Guess(b Buffer, from, to int) {
	r.pastPlan = 0
	isShared := r.crew.threads() > 1 && to-from > aheadDistance && (len(r.far)-r.firstAhead)*r.groups >= fewestAhead
	switch {
	case isShared:
		r.guessShared(b, from, to)
	case r.isSeeded():
		for first := from; first < to; first += laneCount {
			r.collect(&r.seeds, b, first, 0)
			r.guessSeeded(b, first, min(first+laneCount, to))
		}
	default:
		for heap := r.near.guess(b, from, to, nil); heap < to; heap = r.near.guess(b, heap+1, to, nil) {
			b.set(heap, r.guessOne(b, heap))
			r.pastPlan++
		}
	}
	// Large values may come in bursts, which the last tuning has not seen.
	const fewestCounted, manyPastPlan = 1 << 10, 32 // one heap in so many
	if to-from >= fewestCounted && r.pastPlan*manyPastPlan > to-from {
		r.Tune(b.Range(from, to))
	}
}

// guessShared is Guess with the help of the crew.
func (r *Recurrence) guessShared(b Buffer, from, to int) {
	for i := range r.ahead {
		r.ahead[i].end.Store(0)
	}
	gathering := newJob(aheadBlocks, func(_, block int) {
		first, ahead := from+block*laneCount, &r.ahead[block%aheadBlocks]
		r.collect(&ahead.sets, b, first, r.firstAhead)
		ahead.end.Store(int64(first + laneCount))
	})
	r.crew.post(urgent, gathering)
	blocks := roundUp(to-from, laneCount) / laneCount
	for block := range blocks {
		first, ahead := from+block*laneCount, &r.ahead[block%aheadBlocks]
		gathering.workUntil(func() bool { return ahead.end.Load() == int64(first+laneCount) })
		gather(&r.seeds, r.groups, b.Codes, first-b.Origin, r.far[:r.firstAhead])
		for row := range rowsOf(r.groups) {
			unite(r.seeds[row][:], ahead.sets[row][:])
		}
		r.guessSeeded(b, first, min(first+laneCount, to))
		gathering.open.Store(int64(min(block+1+aheadBlocks, blocks)))
	}
}

// guessSeeded guesses one block of lanes, whose seeds have been gathered.
func (r *Recurrence) guessSeeded(b Buffer, first, end int) {
	for heap := first; heap < end && r.removalsCount(); heap++ {
		if r.removalIsCommon(heap) {
			r.seeds[0][heap-first] |= 1
		}
	}
	seeds, misses := &seeded{&r.seeds, first}, 0
	for heap := r.near.guess(b, first, end, seeds); heap < end; heap = r.near.guess(b, heap+1, end, seeds) {
		b.set(heap, r.guessOne(b, heap))
		if int(b.At(heap)) < r.near.codes {
			misses++
		} else {
			r.pastPlan++
		}
	}
	r.fitHunt(misses)
}

// A codeSet has a mark for each code.
type codeSet [codeCount]uint8

// least returns the least code that is not marked, or NoCode.
func (s *codeSet) least() uint8 {
	s[NoCode] = 0
	return uint8(bytes.IndexByte(s[:], 0))
}

// guessOne is the recurrence as it is defined. It takes the heaps to which the plan leaves no code.
func (r *Recurrence) guessOne(b Buffer, heap int) uint8 {
	var given codeSet
	r.markTerms(&given, b, heap)
	return given.least()
}

func (r *Recurrence) markTerms(given *codeSet, b Buffer, heap int) {
	before := b.Range(b.Origin, heap)
	for _, t := range r.terms {
		if other := before[len(before)+int(t.offset)]; other != NoCode {
			given[other^uint8(t.xor)] = marked
		}
	}
	if r.removalIsCommon(heap) {
		given[0] = marked
	}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
