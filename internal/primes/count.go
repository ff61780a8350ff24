package primes

import "math/bits"

// Twos says what the factors 2 of an even number add to its count of prime factors.
type Twos bool

// Either each factor 2 counts, or all of them count as one.
const (
	EachTwo  Twos = false
	TwosOnce Twos = true
)

func (t Twos) of(n uint64) uint8 {
	if t == TwosOnce {
		return uint8(^n & 1)
	}
	return uint8(bits.TrailingZeros64(n))
}

// CountFactors sets out[i] to the number of prime factors of numbers[i], with
// repeats; 0 has none. The two may be the same slice.
func CountFactors(numbers, out []uint64, twos Twos) {
	for i, n := range numbers {
		if out[i] = 0; n > 0 {
			out[i] = uint64(len(Factor(n>>bits.TrailingZeros64(n)))) + uint64(twos.of(n))
		}
	}
}
