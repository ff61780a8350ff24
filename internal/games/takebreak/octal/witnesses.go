package octal

import (
	"cmp"
	"context"
	"slices"
)

// A heap has a witness of the rare code k if it splits into two common heaps whose codes differ by k. Taking
// the sides in order finds one slowly if no two frequent codes do. So they are chosen by code, one of each
// in turn, until order.go has learned better. This file lists them, and verifier.go tries them.

// witnesses is what all verifiers share.
type witnesses struct {
	*Space
	depth *Depth
	// lastRare is the latest rare heap that the Engine has found, or 0.
	lastRare int
	// lastSide is the largest side that is surely not the same heap as the other.
	lastSide int
	// sides has the codes of the small heaps, from the largest down to heap 1.
	sides []uint8
	// sampled lists by code the distances of the listed heaps within the margin. A distance is a side and what is taken.
	sampled [codeCount][]int32
	// ranked lists the codes that have come, by falling frequency among the latest heaps, which counts has.
	ranked []uint8
	counts [codeCount]int
	// needed says, by heap parity, how many rare values lie below each code's common value.
	needed [2][codeCount]uint16

	// A verifier gathers some first partners, and the first groups of codes.
	partners []partner
	groups   int
	// areOrdered says that the partners have the order of order.go.
	areOrdered bool
	// fairMisses is how many missed witnesses in a block of lanes cost as much as the partners that would find them.
	fairMisses int

	// The first planeCount ranked codes have planes, which serve for distances up to history, a multiple of 64.
	planeCount, history int
	// aligned lists by a side's code the distances that are multiples of 8.
	aligned [codeCount][]int32
	// leastNeedy has for each rare code the least guess that needs it, at an even heap and at an odd one.
	leastNeedy [codeCount][2]uint8
}

const (
	mostSides    = 1 << 15
	mostPartners = 1 << 12
	// missCycles is about what it costs to find a witness that gathering has missed.
	missCycles = 80
)

// choose fits the lists to the latest codes.
func (w *witnesses) choose(ctx context.Context, e *Engine, latest []uint8) error {
	w.Space, w.depth = e.Space, &e.Depth
	taken := e.Rule.MostTaken()
	w.lastSide = min(e.margin-taken, (e.Length-1-taken)/2)
	w.sample(Between(e.Listed, 1, min(e.margin, e.Length)-taken+1))
	w.sides = slices.Grow(w.sides[:0], mostSides)[:min(w.lastSide, mostSides)]
	if err := readCodes(ctx, e.store, 1, w.sides); err != nil {
		return err
	}
	w.rank(latest)
	if !w.areOrdered {
		w.choosePartners()
	}
	w.choosePlanes(e.margin, len(latest))
	slices.Reverse(w.sides)
	return nil
}

func (w *witnesses) sample(sides []Entry) {
	for code := range w.sampled {
		w.sampled[code] = w.sampled[code][:0]
	}
	for _, side := range sides {
		code := w.Code(side)
		if code == NoCode || len(w.sampled[code]) >= maxSamples*len(w.Rule.Unequal) {
			continue
		}
		for _, take := range w.Rule.Unequal {
			w.sampled[code] = append(w.sampled[code], int32(side.Heap+take))
		}
	}
}

func (w *witnesses) rank(latest []uint8) {
	clear(w.counts[:])
	for _, code := range latest {
		w.counts[code]++
	}
	w.ranked = w.ranked[:0]
	for code, count := range w.counts[:NoCode] {
		if count > 0 || len(w.sampled[code]) > 0 {
			w.ranked = append(w.ranked, uint8(code))
		}
	}
	slices.SortStableFunc(w.ranked, func(a, b uint8) int { return cmp.Compare(w.counts[b], w.counts[a]) })
	for parity := range w.needed {
		for code, value := range w.values[common][parity] {
			below, _ := slices.BinarySearch(w.values[rare][parity][:], value)
			w.needed[parity][code] = uint16(below)
		}
	}
	// A group that is not gathered costs a single search for each of its codes that a heap needs.
	const heapsPerSingle = 8
	for w.groups = 1; w.groups < maxGroups; w.groups++ {
		singles := 0
		for _, code := range w.ranked {
			singles += w.counts[code] * max(int(w.needed[0][code])-w.groups*groupCodes, 0)
		}
		if singles*heapsPerSingle < len(latest) {
			break
		}
	}
}

// choosePartners takes one sampled side of each code, then a second of each, and so on.
func (w *witnesses) choosePartners() {
	w.partners = w.partners[:0]
	for _, take := range w.Rule.One {
		if !w.Mask.keepsClass(take) {
			w.partners = append(w.partners, partnerOf(term{offset: int32(-take)}))
		}
	}
	takes, codes := len(w.Rule.Unequal), 0
	for first := 0; first < maxSamples*takes && len(w.partners) < mostPartners; first += takes {
		for _, code := range w.ranked {
			distances := w.sampled[code]
			for _, distance := range distances[min(first, len(distances)):min(first+takes, len(distances))] {
				if int(distance) <= w.lastSide {
					w.partners = append(w.partners, partnerOf(term{-distance, uint32(code)}))
				}
			}
		}
		if first == 0 {
			codes = len(w.partners) / takes
		}
	}
	w.fairMisses = int(float64(codes) * laneCount * gatherCycles(w.groups) / missCycles)
}

// choosePlanes gives none unless a few codes are those of nearly all the counted heaps.
func (w *witnesses) choosePlanes(margin, counted int) {
	// A code gets a plane if one heap in planeShare has it. One heap in planeless may have none.
	const planeShare, planeless = 100, 4
	w.planeCount, w.history = 0, historyOf(margin)
	covered := 0
	for _, code := range w.ranked[:min(len(w.ranked), mostPlanes)] {
		if w.counts[code]*planeShare >= max(counted, 1) {
			w.planeCount++
			covered += w.counts[code]
		}
	}
	if (counted-covered)*planeless > counted {
		w.planeCount = 0
		return
	}
	for code := range w.aligned {
		w.aligned[code] = w.aligned[code][:0]
		w.leastNeedy[code] = w.leastCodes(0, w.values[rare][0][code]+1, w.values[rare][1][code]+1)
	}
	for distance := 8; distance <= w.history; distance += 8 {
		for _, take := range w.Rule.Unequal {
			if side := distance - take; 1 <= side && side <= len(w.sides) && w.sides[side-1] != NoCode {
				code := w.sides[side-1]
				w.aligned[code] = append(w.aligned[code], int32(distance))
			}
		}
	}
}
