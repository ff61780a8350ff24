package octal

import (
	"encoding/binary"
	"math/bits"
)

// This file has sets of heaps with one bit for each, and the plain twins of the two kernels that work on them.

const (
	stripHeaps = 2048
	// shiftGroup is how many planes cover takes between two looks at what is left.
	shiftGroup = 4
)

// A strip has a bit for each of so many consecutive heaps.
type strip [stripHeaps / 8]uint8

// mark makes the strip the places i whose code is at least least[i%2], and reports whether there is one.
func (s *strip) mark(codes []uint8, least [2]uint8) bool {
	whole := len(codes) &^ (laneCount - 1)
	some := mark(s[:], codes[:whole], 0, least)
	clear(s[whole/8:])
	for i := whole; i < len(codes); i++ {
		if codes[i] >= least[i%2] {
			s[i/8] |= 1 << (i % 8)
			some = true
		}
	}
	return some
}

// clearBelow clears the places below one of the first 64, and reports whether a mark is left.
func (s *strip) clearBelow(place int) bool {
	binary.LittleEndian.PutUint64(s[:], binary.LittleEndian.Uint64(s[:])>>place<<place)
	return *s != strip{}
}

// all yields the marked places in ascending order.
func (s *strip) all(yield func(int) bool) {
	for at := 0; at < len(s); at += 8 {
		for word := binary.LittleEndian.Uint64(s[at:]); word != 0; word &= word - 1 {
			if !yield(8*at + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// markGo sets bit i to whether codes[i] XOR xor is at least least[i%2], and reports
// whether any is. The codes come in multiples of 64.
func markGo(marks, codes []uint8, xor uint8, least [2]uint8) bool {
	const eachPair = 0x0001000100010001
	const highBitsToTop = 0x0002040810204081 // as a factor, it gathers the high bit of each byte into the top byte
	flip, bound := lowBits*uint64(xor), eachPair*uint64(binary.LittleEndian.Uint16(least[:]))
	var all uint8
	for i := range len(codes) / 8 {
		eight := binary.LittleEndian.Uint64(codes[8*i:]) ^ flip
		// The low seven bits of each byte are compared by a subtraction, and decide where the high bits agree.
		lowReaches := (eight | highBits) - (bound &^ highBits)
		reaches := eight&^bound | lowReaches&^(eight^bound)
		marks[i] = uint8(reaches & highBits * highBitsToTop >> 56)
		all |= marks[i]
	}
	return all != 0
}

// coverGo ANDs the planes at each shift into the strip, and reports whether a bit is left.
func coverGo(needy *strip, planes []uint8, shifts []int32) (left bool) {
	for at := 0; at < len(needy); at += 8 {
		word := binary.LittleEndian.Uint64(needy[at:])
		for rest := shifts; word != 0 && len(rest) > 0; rest = rest[shiftGroup:] {
			for _, shift := range rest[:shiftGroup] {
				word &= binary.LittleEndian.Uint64(planes[at+int(shift):])
			}
		}
		binary.LittleEndian.PutUint64(needy[at:], word)
		left = left || word != 0
	}
	return left
}
