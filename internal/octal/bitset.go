package octal

import "math/bits"

func insert(set []uint64, value uint64) { set[value/64] |= 1 << (value % 64) }

func leastAbsent(set []uint64) uint64 {
	for i, word := range set {
		if word != ^uint64(0) {
			return uint64(64*i + bits.TrailingZeros64(^word))
		}
	}
	return uint64(64 * len(set))
}
