package octal

import (
	"slices"

	"github.com/nimber/nimber/internal/kit/simd"
)

// A guess depends only on the least few codes that its far terms do not give. So where codes and terms are many,
// only the best terms are gathered (order.go), which leaves few codes missing. The other terms hunt the least
// of those, by one compare for each: half of them a long list, and the rest a short list of its survivors.

const (
	longList, shortList = 12, 4
	// The kernel must gather fewestBeforeHunt partners.
	fewestBeforeHunt = 4
)

// A shortlist holds for each lane the least codes that it lacks. An empty place has NoCode.
type shortlist [shortList][laneCount]uint8

// huntPays reports whether so many of the far terms are quicker to hunt than to gather.
func (r *Recurrence) huntPays(terms int) bool {
	const listCycles = 30 // for a lane
	huntCycles := simd.Active.Costs().HuntedPair
	saving := max(gatherCycles(r.groups)-huntCycles, 0)
	return huntCycles > 0 && float64(terms)*saving > listCycles
}

// collect sets each lane's set to the codes that far[from:] give it. It may add any codes but the least few that
// are missing. If nearer terms give all of these, the heap is left to guessOne.
func (r *Recurrence) collect(sets *laneSets, b Buffer, first, from int) {
	at, firstHunted := first-b.Origin, r.firstAhead+fewestBeforeHunt+int(r.beforeHunt.Load())
	if !r.huntPays(len(r.far) - firstHunted) {
		gather(sets, r.groups, b.Codes, at, r.far[from:])
		return
	}
	var list shortlist
	hunt(&list, r.groups, b.Codes, at, r.far[from:], firstHunted-from)
	for row := range rowsOf(r.groups) {
		sets[row] = fullRow
	}
	for place := range list {
		for lane, code := range &list[place] {
			sets[code/64][lane] &^= 1 << (code % 64)
		}
	}
	// An empty place does not say that NoCode is missing.
	for lane := range laneCount {
		sets[NoCode/64][lane] |= 1 << (NoCode % 64)
	}
}

var fullRow = [laneCount]uint64(slices.Repeat([]uint64{^uint64(0)}, laneCount))

// fitHunt follows a block in which so many heaps needed more than their lists.
func (r *Recurrence) fitHunt(misses int) {
	// At one miss in so many blocks, gathering more costs as much as it saves.
	const blocksPerMiss = 4
	before, step := r.beforeHunt.Load(), len(r.far)/256+1
	// Other threads read it, so it is not written without need.
	if after := max(before+int64(step*(misses*blocksPerMiss-1)), 0); after != before {
		r.beforeHunt.Store(after)
	}
}

// huntGo lists the least codes of the groups that the first so many partners do not give, and strikes off those
// that the others give. There must be fewestBeforeHunt of the first, and two others. The first lane's heap is codes[at].
func huntGo(list *shortlist, groups int, codes []uint8, at int, partners []partner, gathered int) {
	var first, early, late laneSets
	firstLate := (gathered + len(partners)) / 2
	gatherGo(&first, groups, codes, at, partners[:gathered])
	gatherGo(&early, groups, codes, at, partners[gathered:firstLate])
	gatherGo(&late, groups, codes, at, partners[firstLate:])
	for lane := range laneCount {
		var missing []uint8
		for code := range groups * groupCodes {
			missing = append(missing, uint8(code))
		}
		missing = slices.DeleteFunc(missing, first.of(lane))
		missing = slices.DeleteFunc(missing[:min(len(missing), longList)], early.of(lane))
		for place := range list {
			list[place][lane] = NoCode
			if place < len(missing) && !late.of(lane)(missing[place]) {
				list[place][lane] = missing[place]
			}
		}
	}
}

// of returns the test of whether a lane's set has a code.
func (s *laneSets) of(lane int) func(code uint8) bool {
	return func(code uint8) bool { return s[code/64][lane]>>(code%64)&1 == 1 }
}
