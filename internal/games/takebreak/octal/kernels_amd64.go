//go:build !purego

package octal

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/nimber/nimber/internal/kit/simd"
	"github.com/nimber/nimber/internal/kit/table"
)

// These choose the kernel for the active level. Each does what its twin in plain Go, whose name ends in Go, says.

func sweepAVX2(
	seen *uint8,
	window int,
	lowIndex, highIndex, lowBand, highBand *uint8,
	count int,
	hits *uint64,
	packings *[256][8]uint16,
)
func sweepAVX512(seen *uint8, band, toTop int, lowCells, highCells *uint16, count int, hits *uint64)

func find8AVX2(low, high unsafe.Pointer, count, value int) (found bool)
func find16AVX2(low, high unsafe.Pointer, count, value int) (found bool)
func find8AVX512(low, high unsafe.Pointer, count, value int) (found bool)
func find16AVX512(low, high unsafe.Pointer, count, value int) (found bool)

//go:noescape
func gatherAVX2(sets *uint64, codes *uint8, partners *partner, count, sixteens int, lowTables, highTables *byte)
func gather1AVX512(sets *uint64, codes *uint8, partners *partner, count int, lowTables, highTables *byte)
func gather2AVX512(sets *uint64, codes *uint8, partners *partner, count int, lowTables, highTables *byte)
func gather3AVX512(sets *uint64, codes *uint8, partners *partner, count int, lowTables, highTables *byte)
func gather4AVX512(sets *uint64, codes *uint8, partners *partner, count int, lowTables, highTables *byte)
func gather5AVX512(sets *uint64, codes *uint8, partners *partner, count int, lowTables, highTables *byte)
func gather6AVX512(sets *uint64, codes *uint8, partners *partner, count int, lowTables, highTables *byte)

//go:noescape
func huntAVX2(list, codes *uint8, partners *partner, count, early, late, sixteens int, lowTables, highTables *byte)

//go:noescape
func guess4AVX2(codes *uint8, length, block int, near *[8]int, frees *uint32, behind *int32, terms, words int,
	seeds *uint64) (done int)

//go:noescape
func guess8AVX2(codes *uint8, length, block int, near *[8]int, frees *uint32, behind *int32, terms, words int,
	seeds *uint64) (done int)

//go:noescape
func guess4AVX512(codes *uint8, length, block int, near *[8]int, frees *uint32, behind *int32, terms, words int,
	seeds *uint64) (done int)

//go:noescape
func guess8AVX512(codes *uint8, length, block int, near *[8]int, frees *uint32, behind *int32, terms, words int,
	seeds *uint64) (done int)

//go:noescape
func guessRoundsAVX512(codes *uint8, length, rounds int, moves *uint8, behind *int32, terms int) (done int)

// hasRounds asks for what every known chip of the AVX512 level has, but a virtual machine may hide.
var hasRounds = cpu.X86.HasAVX512GFNI && cpu.X86.HasAVX512VPOPCNTDQ

//go:noescape
func markAVX2(marks, codes *uint8, length, xor, least int) (some bool)

//go:noescape
func markAVX512(marks, codes *uint8, length, xor, least int) (some bool)

//go:noescape
func coverAVX2(needy, planes *uint8, shifts *int32, count int) (left bool)

//go:noescape
func coverAVX512(needy, planes *uint8, shifts *int32, count int) (left bool)

//go:noescape
func skipUnequalAVX2(a, b *uint8, length, xor int) (skipped int)

// skipStep is how many places that kernel takes at a time.
const skipStep = 128

// The kernels by level and by cell width.
var (
	findKernels = [...][3]func(unsafe.Pointer, unsafe.Pointer, int, int) bool{
		simd.AVX2:   {1: find8AVX2, 2: find16AVX2},
		simd.AVX512: {1: find8AVX512, 2: find16AVX512},
	}
	gatherKernels = [...]func(*uint64, *uint8, *partner, int, *byte, *byte){
		1: gather1AVX512, 2: gather2AVX512, 3: gather3AVX512, 4: gather4AVX512, 5: gather5AVX512, 6: gather6AVX512,
	}
)

// sweepMirror is sweep for count pairs from these places in the mirror.
func sweepMirror(k *marks, window, low, high, count int) {
	m := k.mirror
	if simd.Active == simd.AVX512 {
		band, toTop := m.usual/16, 1<<20/m.usual
		sweepAVX512(&k.seen[0], band, toTop, &m.low.cells[low], &m.high.cells[high], count, &k.hits[0])
		return
	}
	sweepAVX2(&k.seen[0], window, &m.low.index[low], &m.high.index[high], &m.low.band[low], &m.high.band[high],
		count, &k.hits[0], packings)
}

// packings has for each byte the shuffle which moves to the front those of eight words that have a bit in it.
var packings = func() *[256][8]uint16 {
	shuffles := new([256][8]uint16)
	for set := range shuffles {
		packed := shuffles[set][:0]
		for word := range uint16(8) {
			if set>>word&1 == 1 {
				packed = append(packed, 2*word|(2*word+1)<<8)
			}
		}
	}
	return shuffles
}()

// findVectors is findGo for the first pairs, and returns how many it took.
func findVectors[T table.Cell](low, high []T, value T) (done int, found bool) {
	done = len(low) &^ (vectorPairs - 1)
	if done == 0 || simd.Active == simd.Go || unsafe.Sizeof(value) > 2 {
		return 0, false
	}
	kernel := findKernels[simd.Active][unsafe.Sizeof(value)]
	return done, kernel(unsafe.Pointer(&low[0]), unsafe.Pointer(&high[len(high)-1]), done, int(value))
}

