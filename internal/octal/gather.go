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

// stepLanes is how many lanes gatherEight takes.
const stepLanes = 8

// A side is a partner in another form. Its layout is known to the kernels.
type side struct {
	offset int
	code   uint64
}

// blockCodes holds the codes of a block and of the one before it. Here noCode is widened, so that no XOR makes it a code.
type blockCodes [2 * laneCount]uint16

func widen(code uint8) uint16 { return uint16(code) + (uint16(code)+1)&256 }

// bitOf has a bit for each of the first 64 codes, and none for the others.
var bitOf = func() (table [512]uint64) {
	for i := range 64 {
		table[i] = 1 << i
	}
	return table
}()

// gatherWord returns one word of the set that the sides give a lane.
func gatherWord(word int, codes *blockCodes, lane int, sides []side) (set uint64) {
	for _, s := range sides {
		set |= bitOf[(uint64(codes[uint(laneCount+lane+s.offset)%uint(len(codes))])^s.code^uint64(64*word))%512]
	}
	return set
}

// gatherEightGo adds the sides' codes to the first words of the sets of eight lanes.
func gatherEightGo(sets *laneSets, words int, codes *blockCodes, first int, sides []side) {
	for word := range words {
		for lane := first; lane < first+stepLanes; lane++ {
			if set := &sets[word][lane]; *set != ^uint64(0) {
				*set |= gatherWord(word, codes, lane, sides)
			}
		}
	}
}
