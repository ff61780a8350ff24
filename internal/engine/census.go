package engine

import (
	"context"
	"errors"
	"iter"

	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/period"
)

// The longest ranges that are visited heap by heap, where no period or formula sums them up.
const (
	MaxSievedRange = 1 << 40
	MaxListedRange = 1 << 32
)

// A Series stands for Count heaps, at least one, with the values Value,
// Value+Step, Value+2*Step and so on, none past 2^64-1. Heap is the first of the
// heaps that have the largest of these values.
type Series struct {
	Heap, Value, Step, Count uint64
}

// Last returns the largest value of the series.
func (s Series) Last() uint64 { return s.Value + s.Step*(s.Count-1) }

// Census passes add some series that together stand for each heap of from..to
// once, in no order. It takes flat memory, and with a proved period visits only one period.
func (e *Evaluator) Census(ctx context.Context, from, to uint64, add func(Series) error) error {
	if taker, ok := Fast[CensusTaker](e); ok {
		if err := taker.Census(ctx, from, to, add); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	_, hasFormula := Fast[Formula](e)
	if _, hasTable := Fast[Tabulator](e); hasTable && !hasFormula {
		if err := e.reachRange(ctx, to); err != nil {
			return err
		}
	}
	pattern, proved := e.ProvedPattern()
	// Heap 0 stays out of the pattern's part, so that no Count can be 2^64.
	start := max(from, pattern.Preperiod, 1)
	if !proved || start > to || to-start < pattern.Period {
		return e.listedCensus(ctx, from, to, add)
	}
	if from < start {
		if err := e.listedCensus(ctx, from, start-1, add); err != nil {
			return err
		}
	}
	return e.periodicCensus(ctx, pattern, start, to, add)
}

func (e *Evaluator) checkRangeLength(from, to, most uint64) error {
	if to-from < most {
		return nil
	}
	return limit.Errorf("no formula or proved period sums up the heaps %d..%d of %s, and at most %d heaps are visited one by one; use a shorter range",
		from, to, e.game, most)
}

func (e *Evaluator) listedCensus(ctx context.Context, from, to uint64, add func(Series) error) error {
	if siever, ok := Fast[Siever](e); ok {
		if err := e.checkRangeLength(from, to, MaxSievedRange); err != nil {
			return err
		}
		counted, err := e.sievedHistogram(ctx, siever, from, to)
		if err != nil {
			return err
		}
		return counted.report(add)
	}
	if to < e.table.Len() && e.table.Width() == 1 {
		var counted histogram
		counted.addBytes(from, e.table.Bytes()[from:to+1])
		return counted.report(add)
	}
	if to >= e.table.Len() {
		if err := e.checkRangeLength(from, to, MaxListedRange); err != nil {
			return err
		}
	}
	return gather(e.Blocks(ctx, from, to), add, func(heap, value uint64) (Series, error) {
		return Series{Heap: heap, Value: value, Count: 1}, nil
	})
}

// periodicCensus makes one series of each residue class of from..to, which lies past the preperiod.
func (e *Evaluator) periodicCensus(ctx context.Context, pattern period.Pattern, from, to uint64, add func(Series) error) error {
	if err := e.checkRangeLength(from, from+pattern.Period-1, MaxListedRange); err != nil {
		return err
	}
	return gather(e.Blocks(ctx, from, from+pattern.Period-1), add, func(heap, value uint64) (Series, error) {
		laps := (to - heap) / pattern.Period
		if pattern.Saltus > 0 {
			heap += laps * pattern.Period
		}
		if _, ok := pattern.Lift(value, laps); !ok {
			return Series{}, ValueOverflow(e.game, heap)
		}
		return Series{Heap: heap, Value: value, Step: pattern.Saltus, Count: laps + 1}, nil
	})
}

// gather passes add the series of each heap, merging those of one small value into one.
func gather(blocks iter.Seq2[Block, error], add func(Series) error, seriesOf func(heap, value uint64) (Series, error)) error {
	var counted histogram
	for block, err := range blocks {
		if err != nil {
			return err
		}
		for i, value := range block.Values {
			series, err := seriesOf(block.From+uint64(i), value)
			switch {
			case err != nil:
			case series.Step == 0 && value < histogramValues:
				counted.add(value, bin{series.Count, series.Heap})
			default:
				err = add(series)
			}
			if err != nil {
				return err
			}
		}
	}
	return counted.report(add)
}
