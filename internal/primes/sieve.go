package primes

import "context"

// A Sieve counts prime factors, as CountFactors does, over windows of consecutive numbers.
type Sieve struct {
	twos Twos
}

// NewSieve returns a sieve for windows within from..to. It is not safe for concurrent use.
func NewSieve(from, to uint64, twos Twos) *Sieve { return &Sieve{twos: twos} }

// Fill sets out[i] to the count of from+i.
func (s *Sieve) Fill(_ context.Context, from uint64, out []uint8) error {
	for i := range out {
		n := []uint64{from + uint64(i)}
		CountFactors(n, n, s.twos)
		out[i] = uint8(n[0])
	}
	return nil
}
