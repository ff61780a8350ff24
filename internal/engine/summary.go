package engine

import (
	"context"
	"errors"
	"math/big"
	"math/bits"
)

// A Summary holds figures over a range of heaps.
type Summary struct {
	Sum, Losing *big.Int
	// MaxAt is the first heap whose value is Max.
	Max, MaxAt uint64
}

// NewSummary returns the summary of no heaps.
func NewSummary() *Summary {
	return &Summary{Sum: new(big.Int), Losing: new(big.Int), MaxAt: ^uint64(0)}
}

// Add takes the heaps of a series into the summary.
func (s *Summary) Add(series Series) {
	last := series.Last()
	if last > s.Max || last == s.Max && series.Heap < s.MaxAt {
		s.Max, s.MaxAt = last, series.Heap
	}
	var count, sum, term big.Int
	count.SetUint64(series.Count)
	sum.Add(sum.SetUint64(series.Value), term.SetUint64(last))
	s.Sum.Add(s.Sum, sum.Rsh(sum.Mul(&sum, &count), 1))
	if last == 0 {
		s.Losing.Add(s.Losing, &count)
	} else if series.Value == 0 {
		s.Losing.Add(s.Losing, term.SetUint64(1))
	}
}

// Summary returns the figures of the heaps from..to.
func (e *Evaluator) Summary(ctx context.Context, from, to uint64) (*Summary, error) {
	if summarizer, ok := Fast[Summarizer](e); ok {
		return summarizer.Summary(from, to), nil
	}
	summary := NewSummary()
	err := e.Census(ctx, from, to, func(series Series) error {
		summary.Add(series)
		return nil
	})
	return summary, err
}

// RunXOR returns the XOR of the values of the heaps from..to.
func (e *Evaluator) RunXOR(ctx context.Context, from, to uint64) (uint64, error) {
	if from == to {
		return e.Value(ctx, from)
	}
	if xorer, ok := Fast[RunXORer](e); ok {
		if xor, err := xorer.RunXOR(ctx, from, to); !errors.Is(err, errors.ErrUnsupported) {
			return xor, err
		}
	}
	if _, hasTable := Fast[Tabulator](e); hasTable {
		// A run is part of a position, so the search limit holds for it as for a heap.
		if _, err := e.Value(ctx, to); err != nil {
			return 0, err
		}
	}
	var xor uint64
	err := e.Census(ctx, from, to, func(series Series) error {
		xor ^= series.XOR()
		return nil
	})
	return xor, err
}

// XOR returns the XOR of the values of the series.
func (s Series) XOR() uint64 {
	if s.Step == 0 || s.Count == 1 {
		return s.Value * (s.Count % 2)
	}
	// Bit b of the XOR is the parity of the sum of the values shifted right by b.
	var xor uint64
	for b := range bits.Len64(s.Last()) {
		xor |= floorSum(s.Count, 1<<b, s.Step, s.Value) % 2 << b
	}
	return xor
}

// floorSum returns the sum of (step*i + start) / divisor over 0 <= i < n, modulo
// 2^64. It swaps the axes of the lattice under the line as Euclid's algorithm does.
func floorSum(n, divisor, step, start uint64) uint64 {
	var sum uint64
	for n > 0 {
		pairs := n / 2 * ((n - 1) | 1)
		sum += pairs*(step/divisor) + n*(start/divisor)
		step, start = step%divisor, start%divisor
		high, low := bits.Mul64(step, n)
		low, carry := bits.Add64(low, start, 0)
		n, start = bits.Div64(high+carry, low, divisor)
		divisor, step = step, divisor
	}
	return sum
}
