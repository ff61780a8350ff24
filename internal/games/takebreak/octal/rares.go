package octal

import (
	"context"

	"github.com/nimber/nimber/internal/kit/table"
)

// This is Berlekamp, Conway and Guy's method. Call a heap common if its value has an odd number of
// the bits of a mask, and rare otherwise; where all splits take amounts of one parity, the heap's
// own parity may count as one more bit. A split into two common heaps, or two rare ones, has a rare
// value. So the splits with a rare side give all the common options, and the least common value
// that they miss is surely no option. The other splits are needed only until each rare value below
// that one has turned up. This is exact for any mask. A Walsh-Hadamard transform of the counts of
// the values finds the mask with the fewest rare heaps.

// pollHeaps is how many heaps pass between two looks at the context.
const pollHeaps = 64

func extendByRares[T table.Cell](ctx context.Context, b *Builder, length int) error {
	g := table.Cells[T](b.table)
	for n := len(g); n < length; n++ {
		if (n == len(g) || n%pollHeaps == 0) && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := b.record(valueByRares(b, g[:n])); err != nil {
			return err
		}
	}
	return nil
}

// valueByRares returns the value of the heap that follows g. It marks the splits
// with a rare side, and sweeps the others only while the mex so far is rare.
func valueByRares[T table.Cell](b *Builder, g []T) uint64 {
	n, k := len(g), &b.marks
	k.reset()
	reflect(k.mirror, g)
	markUnsplit(&b.rule, k.seen, g, n)
	if len(b.rule.Unequal) == 0 {
		return k.mex(0)
	}
	for _, take := range b.rule.Unequal {
		markRareSplits(k.seen, g, b.rares, n-take)
	}
	value := k.mex(0)
	for window := 0; window < b.span && value >= uint64(window); window += k.window() {
		for from, to := range k.sweeps(1, smallerSidesEnd(n), vectorPairs) {
			if value >= uint64(window+k.window()) || b.plan.mask.class(value, n) == common {
				break
			}
			for _, take := range b.rule.Unequal {
				sweep(k, g, window, n-take, from, min(to, smallerSidesEnd(n-take)))
			}
			value = k.mex(value)
		}
	}
	return value
}

func markRareSplits[T table.Cell](seen []uint8, g []T, rares []int, total int) {
	for _, heap := range rares {
		if heap >= total {
			return
		}
		if 2*heap != total {
			seen[g[heap]^g[total-heap]] = marked
		}
	}
}
