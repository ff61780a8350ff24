package octal

import (
	"encoding/binary"

	"github.com/nimber/nimber/internal/kit/simd"
)

// To gather is to collect, for 64 consecutive heaps at once, the codes that some terms give them. Each heap is a
// lane: one byte of a vector, so that a term reads its 64 other heaps by one unaligned load. This file has
// the kernels' plain twin.
//
// In a kernel each lane keeps its set of codes as bit planes. The low bits of a code give a few one-hot
// vectors, its high bits a few all-or-nothing ones, and each plane is the product of one of each. AVX2 has too
// few registers for the planes, so it fetches each once for four terms. NEON gets a plane from one table look-up.

const (
	laneCount = 64
	// Codes are gathered in groups of groupCodes.
	groupCodes = 16
	maxGroups  = codeCount / groupCodes
	rowGroups  = 64 / groupCodes
)

// laneSets holds a set of codes for each lane; bit b of [row][lane] is code 64*row+b.
type laneSets [maxGroups / rowGroups][laneCount]uint64

// rowsOf returns how many rows of a set so many groups take.
func rowsOf(groups int) int { return (groups + rowGroups - 1) / rowGroups }

// gatherCycles returns about what one term costs a heap.
func gatherCycles(groups int) float64 {
	return simd.Active.Costs().GatheredPair * float64(groups+2) / 2
}

// A partner is a term as the gather kernels read it.
type partner struct {
	offset int32
	// xor is the term's, in each of the four bytes.
	xor uint32
}

func partnerOf(t term) partner { return partner{t.offset, t.xor * 0x01010101} }

// gatherGo sets each lane's set to the codes that the partners give it. The first
// lane's heap is codes[at]. Codes past the groups may be left out.
func gatherGo(sets *laneSets, groups int, codes []uint8, at int, partners []partner) {
	for first := 0; first < laneCount; first += 8 {
		var seen [8][codeCount]uint8
		markEight(&seen, codes[:at+first+8], partners)
		for row := range rowsOf(groups) {
			for lane := range seen {
				sets[row][first+lane] = packMarks(seen[lane][64*row:])
			}
		}
	}
}

const (
	lowBits  = 0x0101010101010101 // of each byte
	highBits = 0x8080808080808080
)

func hasZeroByte(word uint64) bool { return (word-lowBits)&^word&highBits != 0 }

// markEight marks the codes that the partners give the last eight heaps of codes.
func markEight(seen *[8][codeCount]uint8, codes []uint8, partners []partner) {
	for _, p := range partners {
		others := binary.LittleEndian.Uint64(codes[len(codes)-8+int(p.offset):])
		x := others ^ uint64(uint8(p.xor))*lowBits
		if hasNoCode := hasZeroByte(^others); !hasNoCode {
			seen[0][uint8(x)], seen[1][uint8(x>>8)] = marked, marked
			seen[2][uint8(x>>16)], seen[3][uint8(x>>24)] = marked, marked
			seen[4][uint8(x>>32)], seen[5][uint8(x>>40)] = marked, marked
			seen[6][uint8(x>>48)], seen[7][uint8(x>>56)] = marked, marked
			continue
		}
		for lane := range seen {
			if uint8(others>>(8*lane)) != NoCode {
				seen[lane][uint8(x>>(8*lane))] = marked
			}
		}
	}
}
