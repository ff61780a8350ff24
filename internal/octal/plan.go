package octal

import (
	"slices"

	"github.com/nimber/nimber/internal/simd"
	"github.com/nimber/nimber/internal/table"
)

type way int

const (
	unplanned way = iota
	densely
	byRares
	byLanes
)

// A plan says how the heaps below until are computed.
type plan struct {
	way   way
	mask  mask
	until int
	// length and counts are those of the census that the plan was made from.
	length int
	counts []int
}

// Rough costs in cycles, by kernel. They only choose among ways that are all exact.
var (
	// sweptPair is the cost of a pair in a long sweep.
	sweptPair = [...]float64{simd.Go: 1.2, simd.AVX2: 0.35, simd.AVX512: 0.08}
	// gatheredPair is the cost of a pair in a lane, for each group of codes.
	gatheredPair = [...]float64{simd.Go: 0.6, simd.AVX2: 0.13, simd.AVX512: 0.03}
)

const scalarPair = 1.5

// replan chooses the mask and the way anew, for the next quarter more heaps.
func replan[T table.Cell](b *Builder, g []T) error {
	if b.census == nil {
		b.census = newCensus()
	}
	catchUp(b.census, g)
	b.span = b.census.span()
	before := b.plan
	best, rares := b.census.bestMask(&b.rule)
	rareRate := float64(rares-raresIn(before.counts, best)) / float64(max(len(g)-before.length, 1))
	b.plan = plan{mask: best, until: len(g) + max(len(g)/4, 256), length: len(g), counts: slices.Clone(b.census.counts)}
	b.plan.way = b.cheapestWay(len(g), rares, rareRate)

	bytes := 3 * 8 * len(b.census.counts)
	if b.plan.way == densely {
		b.rares, b.listedTo, b.lanes = nil, 0, nil
		return b.hold(uint64(bytes + b.denseBytes()))
	}
	if best != before.mask {
		b.rares, b.listedTo, b.lanes = nil, 0, nil
	}
	bytes += 2 * (8 + 8*len(b.rule.Unequal)) * rares
	if err := b.hold(max(uint64(bytes), b.reserved)); err != nil {
		return err
	}
	if len(b.rule.Unequal) > 0 {
		b.rares = appendRares(b.rares, g, max(b.listedTo, 1), best)
	}
	b.listedTo = len(g)
	b.marks.resize(b.span)
	if b.plan.way == byRares {
		b.lanes = nil
		return b.hold(uint64(bytes))
	}
	return planLanes(b, g, uint64(bytes))
}

func appendRares[T table.Cell](rares []int, g []T, from int, m mask) []int {
	for heap := from; heap < len(g); heap++ {
		if m.class(uint64(g[heap]), heap) == rare {
			rares = append(rares, heap)
		}
	}
	return rares
}

// cheapestWay estimates what a heap costs each way. A new rare heap costs all its splits, and in the lanes a restart.
func (b *Builder) cheapestWay(n, rares int, rareRate float64) way {
	if len(b.rule.Unequal) == 0 {
		return byRares
	}
	groups, lanesFit := groupsNeeded(b.plan.mask, b.census.largest())
	lanesFit = lanesFit && b.table.Width() <= 2 && n > 2*(b.rule.mostTaken()+laneCount)
	if b.forced == byLanes && !lanesFit {
		return byRares
	} else if b.forced != unplanned {
		return b.forced
	}
	takes, span, threads := float64(len(b.rule.Unequal)), float64(b.span), float64(b.config.Threads)
	sweep, rareSplits := float64(n/2)*sweptPair[simd.Active], takes*float64(rares)
	denseCost := (sweep+3*span)/threads + denseBlock/2*scalarPair
	raresCost := rareSplits*scalarPair + 4*span + rareRate*takes*sweep
	gather := rareSplits*gatheredPair[simd.Active]*float64(groups+1) + span
	lanesCost := gather*(1+2*laneCount*rareRate) + rareRate*takes*sweep
	switch {
	case lanesFit && lanesCost < min(denseCost, raresCost):
		return byLanes
	case raresCost < denseCost:
		return byRares
	}
	return densely
}
