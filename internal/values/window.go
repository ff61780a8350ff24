package values

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/table"
	"github.com/nimber/nimber/internal/limit"
)

// Where the table would be large and the game has a window, the table stops at its first
// heaps and the window goes on. Later heaps are computed again when they are asked for.

const (
	// largeTable is above every default search limit, so a window starts only for heaps that were asked for.
	largeTable = 2 * farthestGrownReach
	// A quick window gets to windowReach in seconds, so no heap up to there needs a setting.
	windowReach = 1 << 30
	// Most games have their proof within tabledFirst heaps.
	tabledFirst = 3 << 18
	// A window finds a cycle only once it has saved a state, which it has by half of windowSearch.
	windowSearch = 1 << 23
	// A jump is a replay of a heap that is more than nearby heaps from the one replayed before it.
	// A jump costs about jumpHeaps, so a table becomes the cheaper way after some, and at the latest after mostJumps.
	nearby               = 1 << 18
	jumpHeaps, mostJumps = 1 << 21, 1 << 9
)

// sliding is the part of an Evaluator that holds a window.
type sliding struct {
	window impartial.Window
	// windowless says that the game has declined a window, or that it has given up.
	windowless bool
	// needsLongHead says that the table has met rare heaps for longer than most games have them.
	needsLongHead bool
	windowPace    pace
	// visit, if set, sees the values as the window verifies them.
	visit impartial.Visitor
	// lastReplayed is the latest heap that the window had to compute again, and jumps counts the jumps.
	lastReplayed, jumps uint64
}

// Window returns the window at work, or nil.
func (e *Evaluator) Window() impartial.Window { return e.window }

// Computed returns the first heap that neither the table nor the window has got to.
func (e *Evaluator) Computed() uint64 {
	if e.window == nil {
		return e.table.Len()
	}
	return max(e.table.Len(), e.window.Len())
}

// Snapshot returns the window's, if that has got further than the table or holds the proof, and else nil.
func (e *Evaluator) Snapshot() *impartial.Snapshot {
	if e.window == nil {
		return nil
	}
	if _, _, _, proved := e.window.Proof(); !proved && e.window.Len() <= e.table.Len() {
		return nil
	}
	return e.window.Snapshot()
}

// opensWindow opens a window if the heap is too far for a table and the game has one. It reports whether one is open.
func (e *Evaluator) opensWindow(ctx context.Context, heap uint64) bool {
	if heap < largeTable || e.ways.Windows == nil || e.windowless {
		return false
	}
	if e.window == nil {
		// Whatever the cause, the table will meet it too, or do without.
		var err error
		e.window, err = e.ways.Windows.Start(ctx, impartial.UsualHead, e.config)
		e.windowless = err != nil && ctx.Err() == nil
	}
	return e.window != nil
}

// isWindowDue reports whether a table that must grow has had its chance to prove a period.
func (e *Evaluator) isWindowDue() bool {
	if e.ways.Windows == nil || e.table.Len() < tabledFirst {
		return false
	}
	// A window would compute a long head anyway, and then the table may as well.
	e.needsLongHead = e.needsLongHead || e.ways.Windows.NeedsLongHead(e.Builder())
	tableGoesOn := e.isProofNear || e.needsLongHead && e.table.Len() < limit.WindowHead
	return !tableGoesOn || e.Computed() > e.table.Len()
}

// resume opens a window where a checkpoint left off.
func (e *Evaluator) resume(snapshot *impartial.Snapshot) (err error) {
	if snapshot == nil || e.ways.Windows == nil {
		return nil
	}
	e.window, err = e.ways.Windows.Resume(snapshot, e.config)
	if errors.Is(err, impartial.ErrFalseClaim) {
		return fmt.Errorf("%w; remove the checkpoint to start again", err)
	}
	if err != nil {
		return err
	}
	e.adoptProof()
	return nil
}

// adoptProof takes the window's proof of a period, if it has one.
func (e *Evaluator) adoptProof() {
	if pattern, length, theorem, ok := e.window.Proof(); ok {
		e.proof = &PeriodReport{Status: Proved, Pattern: pattern, Theorem: theorem, ComputedTo: length - 1}
	}
}

// closeWindow gives up the window for good.
func (e *Evaluator) closeWindow() {
	if e.window != nil {
		e.window.Release()
	}
	e.window, e.windowless = nil, true
}

