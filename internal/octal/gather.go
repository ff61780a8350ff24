package octal

const (
	// laneCount is how many consecutive heaps are worked on at once.
	laneCount = 64
	// noCode stands for a heap that is rare or does not exist. Codes of common heaps are smaller.
	noCode = 255
	// Codes are gathered in groups of groupCodes.
	groupCodes = 32
	maxGroups  = 8
)

// laneSets holds a set of codes for each lane; bit b of [w][lane] is code 64w+b.
type laneSets [maxGroups / 2][laneCount]uint64

// A partner is one fixed side of a split, for all lanes. Its layout is known to the kernels.
type partner struct {
	// offset leads from the heap that is split to the other side, and so is negative.
	offset int32
	// code is the fixed side's code, in each of the four bytes.
	code uint32
}

func newPartner(distance int, code uint64) partner {
	return partner{offset: int32(-distance), code: uint32(code) * 0x01010101}
}

// gatherGo sets each lane's set to the codes of its splits with the partners,
// where the other side is common. The first lane's heap is codes[at]. A vector
// kernel may leave out the codes past the groups that it is asked for.
func gatherGo(sets *laneSets, codes []uint8, at int, partners []partner) {
	*sets = laneSets{}
	for _, p := range partners {
		fixed := uint8(p.code)
		for lane, code := range (*[laneCount]uint8)(codes[at+int(p.offset):]) {
			if code != noCode {
				code ^= fixed
				sets[code/64][lane] |= 1 << (code % 64)
			}
		}
	}
}
