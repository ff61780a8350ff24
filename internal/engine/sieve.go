package engine

import (
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"
)

const (
	// sieveWindow is what one call of a Sieve fills: it stays in the level 2 cache.
	sieveWindow = 1 << 18
	// smallSieveWindow shares a short range, where each heap may be slow, among the threads.
	smallSieveWindow = 1 << 12
	// sieveStretch is how many consecutive windows a thread takes when order does not matter.
	sieveStretch = 16
)

func (e *Evaluator) sieveWindowFor(from, to uint64) uint64 {
	return min(max((to-from)/uint64(e.config.Threads)+1, smallSieveWindow), sieveWindow)
}

// sievedBlocks fills one window on each thread, yields them in order, and goes on so.
func (e *Evaluator) sievedBlocks(ctx context.Context, siever Siever, from, to uint64) iter.Seq2[Block, error] {
	window := e.sieveWindowFor(from, to)
	round := window * uint64(e.config.Threads)
	sieves := make([]Sieve, e.config.Threads)
	var values []uint8
	var first uint64
	refill := func(ctx context.Context, start uint64) error {
		length := min(to-start, round-1) + 1
		first, values = start, append(values[:0], make([]uint8, length)...)
		group, ctx := errgroup.WithContext(ctx)
		for offset, length := range windows(0, length-1, window) {
			thread := offset / window
			group.Go(func() error {
				if sieves[thread] == nil {
					sieves[thread] = siever.NewSieve(from, to)
				}
				return sieves[thread].Fill(ctx, start+offset, values[offset:offset+length])
			})
		}
		return group.Wait()
	}
	return e.filledBlocks(ctx, from, to, func(ctx context.Context, start uint64, out []uint64) error {
		for i := range out {
			heap := start + uint64(i)
			if heap < first || heap-first >= uint64(len(values)) {
				if err := refill(ctx, heap); err != nil {
					values = values[:0]
					return err
				}
			}
			out[i] = uint64(values[heap-first])
		}
		return nil
	})
}

// sievedHistogram counts the values of from..to on all threads, in flat memory.
func (e *Evaluator) sievedHistogram(ctx context.Context, siever Siever, from, to uint64) (*histogram, error) {
	window := e.sieveWindowFor(from, to)
	stretch := window * min(max((to-from)/window/uint64(4*e.config.Threads), 1), sieveStretch)
	next, stop := iter.Pull2(windows(from, to, stretch))
	defer stop()
	var mutex sync.Mutex
	take := func() (start, length uint64, ok bool) {
		mutex.Lock()
		defer mutex.Unlock()
		if start, length, ok = next(); ok {
			e.reportRange(from, to, start)
		}
		return start, length, ok
	}
	parts := make([]histogram, min(uint64(e.config.Threads), (to-from)/stretch+1))
	group, ctx := errgroup.WithContext(ctx)
	for thread := range parts {
		group.Go(func() error {
			sieve, values := siever.NewSieve(from, to), make([]uint8, min(to-from, window-1)+1)
			for first, count, ok := take(); ok; first, count, ok = take() {
				for start, length := range windows(first, first+(count-1), window) {
					if ctx.Err() != nil {
						return context.Cause(ctx)
					}
					if err := sieve.Fill(ctx, start, values[:length]); err != nil {
						return err
					}
					parts[thread].addBytes(start, values[:length])
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		parts[0].merge(&part)
	}
	return &parts[0], nil
}
