// Package period finds where a table of values starts to repeat. Whether it
// repeats for ever is for the game to prove.
//
// The search reads a table of N values from its end. For a shift p, let z(p) be the number of last
// values that equal the ones p heaps earlier; then the preperiod is N - p - z(p). Only a shift with
// a greater z than all smaller shifts, a record, can be the least period of any theorem, so a short
// false period at the table's end hides nothing. One pass finds all records, in time linear in N and
// a few kilobytes. Patterns with a saltus are found in the same way among the differences of
// consecutive values. Those whose saltus differs by residue are in uneven.go.
package period

import (
	"context"
	"iter"

	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/table"
)

// Repeats yields the patterns that the first length values of a table end in, each
// with its least preperiod. They come by period, and only those that hold
// for more heaps n than every pattern of a shorter period: a test that a pattern
// passes by holding long enough is passed first by one of these. With rising
// the patterns have any saltus, 0 included; otherwise they have none.
//
// It takes time linear in length, and a fixed amount of memory. It may pass over
// the patterns that hold for at most brief heaps, which makes it much quicker.
func Repeats(
	ctx context.Context,
	t *table.Table,
	length uint64,
	rising bool,
	brief uint64,
) iter.Seq2[impartial.Pattern, error] {
	return repeats(ctx, t, length, rising, length, brief)
}

// Observe returns the least pattern that fills the second half of the first
// length values, and repeats at least three times in them. Failing that, it looks for an uneven one.
func Observe(ctx context.Context, t *table.Table, length uint64) (impartial.Pattern, bool, error) {
	for pattern, err := range repeats(ctx, t, length, true, length/observedLaps, 0) {
		if err != nil || ObservedLength(pattern) <= length {
			return pattern, err == nil, err
		}
	}
	return observeUneven(ctx, t, length)
}

// observedLaps is how often a period must come for Observe to take it.
const observedLaps = 3

// ObservedLength returns how many values must follow a pattern for Observe to take it.
func ObservedLength(pattern impartial.Pattern) uint64 {
	return max(2*pattern.Preperiod, pattern.Preperiod+observedLaps*pattern.Period)
}

// repeats is Repeats for the periods up to longest.
func repeats(
	ctx context.Context,
	t *table.Table,
	length uint64,
	rising bool,
	longest, brief uint64,
) iter.Seq2[impartial.Pattern, error] {
	return func(yield func(impartial.Pattern, error) bool) {
		if length < 2 {
			return
		}
		briefMatch := int(brief)
		if rising {
			briefMatch-- // n equal steps join n+1 heaps
		}
		for found, err := range records(ctx, newTail(t, int(length), rising), int(longest), briefMatch) {
			if err != nil {
				yield(impartial.Pattern{}, err)
				return
			}
			period, holds := uint64(found.shift), uint64(found.match)
			if rising {
				holds++
			}
			last, before := t.At(length-1), t.At(length-1-period)
			if last < before {
				continue // no saltus is negative
			}
			pattern := impartial.Pattern{Period: period, Preperiod: length - period - holds, Saltus: last - before}
			if !yield(pattern, nil) {
				return
			}
		}
	}
}

// A record is a shift by which a tail matches itself farther than by any smaller shift.
type record struct{ shift, match int }

// pollEvery is how many shifts are tried between two looks at the context.
const pollEvery = 1 << 20

// records yields a tail's records with shifts up to longest. Past the shift brief, it
// passes over those that match at most so many items. None of these repeats three times.
//
// The skips make it linear. After a match of m items, a later match that is longer and overlaps it makes
// the distance between the two a period of those m items. If they have no period
// up to m/3, that many shifts are skipped; if they have one, it is a record
// already found, and the run of that period is skipped whole. This is the idea
// of Galil and Seiferas's string search.
func records(ctx context.Context, s tail, longest, brief int) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		var cubes []record // the records that repeat three times; each is over twice the last
		best, poll := 0, brief
		s.seek(1)
		for shift := 1; ; {
			end := min(longest+1, s.len()-best)
			if shift >= end {
				return
			}
			if shift >= poll {
				poll = shift + pollEvery
				if ctx.Err() != nil {
					yield(record{}, context.Cause(ctx))
					return
				}
				if best < brief {
					best = brief
					s.seek(best + 1)
					continue
				}
			}
			end = min(end, poll)
			shift = s.skip(shift, end)
			if shift >= end {
				continue
			}
			found := record{shift, s.match(0, shift)}
			if found.match > best {
				if !yield(found, nil) {
					return
				}
				best = found.match
				s.seek(best + 1)
				if found.match >= 2*shift {
					cubes = append(cubes, found)
				}
			}
			shift += safeStep(s, cubes, found)
		}
	}
}

// safeStep returns how far on from a tried shift the next record is at least.
func safeStep(s tail, cubes []record, tried record) int {
	for _, cube := range cubes {
		period, run := cube.shift, cube.shift+cube.match
		if 3*period > tried.match || tried.match > run {
			continue
		}
		// Only where the two runs of the period end together can the match go past them.
		end := tried.shift + tried.match
		if excess := tried.match + s.match(end-period, end) - run; excess > 0 {
			return excess
		}
		return tried.match - period + 1
	}
	return tried.match/3 + 1
}