// gather is gatherGo for the first groups of codes.
func gather(sets *laneSets, groups int, codes []uint8, at int, partners []partner) {
	if simd.Active == simd.Go || len(partners) == 0 {
		gatherGo(sets, groups, codes, at, partners)
		return
	}
	t := sharedGatherTables()
	if simd.Active == simd.AVX2 {
		// The kernel needs four partners, and a repeat adds nothing.
		enough := partners
		if n := len(partners); n < 4 {
			enough = []partner{partners[0], partners[0], partners[n/2], partners[n-1]}
		}
		low, high := &t.narrowLow[0][0], &t.narrowHigh[0][0]
		for lane := 0; lane < laneCount; lane += 32 {
			gatherAVX2(&sets[0][lane], &codes[at+lane], &enough[0], len(enough), groups, low, high)
		}
		return
	}
	// These kernels take groups in twos.
	for first, twos := 0, (groups+1)/2; first < twos; {
		count := twos - first
		if count >= len(gatherKernels) {
			count = maxGroups / 4
		}
		low, high := &t.wideLow[0][0], &t.wideHigh[first][0]
		gatherKernels[count](&sets[first/2][0], &codes[at], &partners[0], len(partners), low, high)
		first += count
	}
}

func hunt(list *shortlist, groups int, codes []uint8, at int, partners []partner, gathered int) {
	if simd.Active == simd.Go {
		huntGo(list, groups, codes, at, partners, gathered)
		return
	}
	t, hunted := sharedGatherTables(), len(partners)-gathered
	low, high, early := &t.narrowLow[0][0], &t.narrowHigh[0][0], hunted/2
	for lane := 0; lane < laneCount; lane += 32 {
		huntAVX2(&list[0][lane], &codes[at+lane], &partners[0], gathered, early, hunted-early, groups, low, high)
	}
}

// guessBlocks is guessGo for the heaps from one on, and returns how many
// codes it has set. It stops at the latest before one past its words.
func (n *nearTerms) guessBlocks(b Buffer, from, to int, seeds *seeded) int {
	if simd.Active == simd.Go || n.words == 0 {
		return 0
	}
	codes, length := &b.Codes[from-b.Origin], to-from
	// A round reads two blocks back and one ahead, and writes whole blocks.
	roundsFit := seeds == nil && length > 2*blockHeaps && from-b.Origin >= 2*blockHeaps
	if r := n.rounds; r != nil && roundsFit && simd.Active == simd.AVX512 && hasRounds {
		moves, behind := &r.moves[0].shuffle[0], &r.behind[0].offset
		return guessRoundsAVX512(codes, length-2*blockHeaps, r.count, moves, behind, len(r.behind))
	}
	kernel := guess8AVX2
	switch {
	case simd.Active == simd.AVX512 && n.lookups == fewNearest:
		kernel = guess4AVX512
	case simd.Active == simd.AVX512:
		kernel = guess8AVX512
	case n.lookups == fewNearest:
		kernel = guess4AVX2
	}
	var firstSeed *uint64
	if seeds != nil {
		firstSeed = &seeds.sets[0][from-seeds.first]
	}
	frees, behind := &n.frees[0][0][0], &n.behind[0].offset
	return kernel(codes, length, n.block, &n.nearest, frees, behind, len(n.behind)/n.words, n.words, firstSeed)
}

func mark(marks, codes []uint8, xor uint8, least [2]uint8) bool {
	both := int(least[0]) | int(least[1])<<8
	switch {
	case simd.Active == simd.Go || len(codes) == 0:
		return markGo(marks, codes, xor, least)
	case simd.Active == simd.AVX2:
		return markAVX2(&marks[0], &codes[0], len(codes), int(xor), both)
	default:
		return markAVX512(&marks[0], &codes[0], len(codes), int(xor), both)
	}
}

// skipUnequal mostly stops within a few vectors, so wider ones would gain nothing.
func skipUnequal(a, b []uint8, xor uint8) int {
	whole := len(a) &^ (skipStep - 1)
	if simd.Active == simd.Go || whole == 0 {
		return skipUnequalGo(a, b, xor)
	}
	return skipUnequalAVX2(&a[0], &b[:whole][0], whole, int(xor))
}

func cover(needy *strip, planes []uint8, shifts []int32) bool {
	switch simd.Active {
	case simd.AVX512:
		return coverAVX512(&needy[0], &planes[0], &shifts[0], len(shifts))
	case simd.AVX2:
		return coverAVX2(&needy[0], &planes[0], &shifts[0], len(shifts))
	default:
		return coverGo(needy, planes, shifts)
	}
}

// gatherTables are on the heap, where their size puts them on a cache line's boundary.
type gatherTables struct {
	// wideLow[p] has, at a code's low 6 bits, its bit in plane p of its group of 32.
	wideLow [4][64]byte
	// wideHigh[g] is all ones at a code's high 6 bits if it is in group g of 32.
	wideHigh [maxGroups / 2][64]byte
	// narrowLow[p] has, at a code's low 4 bits, its bit in plane p of its group of 16.
	narrowLow [2][32]byte
	// narrowHigh[g] repeats the last code of that group of 16.
	narrowHigh [16][32]byte
	_          [704]byte // up to 2048
}

var sharedGatherTables = sync.OnceValue(func() *gatherTables {
	t := new(gatherTables)
	for i := range 64 {
		t.wideLow[i/8%4][i] = 1 << (i % 8)
		t.wideHigh[i/8][i] = 0xFF
	}
	for i := range 32 {
		t.narrowLow[i/8%2][i] = 1 << (i % 8)
		for group := range t.narrowHigh {
			t.narrowHigh[group][i] = byte(16*group + 15)
		}
	}
	return t
})
