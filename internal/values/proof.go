package values

import (
	"context"
	"errors"
	"math"

	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/values/period"
)

// Finding a pattern is general, and package period does it. Proving one belongs to the game, whose
// theorem mostly has this form: a pattern that the heaps 0 to N-1 follow holds for ever. The game
// gives N as its ProofLength. A pattern with a saltus may instead be decided by its ProveSaltus, and
// a window has a theorem of its own.
//
// Without a theorem a pattern is at best observed, however long it has held. For good reason:
// subtract:factorials repeats every 25 heaps until heap 5050, the first that is worth 4 (OEIS A355556).
//
// The definition uses the same theorems on values found by the mex. There a formula's period
// counts as proved only once the table shows it as it would an observed one.
// A look is one search of the table for a proof. The first is at firstLook heaps, and a regular one follows
// whenever the table has grown by a quarter, so all together read it about five times. Between two of these
// come at most extraLooks more, each at the length that would prove a pattern already seen. So a search
// usually ends at the very heap that the theorem asks for. The lengths depend on the values alone.
const (
	firstLook  = 1 << 8
	extraLooks = 2
)

func nextRegularLook(length uint64) uint64 { return length + length/4 }

// proofSearch is how far the search for a proof has got.
type proofSearch struct {
	proof *PeriodReport
	// nextLook and regularLook are lengths of the table; 0 stands for firstLook.
	nextLook, regularLook uint64
	extraLooksMade        int
	// isProofNear says that the last look saw a pattern which half as many heaps again would prove.
	isProofNear bool
	// rising is the last pattern with a saltus that was not proved, and unproved the limit that its proof met, if any.
	rising   impartial.Pattern
	unproved *limit.Refusal
}

// A prover is impartial.Periodicity.ProofLength.
type prover func(impartial.Pattern) (length uint64, theorem string, ok bool)

// prover returns the game's theorem, or nil, and whether it is about patterns with a saltus.
func (e *Evaluator) prover() (_ prover, rising bool) {
	if known := e.ways.Period; known != nil {
		confirm := func(pattern impartial.Pattern) (uint64, string, bool) {
			return period.ObservedLength(pattern), FormulaTheorem, pattern == *known
		}
		return confirm, known.Saltus > 0
	}
	if e.ways.ProofLength == nil {
		return nil, false
	}
	for _, saltus := range []uint64{1, 0} {
		if _, _, ok := e.ways.ProofLength(impartial.Pattern{Period: 1, Saltus: saltus}); ok {
			return e.ways.ProofLength, saltus > 0
		}
	}
	return nil, false
}

// provable reports whether a long enough table could prove a period of the game.
func (e *Evaluator) provable() bool {
	prover, _ := e.prover()
	return prover != nil
}

// search extends the table until it holds the heap last(), which may change as
// the table grows, or until a period is proved.
func (e *Evaluator) search(ctx context.Context, last func() uint64) error {
	return e.searchTowards(ctx, last, 0)
}

// searchTowards is search as one stage of work that goes on to the heap farther, where that lies beyond.
func (e *Evaluator) searchTowards(ctx context.Context, last func() uint64, farther uint64) error {
	for e.proof == nil {
		// These are lengths of the table: this stage's, that of the next look, and that of the whole work.
		goal := min(last(), math.MaxUint64-1) + 1
		look := max(e.nextLook, firstLook)
		total := max(goal, farther+1)
		if goal < look && goal <= e.table.Len() {
			break
		}
		mustGrow := e.table.Len() < min(goal, look)
		if mustGrow && e.isWindowDue() && e.opensWindow(ctx, total-1) {
			err := e.slide(ctx, goal, total)
			// If the window gives up, the table takes over, unless it could not get to that heap.
			gaveUp := err == nil && e.window == nil && e.proof == nil
			if !gaveUp || farther > 0 && !e.tableCanHold(farther) {
				return err
			}
		}
		if err := e.extend(ctx, min(goal, look), total); err != nil {
			return err
		}
		if look <= goal {
			if err := e.scheduledLook(ctx, look); err != nil {
				return err
			}
		}
	}
	if e.proof != nil && e.proof.ComputedTo < e.table.Len() {
		e.closeWindow() // the table holds all that it could give
	}
	return nil
}

