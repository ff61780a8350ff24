package primes

import (
	"context"
	"math"
	"math/bits"
	"sync"

	"github.com/nimber/nimber/internal/limit"
)

// MaxPi is the last number up to which primes are counted. One count there takes 32 MiB.
const MaxPi = 1 << 42

// A Counter counts primes. It is fastest when each question is near the last.
// The zero value is ready to use; it is not safe for concurrent use.
type Counter struct{ last milestone }

// A milestone is the number of primes up to n.
type milestone struct{ n, pi uint64 }

// Pi returns the number of primes up to n.
func Pi(ctx context.Context, n uint64) (uint64, error) { return new(Counter).Pi(ctx, n) }

// testedGap is the longest gap whose numbers are tested one by one rather than sieved.
const testedGap = 1 << 8

// Pi returns the number of primes up to n.
func (c *Counter) Pi(ctx context.Context, n uint64) (uint64, error) {
	if n < longListBound {
		return listHolding(n).pi(n), nil
	}
	if n > MaxPi {
		return 0, limit.Errorf("this needs the number of primes up to %d, and primes are counted only up to 2^%d; use a smaller heap",
			n, bits.Len64(MaxPi)-1)
	}
	if c.last.distance(n) <= testedGap {
		c.last = c.last.walk(n)
		return c.last.pi, nil
	}
	near, err := sharedMilestones.nearest(ctx, n)
	if err != nil {
		return 0, err
	}
	if near.distance(n) <= sievingWorth(n) {
		c.last = near.walk(n)
	} else if c.last, err = countBySums(ctx, n); err != nil {
		return 0, err
	}
	sharedMilestones.remember(c.last)
	return c.last.pi, nil
}

func (m milestone) distance(n uint64) uint64 { return max(m.n, n) - min(m.n, n) }

// walk returns the milestone at n. Both are at least 2.
func (m milestone) walk(n uint64) milestone {
	var between uint64
	if from, to := min(m.n, n)+1, max(m.n, n); m.distance(n) <= testedGap {
		for odd := from | 1; odd <= to; odd += 2 {
			if IsPrime(odd) {
				between++
			}
		}
	} else {
		for _, words := range oddPrimeWords(from, to) {
			for _, word := range words {
				between += uint64(bits.OnesCount64(word))
			}
		}
	}
	if n < m.n {
		return milestone{n, m.pi - between}
	}
	return milestone{n, m.pi + between}
}

// sievingWorth returns about how many numbers are sieved in the time that countBySums takes.
func sievingWorth(n uint64) uint64 { return Isqrt(n) * Isqrt(Isqrt(n)) / 2 }

// The grid has a milestone every gridStep numbers, from longListBound to at most gridEnd: half a MiB.
const (
	gridStep = 1 << 16
	gridEnd  = 1 << 32
)

// milestones is what all Counters know. Its size does not grow with the question.
type milestones struct {
	mutex  sync.Mutex
	latest milestone
	grid   []uint64
	// credit is how many numbers could have been sieved for the grid in the time spent for want of it.
	credit uint64
}

var sharedMilestones milestones

func (m *milestones) remember(latest milestone) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.latest = latest
}

// nearest returns the known milestone nearest to n. A question that has none
// near it lengthens the grid by as much work as it takes itself, so that a few
// questions never wait for the whole grid, and many soon find it there.
func (m *milestones) nearest(ctx context.Context, n uint64) (milestone, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.grid == nil {
		m.grid = []uint64{longPrimeList().pi(longListBound - 1)}
		m.latest = m.onGrid(0)
	}
	if n < gridEnd && m.known(n).distance(n) > gridStep {
		m.credit += min(sievingWorth(n), m.known(n).distance(n))
		for ; m.credit >= gridStep && m.onGrid(len(m.grid)-1).n < n; m.credit -= gridStep {
			if ctx.Err() != nil {
				return milestone{}, context.Cause(ctx)
			}
			last := m.onGrid(len(m.grid) - 1)
			m.grid = append(m.grid, last.walk(last.n+gridStep).pi)
		}
	}
	return m.known(n), context.Cause(ctx)
}

func (m *milestones) onGrid(i int) milestone {
	return milestone{longListBound + uint64(i)*gridStep, m.grid[i]}
}

func (m *milestones) known(n uint64) milestone {
	best := m.onGrid(int(min((n-longListBound+gridStep/2)/gridStep, uint64(len(m.grid)-1))))
	if m.latest.distance(n) < best.distance(n) {
		return m.latest
	}
	return best
}

// countBySums is Legendre's sieve on the 2*sqrt(n) quotients of n, in about
// n^(3/4)/log n steps. After the round of a prime, low[v] and high[i] count the numbers
// from 2 to v, and to n/i, that are prime or have no factor up to that prime.
func countBySums(ctx context.Context, n uint64) (milestone, error) {
	root := Isqrt(n)
	low, high := make([]uint64, root+1), make([]uint64, root+1)
	for i := uint64(1); i <= root; i++ {
		low[i], high[i] = i-1, n/i-1
	}
	for before, small := range UpToRoot(n) {
		if ctx.Err() != nil {
			return milestone{}, context.Cause(ctx)
		}
		p, smaller := uint64(small), uint64(before)
		last, rest := min(root, n/p/p), n/p
		for i := uint64(1); i <= last; i++ {
			if i*p <= root {
				high[i] -= high[i*p] - smaller
			} else {
				high[i] -= low[rest/i] - smaller
			}
		}
		for quotient := root / p; quotient >= p; quotient-- {
			for v := quotient * p; v <= min(root, quotient*p+p-1); v++ {
				low[v] -= low[quotient] - smaller
			}
		}
	}
	return milestone{n, high[1]}, nil
}

// Nth returns the prime of that index, where 2 is the first, or 0 if it is above most.
func (c *Counter) Nth(ctx context.Context, index, most uint64) (uint64, error) {
	// By Rosser's theorem the prime is above index * ln(index).
	if index == 0 || 0.99*float64(index)*math.Log(float64(index)) > float64(most) {
		return 0, nil
	}
	p, err := c.nth(ctx, index, most)
	if p > most {
		p = 0
	}
	return p, err
}

// nth closes in on the prime by Newton's method, then steps to it. It may give up, with 0, once past most.
func (c *Counter) nth(ctx context.Context, index, most uint64) (uint64, error) {
	if short := shortPrimeList().primes; index <= uint64(len(short)) {
		return uint64(short[index-1]), nil
	}
	const closeEnough = 32
	ln := math.Log(float64(index))
	guess := float64(index) * (ln + math.Log(ln) - 1)
	for end := min(most, MaxPi); ; {
		n := uint64(min(guess, float64(end)))
		pi, err := c.Pi(ctx, n)
		switch {
		case err != nil || n == most && pi < index:
			return 0, err
		case n == end && pi < index:
			return c.Pi(ctx, MaxPi+1)
		case max(pi, index)-min(pi, index) <= closeEnough:
			return milestone{n, pi}.stepTo(index), nil
		}
		// A damped step, since a full one may swing about a cluster of primes.
		guess = float64(n) + 0.99*(float64(index)-float64(pi))*math.Log(float64(n))
	}
}

// stepTo returns the prime of an index near the milestone's.
func (m milestone) stepTo(index uint64) uint64 {
	for m.pi < index {
		m = m.walk(m.n + 1)
	}
	for m.pi > index || !IsPrime(m.n) {
		m = m.walk(m.n - 1)
	}
	return m.n
}
