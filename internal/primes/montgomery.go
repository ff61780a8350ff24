package primes

import "math/bits"

// A modulus does arithmetic modulo an odd n in Montgomery form, where x stands as x*2^64 mod n.
type modulus struct {
	n       uint64
	inverse uint64 // of n, modulo 2^64
	one     uint64
}

func newModulus(n uint64) modulus { return modulus{n: n, inverse: inverse(n), one: -n % n} }

// inverse returns 1/n modulo 2^64 for an odd n. Each Newton step doubles the 5 correct bits.
func inverse(n uint64) uint64 {
	x := 3*n ^ 2
	for range 4 {
		x *= 2 - n*x
	}
	return x
}

// enter returns the Montgomery form of x < n.
func (m modulus) enter(x uint64) uint64 {
	_, remainder := bits.Div64(x, 0, m.n)
	return remainder
}

func (m modulus) mul(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	excess, _ := bits.Mul64(low*m.inverse, m.n)
	return m.sub(high, excess)
}

func (m modulus) sub(a, b uint64) uint64 {
	difference, borrow := bits.Sub64(a, b, 0)
	return difference + m.n&-borrow
}

func (m modulus) add(a, b uint64) uint64 { return m.sub(a, m.n-b) }

func (m modulus) pow(base, exponent uint64) uint64 {
	result := m.one
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result = m.mul(result, base)
		}
		base = m.mul(base, base)
	}
	return result
}