// scheduledLook searches the first length values, and plans the next look.
func (e *Evaluator) scheduledLook(ctx context.Context, length uint64) error {
	proof, needed, err := e.look(ctx, length)
	if err != nil {
		return err
	}
	if proof.Status == Proved {
		e.proof = &proof
	}
	if length >= e.regularLook {
		e.regularLook, e.extraLooksMade = nextRegularLook(length), 0
	}
	e.isProofNear = needed <= min(nearLength(length), largeTable)
	e.nextLook = e.regularLook
	if needed < e.regularLook && e.extraLooksMade < extraLooks {
		e.nextLook = needed
		e.extraLooksMade++
	}
	return nil
}

// lastLook searches the first length values before the search is given up.
func (e *Evaluator) lastLook(ctx context.Context, length uint64) (PeriodReport, error) {
	proof, _, err := e.look(ctx, length)
	if proof.Status == Proved && e.proof == nil {
		e.proof = &proof
	}
	return proof, err
}

// look returns the proof that the first length values give. If they give none,
// needed is the least length that would prove a pattern which they end in.
func (e *Evaluator) look(ctx context.Context, length uint64) (proof PeriodReport, needed uint64, err error) {
	needed = math.MaxUint64
	prover, rising := e.prover()
	if prover == nil {
		return proof, needed, nil
	}
	for pattern, err := range period.Repeats(ctx, e.table, length, rising, briefestOfUse(prover, length)) {
		if err != nil {
			return proof, 0, err
		}
		proofLength, theorem, applies := prover(pattern)
		if !applies {
			continue
		}
		if proofLength <= length {
			return PeriodReport{Status: Proved, Pattern: pattern, Theorem: theorem, ComputedTo: length - 1}, 0, nil
		}
		needed = min(needed, proofLength)
	}
	proof, err = e.lookForSaltus(ctx, length)
	return proof, needed, err
}

// briefestOfUse returns a number of heaps such that no pattern which has held for no more is near its proof.
// A theorem asks no fewer heaps of a long period than of the period 1 that has held as long.
func briefestOfUse(prover prover, length uint64) uint64 {
	const brief = 1 << 8
	if length <= brief {
		return 0
	}
	needed, _, applies := prover(impartial.Pattern{Period: 1, Preperiod: length - 1 - brief})
	if !applies || needed <= nearLength(length) {
		return 0
	}
	return brief
}

// nearLength returns the longest table that still counts as near to one of that length.
func nearLength(length uint64) uint64 { return length + length/2 }

// lookForSaltus has the game decide the pattern that the first length values show, if it rises.
func (e *Evaluator) lookForSaltus(ctx context.Context, length uint64) (PeriodReport, error) {
	if e.ways.ProveSaltus == nil {
		return PeriodReport{}, nil
	}
	pattern, found, err := period.Observe(ctx, e.table, length)
	if !found || pattern.Saltus == 0 {
		e.rising, e.unproved = impartial.Pattern{}, nil
		return PeriodReport{}, err
	}
	work := saltusWork(pattern, length)
	if pattern == e.rising && !e.worthAnotherTry(work) {
		return PeriodReport{}, nil
	}
	theorem, err := e.ways.ProveSaltus(ctx, pattern, e, work)
	if theorem != "" {
		return PeriodReport{Status: Proved, Pattern: pattern, Theorem: theorem, ComputedTo: length - 1}, nil
	}
	if ctx.Err() != nil {
		return PeriodReport{}, context.Cause(ctx)
	}
	e.rising = pattern
	e.unproved, _ = errors.AsType[*limit.Refusal](err)
	return PeriodReport{}, nil
}

// saltusWork returns the steps that the proof of a pattern may take. That is about as many as the
// table took, so that patterns which soon break cost little. One that has come often deserves all.
func saltusWork(pattern impartial.Pattern, length uint64) uint64 {
	const often, stepsPerPair, least = 4, 8, 1 << 16
	if pattern.Preperiod+often*pattern.Period <= length/2 {
		return limit.SaltusWork
	}
	return min(max(stepsPerPair*length*length, least), limit.SaltusWork)
}

// worthAnotherTry reports whether the last proof was refused, and would now have much more work or all there is.
func (e *Evaluator) worthAnotherTry(work uint64) bool {
	const muchMore = 4
	return e.unproved != nil && work != e.unproved.Limit && work >= min(muchMore*e.unproved.Limit, limit.SaltusWork)
}
