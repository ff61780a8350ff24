package octal

import "math/bits"

// Where many codes are frequent, witnesses are found for a block of 64 heaps at a time. The kernel that serves the
// guess gathers the codes that the first partners give. What is still missing is looked for singly.

// verifyByGathering looks for the witnesses of one block.
func (v *verifier) verifyByGathering(b Buffer, first, end int) {
	v.gathered = min(v.gathered, len(v.partners))
	rows, at := rowsOf(v.groups), first-b.Origin
	// A kernel leaves the rows that it is not asked for as they are.
	clear(v.sets[rows:])
	gather(&v.sets, v.groups, b.Codes, at, v.partners[:v.gathered])
	v.singles = 0
	for lane, guess := range b.Range(first, end) {
		v.verifyLane(b, first, lane, int(v.needed[(first+lane)&1][guess]))
	}
	// It gathers more while that saves more than it costs.
	if step := v.gathered / 16; v.singles > v.fairMisses {
		v.gathered += step + 1
	} else {
		v.gathered -= step
	}
}

// verifyLane looks singly for the witnesses of those codes below a bound that a lane's set lacks.
func (v *verifier) verifyLane(b Buffer, first, lane, bound int) {
	for row := 0; 64*row < bound; row++ {
		needed := uint64(1)<<(bound-64*row) - 1
		for missing := needed &^ v.sets[row][lane]; missing != 0; missing &= missing - 1 {
			v.verifySingly(b, first+lane, uint8(64*row+bits.TrailingZeros64(missing)))
		}
	}
}
