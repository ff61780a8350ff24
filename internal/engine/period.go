package engine

import (
	"context"

	"github.com/nimber/nimber/internal/period"
)

// PeriodStatus says how much is known of a game's period.
type PeriodStatus string

// The statuses, as the command prints them.
const (
	Proved   PeriodStatus = "proved"
	Observed PeriodStatus = "observed"
	NoPeriod PeriodStatus = "none"
)

// A PeriodReport is the result of a search for a period. With NoPeriod the Pattern is zero.
type PeriodReport struct {
	Status PeriodStatus
	period.Pattern
	// Theorem names the proof.
	Theorem string
	// ComputedTo is the last heap whose value the search looked at.
	ComputedTo uint64
}

// Period looks for the least period, never past the heap to.
func (e *Evaluator) Period(ctx context.Context, to uint64) (PeriodReport, error) {
	return e.period(ctx, func() uint64 { return to })
}

// DefaultPeriod is Period as far as the search limit.
func (e *Evaluator) DefaultPeriod(ctx context.Context) (PeriodReport, error) {
	return e.period(ctx, e.searchLimit)
}

func (e *Evaluator) period(ctx context.Context, last func() uint64) (PeriodReport, error) {
	if pattern, ok := e.knownPeriod(); ok {
		return PeriodReport{Status: Proved, Pattern: pattern, Theorem: "formula"}, nil
	}
	if err := e.search(ctx, last); err != nil {
		return PeriodReport{}, err
	}
	if e.proof != nil {
		return *e.proof, nil
	}
	return PeriodReport{Status: NoPeriod, ComputedTo: last()}, nil
}

func (e *Evaluator) knownPeriod() (period.Pattern, bool) {
	if knower, ok := Fast[PeriodKnower](e); ok {
		return knower.KnownPeriod()
	}
	return period.Pattern{}, false
}

// ProvedPattern returns the pattern that a formula gives or that the work so far has proved.
func (e *Evaluator) ProvedPattern() (period.Pattern, bool) {
	if e.proof != nil {
		return e.proof.Pattern, true
	}
	return e.knownPeriod()
}

// search extends the table until it holds the heap last(), which may change as
// the table grows, or until a period is proved.
func (e *Evaluator) search(ctx context.Context, last func() uint64) error {
	for e.proof == nil && e.table.Len() <= last() {
		goal := max(last(), last()+1)
		if err := e.extend(ctx, min(goal, max(256, e.table.Len()+e.table.Len()/4)), goal); err != nil {
			return err
		}
	}
	return nil
}
