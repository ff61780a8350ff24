package engine

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/table"
)

// A table grows in steps of about stepTime; between them come progress and saves.
const (
	stepTime  = 200 * time.Millisecond
	firstStep = 1 << 10
)

// tabulation is the part of an Evaluator that holds a table from heap 0 on.
type tabulation struct {
	table   *table.Table
	builder Builder
	journal Journal
	step    uint64
	proofSearch
}

// A Journal keeps a table outside the process.
type Journal interface {
	// Restore fills an empty table with what was kept.
	Restore(ctx context.Context, t *table.Table) error
	// Grew is told, a few times a second, that the table has more values.
	Grew(t *table.Table) error
}

// Keep restores the table from the journal and reports its growth there. It
// must come before any other use of the evaluator.
func (e *Evaluator) Keep(ctx context.Context, journal Journal) error {
	e.journal = journal
	return journal.Restore(ctx, e.table)
}

// Table returns the table as far as it has been computed, for reading.
func (e *Evaluator) Table() *table.Table { return e.table }

// Builder returns what extends the table. A game may read its own builder's state.
func (e *Evaluator) Builder() Builder {
	if e.builder == nil {
		if tabulator, ok := Fast[Tabulator](e); ok {
			e.builder = tabulator.NewBuilder(e.table, e.config)
		} else {
			e.builder = valueBuilder{e, e.valueReach()}
		}
	}
	return e.builder
}

// extend makes the table at least length long, on the way to goal.
func (e *Evaluator) extend(ctx context.Context, length, goal uint64) error {
	builder := e.Builder()
	e.table.Expect(goal)
	for e.table.Len() < length {
		e.step = max(e.step, firstStep)
		step := min(e.step, length-e.table.Len())
		start := time.Now()
		if err := builder.Extend(ctx, e.table.Len()+step); err != nil {
			return err
		}
		if took := time.Since(start); took > 2*stepTime {
			e.step /= 2
		} else if took < stepTime/2 && step == e.step {
			e.step *= 2
		}
		e.config.Progress(Progress{Game: e.game, Done: e.table.Len(), Total: goal})
		if e.journal != nil {
			if err := e.journal.Grew(e.table); err != nil {
				return err
			}
		}
	}
	return nil
}

// searchLimit is the last heap tabulated in search of a period.
func (e *Evaluator) searchLimit() uint64 {
	if e.config.SearchTo > 0 {
		return e.config.SearchTo
	}
	return max(e.Builder().Reach(), max(e.table.Len(), 1)-1)
}

// farthestGrownReach bounds the Reach that a Builder may come to if it starts with less.
const farthestGrownReach = 1 << 24

// A CappedBuilder is a Builder that refuses every heap past some heap.
type CappedBuilder interface {
	LastHeap() uint64
}

func (e *Evaluator) lastTableHeap() uint64 {
	if capped, ok := e.Builder().(CappedBuilder); ok {
		return capped.LastHeap()
	}
	return math.MaxUint64 - 1
}

func (e *Evaluator) tableCanHold(heap uint64) bool {
	return heap < e.table.Len() || heap <= e.lastTableHeap() && e.table.Fits(heap+1)
}

// tableTooLong returns the refusal of a heap that the table cannot hold, and says why it would have to.
func (e *Evaluator) tableTooLong(heap uint64, why string) error {
	if last := e.lastTableHeap(); heap > last {
		return limit.Errorf("%s, and its table ends at heap %d at the latest; use a smaller number than %d", why, last, heap)
	}
	return e.config.Memory.Exceeded(fmt.Sprintf("%s, and a table to heap %d", why, heap))
}

// reachHeap makes reached answer for the heap, with a table no longer than the search limit.
func (e *Evaluator) reachHeap(ctx context.Context, heap uint64) error {
	if heap < e.table.Len() || e.proof != nil {
		return nil
	}
	if !e.provable() && heap > e.searchLimit() && (e.config.SearchTo > 0 || heap > farthestGrownReach) {
		return limit.Errorf("no formula reaches heap %d of %s, and no theorem could prove a period of this game, so no search was made: "+
			"only a table to that heap would do, and --search-to allows one as far as time and memory last", heap, e.game)
	}
	err := e.search(ctx, func() uint64 { return min(heap, e.searchLimit()) })
	if err == nil && e.proof == nil && heap >= e.table.Len() {
		_, err = e.lastLook(ctx, e.table.Len())
	}
	if err == nil && e.proof == nil && heap >= e.table.Len() {
		return limit.Errorf("no formula or proved period reaches heap %d of %s: the search went to heap %d, and --search-to takes it further",
			heap, e.game, e.table.Len()-1)
	}
	return err
}

// reachRange is reachHeap for a range that was asked for as a table: that is
// computed however long it takes, if the table can hold it.
func (e *Evaluator) reachRange(ctx context.Context, to uint64) error {
	switch {
	case to < e.table.Len():
		return nil
	case e.config.Definition && e.tableCanHold(to):
		return e.extend(ctx, to+1, to+1)
	case e.tableCanHold(to):
		return e.search(ctx, func() uint64 { return to })
	case e.provable():
		return e.reachHeap(ctx, to)
	}
	return e.tableTooLong(to, fmt.Sprintf("no formula or provable period gives the values of %s", e.game))
}

// reached returns the value of a heap that the table or the proved period covers.
func (e *Evaluator) reached(heap uint64) (uint64, error) {
	if heap < e.table.Len() {
		return e.table.At(heap), nil
	}
	base, laps := e.proof.Reduce(heap)
	value, ok := e.proof.Lift(e.table.At(base), laps)
	if !ok {
		return 0, ValueOverflow(e.game, heap)
	}
	return value, nil
}

// ValueOverflow returns the refusal of a heap whose value does not fit 64 bits.
func ValueOverflow(game Game, heap uint64) error {
	return limit.Errorf("the value of heap %d of %s is past 2^64-1, the largest that can be held; use a smaller heap", heap, game)
}

// valueBuilder tabulates a game that has no Builder of its own, by its formula or the definition.
type valueBuilder struct {
	e     *Evaluator
	reach uint64
}

const (
	formulaReach    = 1 << 20
	definitionReach = 1 << 12
	// Where options can be counted, the definition reaches as far as about that many of them.
	definitionOptions = 1 << 27
)

func (e *Evaluator) valueReach() uint64 {
	if _, ok := Fast[Formula](e); ok {
		return formulaReach
	}
	counter, ok := e.game.(OptionCounter)
	if !ok {
		return definitionReach
	}
	for heap := uint64(16); ; heap *= 2 {
		options, err := counter.CountOptions(context.Background(), 2*heap)
		if err != nil {
			return definitionReach
		}
		if heap == 16*definitionReach || !options.IsUint64() || options.Uint64() > definitionOptions/(2*heap) {
			return heap
		}
	}
}

func (b valueBuilder) Extend(ctx context.Context, length uint64) error {
	for block, err := range b.e.computedBlocks(ctx, b.e.table.Len(), length-1) {
		if err != nil {
			return err
		}
		for _, value := range block.Values {
			if err := b.e.table.Append(value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b valueBuilder) Reach() uint64 { return b.reach }

func (valueBuilder) Release() {}
