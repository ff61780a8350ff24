package octal

import "slices"

// Heaps of one value tend to come at like distances. So some partners give much the same codes, and others make up
// for each other. In the right order, half as many give a heap nearly all the codes that it needs. That
// order is learned from the latest heaps, for the terms of the guess and for the witnesses. It changes no result.

const (
	// The order is learned from learnedHeaps, which costs as much as some hundred thousand heaps do.
	learnedHeaps = 1 << 10
	orderBytes   = 2 * learnedHeaps * codeCount
	firstOrdered = 1 << 18
	// An Engine that is soon started anew would not repay it, so it first runs for a while, or settledHeaps.
	settledHeaps = 1 << 20
	// orderGrowth is by how many times the heaps grow before it is learned again.
	orderGrowth = 16
)

// orderIfDue orders the partners that are gathered.
func (e *Engine) orderIfDue() {
	if e.Length < e.nextOrdering {
		return
	}
	e.nextOrdering = e.Length + min((orderGrowth-1)*e.Length, longestPlan)
	first := e.Length - learnedHeaps
	var commonBounds, rareBounds [learnedHeaps]uint16
	for i, code := range e.buffer.Range(first, e.Length) {
		commonBounds[i], rareBounds[i] = uint16(code), e.witnesses.needed[(first+i)&1][code]
	}
	ordering := newJob(2, func(_, task int) {
		if task == 0 {
			e.orderTerms(first, &commonBounds)
		} else if v := e.verifiers[0]; v.gathers {
			v.choosePartners()
			orderByGain(v.partners, v.gathered, e.buffer, first, &rareBounds)
			v.areOrdered = true
		}
	})
	e.crew.post(urgent, ordering)
	ordering.finish()
}

// orderTerms orders the far terms, if a hunt would pay once half as many are gathered.
func (e *Engine) orderTerms(first int, bounds *[learnedHeaps]uint16) {
	terms, gathered := e.far[e.firstAhead:], int(e.beforeHunt.Load())
	if e.huntPays(len(terms) - gathered/2) {
		orderByGain(terms, gathered, e.buffer, first, bounds)
	}
}

// orderByGain fills so many first places of the partners. Each goes to the one that gives the heaps from first on the
// most codes that they still need, out of a few that are tried. A heap needs the codes below its bound.
func orderByGain(partners []partner, places int, b Buffer, first int, bounds *[learnedHeaps]uint16) {
	const tries = 16
	needs, ones := new([learnedHeaps][codeCount]uint8), slices.Repeat([]uint8{1}, codeCount)
	for i, bound := range bounds {
		copy(needs[i][:bound], ones)
	}
	others := func(p partner) *[learnedHeaps]uint8 {
		return (*[learnedHeaps]uint8)(b.Codes[first-b.Origin+int(p.offset):])
	}
	gain := func(p partner) (codes int) {
		for i, other := range others(p) {
			codes += int(needs[i][other^uint8(p.xor)])
		}
		return codes
	}
	for place := range min(places, len(partners)) {
		rest := partners[place:]
		best, bestGain := 0, gain(rest[0])
		for try := range tries {
			const stride = 7919 // a prime, so that the tries go round all partners
			candidate := (place*tries + try) % len(rest) * stride % len(rest)
			if codes := gain(rest[candidate]); codes > bestGain {
				best, bestGain = candidate, codes
			}
		}
		rest[0], rest[best] = rest[best], rest[0]
		for i, other := range others(rest[0]) {
			needs[i][other^uint8(rest[0].xor)] = 0
		}
	}
}
