// Package primes tests, factors and counts the prime factors of 64-bit numbers, exactly.
package primes

import "math/bits"

// witnesses are Jim Sinclair's seven bases: no composite below 2^64 is a strong probable prime to all.
var witnesses = [...]uint64{2, 325, 9375, 28178, 450775, 9780504, 1795265022}

// IsPrime reports whether n is prime.
func IsPrime(n uint64) bool {
	if n < 4 || n%2 == 0 {
		return n == 2 || n == 3
	}
	m := newModulus(n)
	for _, base := range witnesses {
		if base %= n; base != 0 && !m.strongProbablePrime(m.enter(base)) {
			return false
		}
	}
	return true
}

// strongProbablePrime is one round of Miller and Rabin's test, to a base in Montgomery form.
func (m modulus) strongProbablePrime(base uint64) bool {
	twos := bits.TrailingZeros64(m.n - 1)
	x, minusOne := m.pow(base, (m.n-1)>>twos), m.n-m.one
	if x == m.one {
		return true
	}
	for range twos {
		if x == minusOne {
			return true
		}
		x = m.mul(x, x)
	}
	return false
}
