//go:build !purego

package octal

import (
	"unsafe"

	"github.com/nimber/nimber/internal/kit/simd"
	"github.com/nimber/nimber/internal/kit/table"
)

// These choose the kernel for the active level. Each does what its twin in plain Go, whose name ends in Go, says.

func sweepNEON(
	seen *uint8,
	window int,
	lowCells, highCells *uint16,
	lowIndex, highIndex, lowBand, highBand *uint8,
	count int,
	hits *uint64,
)

func find8NEON(low, high unsafe.Pointer, count, value int) (found bool)
func find16NEON(low, high unsafe.Pointer, count, value int) (found bool)

func gather1NEON(sets *uint64, codes *uint8, partners *partner, count, firstCode int)
func gather2NEON(sets *uint64, codes *uint8, partners *partner, count, firstCode int)
func gather3NEON(sets *uint64, codes *uint8, partners *partner, count, firstCode int)
func gather4NEON(sets *uint64, codes *uint8, partners *partner, count, firstCode int)
func gather5NEON(sets *uint64, codes *uint8, partners *partner, count, firstCode int)

// The kernels by cell width, and by how many twos of groups they take.
var (
	findKernels   = [...]func(unsafe.Pointer, unsafe.Pointer, int, int) bool{1: find8NEON, 2: find16NEON}
	gatherKernels = [...]func(*uint64, *uint8, *partner, int, int){
		1: gather1NEON, 2: gather2NEON, 3: gather3NEON, 4: gather4NEON, 5: gather5NEON,
	}
)

func sweepMirror(k *marks, window, low, high, count int) {
	m := k.mirror
	sweepNEON(&k.seen[0], window, &m.low.cells[low], &m.high.cells[high],
		&m.low.index[low], &m.high.index[high], &m.low.band[low], &m.high.band[high], count, &k.hits[0])
}

func findVectors[T table.Cell](low, high []T, value T) (done int, found bool) {
	done = len(low) &^ (vectorPairs - 1)
	if done == 0 || simd.Active == simd.Go || unsafe.Sizeof(value) > 2 {
		return 0, false
	}
	kernel := findKernels[unsafe.Sizeof(value)]
	return done, kernel(unsafe.Pointer(&low[0]), unsafe.Pointer(&high[len(high)-1]), done, int(value))
}

func gather(sets *laneSets, groups int, codes []uint8, at int, partners []partner) {
	if simd.Active == simd.Go || len(partners) == 0 {
		gatherGo(sets, groups, codes, at, partners)
		return
	}
	for first, twos := 0, (groups+1)/2; first < twos; {
		count := twos - first
		if count >= len(gatherKernels) {
			count = maxGroups / 4
		}
		for lane := 0; lane < laneCount; lane += 16 {
			gatherKernels[count](&sets[first/2][lane], &codes[at+lane], &partners[0], len(partners), 2*groupCodes*first)
		}
		first += count
	}
}
