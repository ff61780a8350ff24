package window

import (
	"fmt"
	"slices"

	"github.com/nimber/nimber/internal/games/takebreak/octal"
	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/limit"
)

// This file turns a run into its snapshot and back.

// Snapshot implements impartial.Window.
func (r *Run) Snapshot() *impartial.Snapshot {
	snapshot := &impartial.Snapshot{
		Mask:     uint16(r.space.Mask.Bits),
		ByParity: r.space.Mask.CountsParity(),
		Head:     r.head,
		Seldom:   r.seldom,
		Depth:    uint64(r.depth.Side),
		Halves:   r.depth.Halves,
		Length:   r.Len(),
		Max:      r.peak.Value,
		MaxAt:    uint64(r.peak.Heap),
		Pattern:  r.pattern,
	}
	for _, saved := range r.states {
		from, values := saved.at-r.reach(), make([]uint16, r.reach())
		octal.Decode(r.space, values, saved.codes, from, r.listed)
		if from < len(r.head) {
			copy(values, r.head[from:])
		}
		snapshot.Saved = append(snapshot.Saved, impartial.ShortBlock{From: uint64(from), Values: values})
	}
	snapshot.Listed = slices.Grow(snapshot.Listed, len(r.listed))
	for _, e := range r.listed {
		snapshot.Listed = append(snapshot.Listed, impartial.ListedHeap{Heap: uint64(e.Heap), Value: e.Value})
	}
	for _, e := range r.raresAmong(r.listed) {
		snapshot.ListedRares = append(snapshot.ListedRares, uint64(e.Heap))
	}
	return snapshot
}

func falseClaim(format string, args ...any) error {
	return fmt.Errorf("%w: %s", impartial.ErrFalseClaim, fmt.Sprintf(format, args...))
}

func falsePeak(peak octal.Entry) error {
	return falseClaim("heap %d is not the first with the largest value, or that is not %d", peak.Heap, peak.Value)
}

// Resume returns the run that left a snapshot. It checks the snapshot's form, and trusts its values.
func Resume(
	game impartial.Game,
	rule *octal.Rule,
	config impartial.Config,
	sizes Sizes,
	snapshot *impartial.Snapshot,
) (*Run, error) {
	mask, ok := octal.NewMask(rule, uint64(snapshot.Mask), snapshot.ByParity)
	if !ok || mask.Bits >= limit.WindowSpan {
		return nil, falseClaim("the mask does not suit the rules of %s", game)
	}
	head, length := snapshot.Head, snapshot.Length
	if depthOf(rule, head) < 1 || length < uint64(len(head)) || length > longestRun {
		return nil, falseClaim("the first %d values cannot vouch for %d", len(head), length)
	}
	if largest := max(slices.Max(head), snapshot.Max); int(largest) >= mask.CodedValues() {
		return nil, falseClaim("no window under that mask holds the value %d", largest)
	}
	r, err := newRun(game, config, sizes, octal.NewSpace(rule, mask), head, octal.Survey(mask, head))
	if err != nil {
		return nil, err
	}
	r.length = int(length)
	for _, restore := range []func(*impartial.Snapshot) error{r.restoreListed, r.restoreStates, r.restoreProof} {
		if err := restore(snapshot); err != nil {
			r.Release()
			return nil, err
		}
	}
	return r, nil
}

func (r *Run) restoreListed(snapshot *impartial.Snapshot) error {
	peak := octal.Entry{Heap: int(min(snapshot.MaxAt, longestRun)), Value: snapshot.Max}
	isPastHead := peak.Value > r.peak.Value && len(r.head) <= peak.Heap && peak.Heap < r.length
	if peak != r.peak && !isPastHead || snapshot.Seldom > peak.Value+1 {
		return falsePeak(peak)
	}
	r.peak, r.seldom = peak, max(r.seldom, snapshot.Seldom)
	entries, next := make([]octal.Entry, len(snapshot.Listed)), uint64(len(r.head))
	for i, listed := range snapshot.Listed {
		if listed.Heap < next || listed.Heap >= r.Len() {
			return falseClaim("the listed heap %d is out of place", listed.Heap)
		}
		if listed.Value > peak.Value {
			return falsePeak(peak)
		}
		entries[i], next = octal.Entry{Heap: int(listed.Heap), Value: listed.Value}, listed.Heap+1
	}
	return r.list(entries)
}

func (r *Run) restoreStates(snapshot *impartial.Snapshot) error {
	last := uint64(len(r.head))
	for _, block := range snapshot.Saved {
		if len(block.Values) != r.reach() || block.From > r.Len() || block.End() <= last || block.End() > r.Len() {
			return falseClaim("the window at heap %d does not fit the first values and the other windows", block.From)
		}
		saved := state{int(block.End()), make([]uint8, r.reach())}
		for i, value := range block.Values {
			e := octal.Entry{Heap: int(block.From) + i, Value: value}
			if !r.mayHave(e) {
				return falseClaim("heap %d cannot have the saved value %d", e.Heap, value)
			}
			saved.codes[i] = r.space.Code(e)
		}
		r.states = append(r.states, saved)
		last = block.End()
	}
	// Thinning keeps the multiples of a power of two.
	if n := len(r.states); n > 1 {
		lastGap := r.states[n-1].at - r.states[n-2].at
		for r.spacing < lastGap {
			r.spacing *= 2
		}
	}
	return nil
}

// mayHave reports whether a value agrees with the head, the list of rare heaps and the peak.
func (r *Run) mayHave(e octal.Entry) bool {
	if e.Heap < len(r.head) {
		return e.Value == r.head[e.Heap]
	}
	return e.Value <= r.peak.Value && (!r.space.Mask.IsRare(e) || octal.Contains(r.listed, e))
}

func (r *Run) restoreProof(snapshot *impartial.Snapshot) error {
	r.depth.Halves = snapshot.Halves
	r.depth.Side = max(depthOf(r.space.Rule, r.head), int(min(snapshot.Depth, longestRun)))
	if last := r.lastRare(); last > r.depth.Side {
		return falseClaim("heap %d is rare, and lies past the depth", last)
	}
	p := snapshot.Pattern
	if p == (impartial.Pattern{}) {
		return nil
	}
	if p.Period == 0 || p.Saltus > 0 || max(p.Period, p.Preperiod) > r.Len() || r.proofLength(p) > r.length {
		return falseClaim("%d heaps are too few to prove period %d from heap %d", r.length, p.Period, p.Preperiod)
	}
	r.pattern = p
	return nil
}
