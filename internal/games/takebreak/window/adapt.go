package window

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/nimber/nimber/internal/games/takebreak/octal"
	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/table"
	"github.com/nimber/nimber/internal/limit"
)

// This file chooses a run's head and mask, and changes them when later heaps show a better choice.
// A short head makes the states small. A long one leaves fewer rare heaps late, and so fewer exceptions.

const (
	// mostTerms bounds the recurrence, and mostLateTerms the terms of the late rare heaps.
	mostTerms, mostLateTerms = 1 << 13, 1 << 7
	// A longer head is taken for more than FewLate late rare heaps, or once
	// the exceptions are more than fewExceptions and one heap in exceptionShare.
	FewLate                       = 16
	fewExceptions, exceptionShare = 1 << 10, 1 << 14
)

// New starts a run, or returns errors.ErrUnsupported if the first heaps show no sparse space.
func New(
	ctx context.Context,
	game impartial.Game,
	rule *octal.Rule,
	config impartial.Config,
	sizes Sizes,
) (*Run, error) {
	return startRun(ctx, game, rule, config.WithDefaults(), sizes, sizes.Head)
}

// startRun takes a head of that length, or the first doubling of it that leaves few rare heaps late.
func startRun(
	ctx context.Context,
	game impartial.Game,
	rule *octal.Rule,
	config impartial.Config,
	sizes Sizes,
	length int,
) (*Run, error) {
	t := newTabulator(rule, config)
	defer t.release()
	for ; length <= sizes.MostHead; length *= 2 {
		head, err := t.head(ctx, length)
		if err != nil {
			return nil, err
		}
		mask := octal.BestMask(rule, head)
		if int(slices.Max(head)) >= mask.CodedValues() || mask.Bits >= limit.WindowSpan {
			break
		}
		known, depth := octal.Survey(mask, head), depthOf(rule, head)
		if len(known.Rares)*len(rule.Unequal) > mostTerms {
			break
		}
		if depth > 0 && len(octal.Between(known.Rares, depth+1, length)) <= FewLate {
			return newRun(game, config, sizes, octal.NewSpace(rule, mask), head, known)
		}
	}
	return nil, errors.ErrUnsupported
}

// A tabulator computes heads.
type tabulator struct {
	table   *table.Table
	builder *octal.Builder
}

func newTabulator(rule *octal.Rule, config impartial.Config) tabulator {
	t := table.New(config.Memory)
	return tabulator{t, octal.NewBuilder(*rule, t, octal.Config{Threads: config.Threads, Memory: config.Memory})}
}

// head returns the first values. Those that no window can hold are cut down to limit.WindowSpan.
func (t tabulator) head(ctx context.Context, length int) ([]uint16, error) {
	if err := t.builder.Extend(ctx, uint64(length)); err != nil {
		return nil, err
	}
	head := make([]uint16, length)
	for heap := range head {
		head[heap] = uint16(min(t.table.At(uint64(heap)), limit.WindowSpan))
	}
	return head, nil
}

func (t tabulator) release() {
	t.builder.Release()
	t.table.Release()
}

// span returns a power of two above every value so far, and above the bit that codes leave out.
func (r *Run) span() int { return 1 << bits.Len64(uint64(r.peak.Value)|r.space.Mask.LowestBit()) }

// outgrow adds the next heap, which is the first to reach the span. No option has that value, so it is the heap's.
// The mask is free to choose its bit for it, and makes that heap common.
func (r *Run) outgrow(ctx context.Context) error {
	next, mask := octal.Entry{Heap: r.length, Value: uint16(r.span())}, r.space.Mask
	if int(next.Value) >= mask.CodedValues() {
		return r.stopped("it is worth %d or more", mask.CodedValues())
	}
	if mask.IsRare(next) {
		mask.Bits ^= uint64(next.Value)
	}
	r.space = octal.NewSpace(r.space.Rule, mask)
	r.recurrence.Space = r.space
	return r.Keep(ctx, next.Heap, []uint8{r.space.Code(next)}, []octal.Entry{next})
}

func (r *Run) lateRares() []octal.Entry {
	return octal.Between(r.engine.Rares, depthOf(r.space.Rule, r.head)+1, r.length)
}

// checkLimits refuses to go on where the sparse space has ended.
func (r *Run) checkLimits() error {
	switch late := r.lateRares(); {
	case len(late)*len(r.space.Rule.Unequal) > mostLateTerms && len(late) > FewLate:
		return r.stopped("rare heaps keep coming")
	case len(r.listed) > limit.WindowListed:
		return r.stopped("more than %d values do not follow from the latest ones", limit.WindowListed)
	}
	return nil
}

// adapt takes another mask or a longer head, if the late rare heaps call for it.
func (r *Run) adapt(ctx context.Context) error {
	late := r.lateRares()
	if len(late) == 0 {
		return nil
	}
	if r.highestBitIsWrong() {
		return r.flipHighestBit()
	}
	allowed := fewExceptions + (r.length-r.engineStart)/exceptionShare
	if len(late) <= FewLate && r.engine.Exceptions <= allowed {
		return nil
	}
	length := 2 * len(r.head)
	for length <= 2*late[0].Heap+r.space.Rule.MostTaken() && length <= r.sizes.MostHead {
		length *= 2
	}
	if length > r.sizes.MostHead {
		return nil
	}
	longer, err := startRun(ctx, r.game, r.space.Rule, r.config, r.sizes, length)
	if errors.Is(err, errors.ErrUnsupported) {
		return r.stopped("rare heaps keep coming")
	}
	if err == nil {
		r.become(longer)
	}
	return err
}

// highestBitIsWrong reports whether most heaps that have the highest bit are rare, and the mask can still
// change that: all of them must be listed, and none be in the head.
func (r *Run) highestBitIsWrong() bool {
	bit := uint16(r.span() / 2)
	if r.engine.Rares[len(r.engine.Rares)-1].Value < bit || bit < r.seldom || slices.Max(r.head) >= bit {
		return false
	}
	rares, all := 0, 0
	for _, e := range r.listed {
		if e.Value >= bit {
			all++
			if r.space.Mask.IsRare(e) {
				rares++
			}
		}
	}
	// The first few may go either way.
	const clearLead = 6
	return rares >= all-rares+clearLead && uint64(bit) > r.space.Mask.LowestBit()
}

// flipHighestBit swaps rare and common among the heaps that have that bit. No other heap's guess depends on them.
func (r *Run) flipHighestBit() error {
	snapshot := r.Snapshot()
	snapshot.Mask ^= uint16(r.span() / 2)
	// The values that were common have become rare, and their splits had one of these heaps as a side.
	snapshot.Depth = max(snapshot.Depth, snapshot.Length)
	flipped, err := Resume(r.game, r.space.Rule, r.config, r.sizes, snapshot)
	if err == nil {
		r.become(flipped)
	}
	return err
}

func (r *Run) become(other *Run) {
	r.Release()
	*r = *other
}