// slide takes the window to length or to a proof, on the way to goal. It closes the window where a table does better.
func (e *Evaluator) slide(ctx context.Context, length, goal uint64) error {
	for e.window.Len() < length && e.proof == nil {
		err := e.slideOnce(ctx, length, goal)
		gaveUp := errors.Is(err, limit.ErrOutOfReach) && ctx.Err() == nil
		if gaveUp && e.tableCanHold(e.window.Len()) {
			e.closeWindow()
			return nil
		}
		if err != nil {
			return err
		}
		if needed, ok := e.smallTableProof(); ok {
			if err := e.tabulateWindow(ctx, needed); err != nil {
				return err
			}
			e.closeWindow()
			return e.search(ctx, func() uint64 { return nextRegularLook(needed) })
		}
		e.adoptProof()
	}
	return nil
}

func (e *Evaluator) slideOnce(ctx context.Context, length, goal uint64) error {
	next := e.windowPace.begin(e.window.Len(), length)
	if err := e.window.Extend(ctx, next, e.visit); err != nil {
		return err
	}
	e.windowPace.end()
	return e.reportGrowth(e.window.Len(), goal)
}

// smallTableProof returns the length of a small table that proves the period which the window
// has found. A table is preferred then, since it answers more questions.
func (e *Evaluator) smallTableProof() (length uint64, ok bool) {
	pattern, _, _, proved := e.window.Proof()
	if !proved {
		return 0, false
	}
	length, _, ok = e.ways.ProofLength(pattern)
	return length, ok && length <= largeTable && e.tableCanHold(length)
}

// tabulateWindow extends the table from a window that has proved a period.
func (e *Evaluator) tabulateWindow(ctx context.Context, length uint64) error {
	pattern, _, _, _ := e.window.Proof()
	e.Builder().Release() // what it knows of the table would be out of date
	if err := e.table.Grow(length); err != nil {
		return err
	}
	for end := pattern.Preperiod + pattern.Period; e.table.Len() < end; {
		values, err := e.window.Read(ctx, e.table.Len(), end)
		if err != nil {
			return err
		}
		if err := table.AppendAll(e.table, values); err != nil {
			return err
		}
	}
	return e.table.Repeat(pattern.Period, length)
}

// windowLimit is searchLimit for proveByWindow.
func (e *Evaluator) windowLimit() uint64 { return cmp.Or(e.config.SearchTo, windowSearch) }

// windowSearchIsSlow reports whether proveByWindow would take too long for a search that nobody has asked for.
func (e *Evaluator) windowSearchIsSlow(ctx context.Context) bool {
	return e.config.SearchTo == 0 && e.opensWindow(ctx, largeTable) && !e.window.IsQuick()
}

// proveByWindow tries the window theorem on the heaps up to last, for a game that no other theorem covers.
func (e *Evaluator) proveByWindow(ctx context.Context, last uint64) error {
	if e.proof != nil || e.provable() || e.config.Definition || last < windowSearch/2 ||
		!e.opensWindow(ctx, largeTable) {
		return context.Cause(ctx)
	}
	length := min(last, math.MaxUint64-1) + 1
	return e.slide(ctx, length, length)
}

// replay passes use the window's values of the heaps from the first up to, but without, end.
func (e *Evaluator) replay(ctx context.Context, first, end uint64, use func(impartial.ShortBlock)) error {
	for first < end {
		values, err := e.window.Read(ctx, first, end)
		if err != nil {
			return err
		}
		use(impartial.ShortBlock{From: first, Values: values})
		first += uint64(len(values))
	}
	return nil
}

// fillReplayed is fillReached by the window. It wraps round at the end of a proved period.
func (e *Evaluator) fillReplayed(ctx context.Context, from uint64, out []uint64) error {
	fill := func(block impartial.ShortBlock) {
		for i, value := range block.Values {
			out[i] = uint64(value)
		}
		out = out[len(block.Values):]
	}
	for len(out) > 0 {
		base, _ := e.reduce(from)
		length := uint64(len(out))
		if e.proof != nil {
			length = min(length, e.proof.Preperiod+e.proof.Period-base)
		}
		if err := e.replay(ctx, base, base+length, fill); err != nil {
			return err
		}
		from += length
	}
	return nil
}

// replayed returns the value of a heap that only the window has got to.
func (e *Evaluator) replayed(ctx context.Context, heap uint64) (uint64, error) {
	if max(heap, e.lastReplayed)-min(heap, e.lastReplayed) > nearby {
		e.jumps++
	}
	e.lastReplayed = heap
	if e.jumps > min(e.window.Len()/jumpHeaps, mostJumps) && e.table.Fits(2*e.window.Len()) {
		if err := e.Builder().Extend(ctx, heap+1); err != nil {
			return 0, err
		}
		return e.table.At(heap), nil
	}
	values, err := e.window.Read(ctx, heap, heap+1)
	if err != nil {
		return 0, err
	}
	return uint64(values[0]), nil
}
