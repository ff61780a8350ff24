package engine

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// formulaShare is how many heaps a thread takes at a time: enough to fill the
// vector lanes, few enough to keep the threads level.
const formulaShare = 1 << 10

// formulaValues shares a batch among the threads.
func (e *Evaluator) formulaValues(ctx context.Context, formula Formula, heaps, out []uint64) error {
	if len(heaps) <= formulaShare {
		return formula.Values(ctx, heaps, out)
	}
	var taken atomic.Int64
	work := func() error {
		for ctx.Err() == nil {
			start := int(taken.Add(formulaShare)) - formulaShare
			if start >= len(heaps) {
				return nil
			}
			end := min(start+formulaShare, len(heaps))
			if err := formula.Values(ctx, heaps[start:end], out[start:end]); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	}
	var group errgroup.Group
	for range min(e.config.Threads-1, len(heaps)/formulaShare) {
		group.Go(work)
	}
	err := work()
	if othersErr := group.Wait(); err == nil {
		err = othersErr
	}
	return err
}
