package octal

import (
	"context"
	"slices"

	"github.com/nimber/nimber/internal/kit/table"
)

// The dense way takes a block of heaps at a time. Most splits of their totals
// have both sides in the table already: all threads sweep those. The few splits
// with a side inside the block are then marked in order, with the mex.
//
// Values are swept a window at a time, and only until the window is full. Where splits take
// only one amount, the first window that stays open nearly always has the mex; with several,
// the latest values show how far to go. Later windows are left until a heap turns out to need them.
//
// In a sweep, the values not yet seen become a filter in registers. The pairs that pass it are listed
// without a branch, and only they touch memory. AVX-512 folds all values into a filter of 1024 bits, which
// those too seldom to be worth a place always pass. AVX2 and NEON take a window of 512 values at a time.

// denseBlock is the least number of heaps in a block.
const denseBlock = 64

// parallelFrom is the table length from which a block is worth sharing among threads.
const parallelFrom = 1 << 12

// takesSpread is how many more totals a block has than heaps.
func (b *Builder) takesSpread() int { return b.rule.Unequal[len(b.rule.Unequal)-1] - b.rule.Unequal[0] }

func (b *Builder) denseBlockLength() int {
	return max(denseBlock, 16*b.config.Threads, min(b.takesSpread(), 32*denseBlock))
}

func (b *Builder) denseSetWords() int { return (b.span + 63) / 64 }

// denseBytes returns the memory that the dense way needs beside the table and the mirror.
func (b *Builder) denseBytes() int {
	return 8*(b.denseSetWords()+1)*(b.denseBlockLength()+b.takesSpread()) + b.config.Threads*(b.span+2*longestSweep)
}

// splitSets holds, as bit sets, the values of the splits of consecutive totals.
type splitSets struct {
	firstTotal, words int
	bits              []uint64
	// swept says, for each total, below which value its set is complete.
	swept []int
}

func (s *splitSets) of(total int) []uint64 { return s.bits[(total-s.firstTotal)*s.words:][:s.words] }

// extendDensely takes the table to length, a block at a time.
func extendDensely[T table.Cell](ctx context.Context, b *Builder, length int) error {
	takes := b.rule.Unequal
	sets := splitSets{words: b.denseSetWords()}
	sets.swept = make([]int, b.denseBlockLength()+b.takesSpread())
	sets.bits = make([]uint64, sets.words*len(sets.swept))
	workers := make([]marks, b.config.Threads)
	for i := range workers {
		workers[i].resize(b.span, b.mirror)
	}
	for g := table.Cells[T](b.table); len(g) < length; g = table.Cells[T](b.table) {
		reflect(b.mirror, g)
		end := min(len(g)+b.denseBlockLength(), length)
		sets.firstTotal = len(g) - takes[len(takes)-1]
		likely := uint64(0) // the value up to which the block's heaps will likely need the sets
		if len(takes) > 1 {
			likely = uint64(slices.Max(g[max(len(g)-4*denseBlock, 0):]))
		}
		sweepTotal := func(thread, i int) {
			if ctx.Err() == nil {
				clear(sets.of(sets.firstTotal + i))
				sets.swept[i] = 0
				sweepKnown(&workers[thread], g, sets.firstTotal+i, &sets, likely)
			}
		}
		sweeping := newJob(end-takes[0]-sets.firstTotal, sweepTotal)
		if len(g) >= parallelFrom {
			b.crew.post(urgent, sweeping)
		}
		sweeping.finish()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := finishBlock(ctx, b, &workers[0], g, end, &sets); err != nil {
			return err
		}
	}
	return nil
}

// sweepKnown adds to a total's set the values of its splits whose sides are both in g. It goes
// on from the windows that are swept already, until one stays open and the given value is passed.
func sweepKnown[T table.Cell](k *marks, g []T, total int, sets *splitSets, value uint64) {
	k.reset()
	set, window := sets.of(total), sets.swept[total-sets.firstTotal]
	for full := true; window < k.span && (full || uint64(window) <= value); window += k.window() {
		full = sweepWindow(k, g, total, window)
		for first := window; first < window+k.window(); first += 64 {
			set[first/64] |= packMarks(k.seen[first:])
		}
	}
	sets.swept[total-sets.firstTotal] = window
}

// sweepWindow marks the values in a window that a total's splits have whose sides
// are both in g. It reports whether the window is full, and then stops early.
func sweepWindow[T table.Cell](k *marks, g []T, total, window int) (full bool) {
	// The first sweep is about as long as it takes to see enough values for the filter to pay.
	firstLength := max(min(k.window(), wideFilter)/2, vectorPairs)
	least := uint64(window) // that is not marked
	for from, to := range k.sweeps(max(total-len(g)+1, 1), smallerSidesEnd(total), firstLength) {
		sweep(k, g, window, total, from, to)
		least = k.mex(least)
		if least >= uint64(window+k.window()) {
			return true
		}
	}
	return false
}

// finishBlock appends the heaps up to end, given the sets that sweepKnown made from g.
func finishBlock[T table.Cell](ctx context.Context, b *Builder, k *marks, g []T, end int, sets *splitSets) error {
	start, options := len(g), make([]uint64, sets.words)
	for n := start; n < end; n++ {
		// A rule of thousands of digits has long blocks, and as many sets to join for each heap.
		if n%pollHeaps == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		g = g[:n]
		total := n - b.rule.Unequal[0]
		newest := sets.of(total)
		for smaller, end := 1, min(total-start+1, smallerSidesEnd(total)); smaller < end; smaller++ {
			insert(newest, uint64(g[smaller]^g[total-smaller]))
		}
		copy(options, newest)
		for _, take := range b.rule.Unequal[1:] {
			unite(options, sets.of(n-take))
		}
		for _, take := range b.rule.One {
			if take < n {
				insert(options, uint64(g[n-take]))
			}
		}
		if b.rule.leavesZero(n) {
			insert(options, 0)
		}
		value := leastAbsent(options)
		for sweepFurther(b, k, g[:start], n, sets, value, options) {
			value = leastAbsent(options)
		}
		if err := b.record(value); err != nil {
			return err
		}
	}
	return nil
}

// sweepFurther reports whether the splits of heap n had yet to be swept for a
// value. It adds what they give to the options.
func sweepFurther[T table.Cell](
	b *Builder,
	k *marks,
	g []T,
	n int,
	sets *splitSets,
	value uint64,
	options []uint64,
) (swept bool) {
	if value < uint64(k.window()) || value >= uint64(b.span) {
		return false
	}
	for _, take := range b.rule.Unequal {
		if total := n - take; uint64(sets.swept[total-sets.firstTotal]) <= value {
			sweepKnown(k, g, total, sets, value)
			unite(options, sets.of(total))
			swept = true
		}
	}
	return swept
}
