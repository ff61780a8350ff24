package simd

// All that the other packages know of a processor is in this file.

// A Level is an instruction set that has kernels of its own.
type Level int

// The levels, by the width of their vectors.
const (
	Go Level = iota
	NEON
	AVX2
	AVX512
)

// Costs tune the algorithms to a processor. They only choose among ways that are all
// exact, so a wrong one costs time and nothing else. Those of NEON are estimates, not measurements.
type Costs struct {
	// For factoring (package primes):
	// FirstPrimes is how many primes are worth trying on a number before a primality test.
	FirstPrimes int
	// SmoothBits is the length of a composite from which the p-1 method saves more trial division than it costs.
	SmoothBits int

	// For octal games (package octal), where a pair is the two heaps that a split leaves:
	// SweptPair is the cycles for a pair of heaps in a long sweep.
	SweptPair float64
	// GatheredPair is the cycles for a pair in a lane, for each 32 codes.
	GatheredPair float64
	// HuntedPair is the cycles for such a pair if only a few codes are looked for, or 0 if that never pays.
	HuntedPair float64
}

var processors = [...]struct {
	name        string
	vectorBytes int
	costs       Costs
}{
	Go: {"go", 8, Costs{
		FirstPrimes: 256, SmoothBits: 52,
		SweptPair: 1.2, GatheredPair: 0.25,
	}},
	NEON: {"neon", 16, Costs{
		FirstPrimes: 512, SmoothBits: 55,
		SweptPair: 0.45, GatheredPair: 0.2,
	}},
	AVX2: {"avx2", 32, Costs{
		FirstPrimes: 512, SmoothBits: 58,
		SweptPair: 0.25, GatheredPair: 0.085, HuntedPair: 0.14,
	}},
	AVX512: {"avx512", 64, Costs{
		FirstPrimes: 512, SmoothBits: 61,
		SweptPair: 0.08, GatheredPair: 0.03,
	}},
}

func (l Level) String() string { return processors[l].name }

// VectorBytes returns the width of the level's registers.
func (l Level) VectorBytes() int { return processors[l].vectorBytes }

// Costs returns, for reading, what the level's kernels cost.
func (l Level) Costs() *Costs { return &processors[l].costs }
