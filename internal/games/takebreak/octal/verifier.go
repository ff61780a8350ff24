package octal

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A verifier looks for the witnesses of guesses. It finds nearly all for many heaps at once: by
// planes where a few codes are frequent (planes.go), and else by gathering (lanes.go).
// It looks for the rest singly, among the small sides. Where that fails, a doubt remains.

// tileHeaps is the most heaps that are verified at a time.
const tileHeaps = 8 * stripHeaps

// A doubt is a rare code below a heap's guess, for which the verifier has found no witness.
type doubt struct {
	heap int
	code uint8
}

// A verifier is one thread's part of the verification.
type verifier struct {
	*witnesses
	planes
	// gathered is how many of the partners are gathered into the sets.
	gathered int
	sets     laneSets
	// gathers says that there are no planes, or that they have left too many heaps.
	gathers bool
	// singles counts the single searches.
	singles int
	// doubts has those of the tile.
	doubts []doubt
}

// verifierBytes returns about the most that a verifier holds.
func verifierBytes(margin int) int {
	const shiftBytes = 4
	return mostPlanes*strideOf(historyOf(margin)) + codeCount*mostShifts*shiftBytes
}

// reset follows a new choice of witnesses.
func (v *verifier) reset() {
	v.planes = planes{bits: v.bits, stride: strideOf(v.history), areNew: true}
	v.gathers, v.gathered = v.planeCount == 0, max(v.gathered, laneCount)
}

// verify checks the guesses in [from, to), at most a tile, and takes all heaps
// before each to be right. It returns its doubts in ascending order.
func (v *verifier) verify(b Buffer, from, to int) []doubt {
	v.doubts = nil
	for from < to {
		from = v.verifySome(b, from, to)
	}
	slices.SortFunc(v.doubts, func(a, b doubt) int {
		return cmp.Or(cmp.Compare(a.heap, b.heap), cmp.Compare(a.code, b.code))
	})
	return v.doubts
}

// verifySome verifies the first heaps of [from, to), and returns their end.
func (v *verifier) verifySome(b Buffer, from, to int) int {
	// Planes cost as much for a few heaps as for a whole strip.
	if v.gathers || to-from < stripHeaps/4 {
		end := min(from+laneCount, to)
		v.verifyByGathering(b, from, end)
		return end
	}
	// The planes miss whole phases of the heaps if those go with their remainders by 8. So new ones are tried on a few.
	const heapsPerSingle = 4
	if v.areNew {
		to, v.areNew = from+stripHeaps/4, false
	}
	v.singles = 0
	v.verifyByPlanes(b, from, to)
	v.gathers = v.singles*heapsPerSingle > to-from
	return to
}

// verifySingly notes a doubt unless it finds a witness.
func (v *verifier) verifySingly(b Buffer, heap int, code uint8) {
	v.singles++
	if !v.hasSmallWitness(b, heap, code) {
		v.doubts = append(v.doubts, doubt{heap, code})
	}
}

// hasSmallWitness reports whether a heap reaches a rare code by a move that leaves one common heap, or a small side.
func (w *witnesses) hasSmallWitness(b Buffer, heap int, code uint8) bool {
	// The smallest sides serve some heaps best, and the largest others. Each kind has a short scan first.
	const shortScan = 1 << 10
	before, short := b.Range(b.Origin, heap), min(shortScan, len(w.sides)/2)
	smallest := len(w.sides) - short
	if w.scanFinds(before, smallest, len(w.sides), code) || w.scanFinds(before, 0, short, code) {
		return true
	}
	if w.depth.Halves && w.values[rare][heap&1][code] == 0 && w.Rule.leavesZero(heap) {
		return true
	}
	for _, take := range w.Rule.One {
		if !w.Mask.keepsClass(take) && code != NoCode && before[len(before)-take] == code {
			return true
		}
	}
	// Soon after a rare heap, the witness may well be two rare sides, which only a search tries.
	followsRare := heap-w.lastRare < len(w.sides)
	return !followsRare && w.scanFinds(before, short, smallest, code)
}

// scanFinds reports whether one of sides[from:to] gives a rare code to the heap that follows the codes before.
func (w *witnesses) scanFinds(before []uint8, from, to int, code uint8) bool {
	sides := w.sides[from:to]
	for _, take := range w.Rule.Unequal {
		if firstMatch(sides, before[len(before)-take-len(w.sides)+from:], code) >= 0 {
			return true
		}
	}
	return false
}

// firstMatch returns the first place of a where two codes differ by xor and neither is NoCode, or -1.
func firstMatch(a, b []uint8, xor uint8) int {
	for i := 0; i < len(a); i++ {
		i += skipUnequal(a[i:], b[i:], xor)
		if i < len(a) && a[i]^b[i] == xor && a[i] != NoCode && b[i] != NoCode {
			return i
		}
	}
	return -1
}

// skipUnequalGo counts some first places where the codes do not differ by xor: all, or all but the last few.
func skipUnequalGo(a, b []uint8, xor uint8) (skipped int) {
	word, flip := binary.LittleEndian.Uint64, lowBits*uint64(xor)
	for skipped+8 <= len(a) && !hasZeroByte(word(a[skipped:])^word(b[skipped:])^flip) {
		skipped += 8
	}
	return skipped
}
