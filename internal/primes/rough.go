package primes

import (
	"context"

	"github.com/nimber/nimber/internal/limit"
)

// leastFactorTrials is how many primes LeastFactor tries before it factors in full.
const leastFactorTrials = 64

// LeastFactor returns the least prime factor of n > 1.
func LeastFactor(n uint64) uint64 {
	for _, small := range shortPrimeList().primes[:leastFactorTrials] {
		if p := uint64(small); n%p == 0 {
			return p
		} else if p*p > n {
			return n
		}
	}
	return Factor(n)[0]
}

// maxRoughSteps bounds the terms that a RoughCounter adds up in its life.
const maxRoughSteps = 1 << 28

// A RoughCounter counts the numbers that have no prime factor below Least, the prime of the given Index.
type RoughCounter struct {
	Least, Index uint64
	steps        uint64
}

// Count returns how many of 1..n there are.
func (r *RoughCounter) Count(ctx context.Context, n uint64) (uint64, error) {
	if n < r.Least {
		return min(n, 1), nil
	}
	if n/r.Least < r.Least {
		pi, err := Pi(ctx, n)
		return pi - r.Index + 2, err
	}
	if r.Least >= longListBound {
		return 0, r.refusal()
	}
	return r.legendre(ctx, n, listHolding(max(r.Least, min(n, longListBound-1))), r.Index-1)
}

func (r *RoughCounter) refusal() error {
	return limit.Errorf("counting the numbers with no prime factor below %d takes more than %d steps; use a smaller heap", r.Least, maxRoughSteps)
}

// legendre counts the numbers of 1..n that none of the first primes divides, by the least one that divides the others.
func (r *RoughCounter) legendre(ctx context.Context, n uint64, list *primeList, first uint64) (uint64, error) {
	if next := uint64(list.primes[first]); n < next {
		return min(n, 1), nil
	} else if n < next*next && n < longListBound {
		return list.pi(n) - first + 1, nil
	}
	if first < 2 {
		return n - first*(n/2), nil
	}
	if r.steps += first; r.steps > maxRoughSteps {
		return 0, r.refusal()
	}
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	count := n
	for i, p := range list.primes[:first] {
		multiples, err := r.legendre(ctx, n/uint64(p), list, uint64(i))
		if err != nil {
			return 0, err
		}
		count -= multiples
	}
	return count, nil
}
