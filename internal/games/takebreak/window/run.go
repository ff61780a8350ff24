package window

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/nimber/nimber/internal/games/takebreak/octal"
	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/limit"
)

// This file has the run: it lets the Engine work in steps, and keeps what that verifies.

// Sizes are the lengths that a Run works with. No value depends on them.
type Sizes struct {
	// Head is the first length of the head, and MostHead the last.
	Head, MostHead int
	// Batch is the longest of the Engine, a multiple of 64.
	Batch int
	// Page is the least length of a page, a power of two. The pages at hand take up to PageBytes.
	Page, PageBytes int
	// Spacing is the least distance of saved states, a power of two. Up to States are
	// kept, in about StateBytes, unless they are so long that fewestStates take more.
	Spacing, States, StateBytes int
	// Probe is the distance of the states that are compared with the saved ones: a power of two, and at most Page.
	Probe int
}

// Usual are the sizes for all but tests.
var Usual = Sizes{
	Head:       impartial.UsualHead,
	MostHead:   limit.WindowHead,
	Batch:      octal.UsualBatch,
	Page:       1 << 18,
	PageBytes:  12 << 20,
	Spacing:    1 << 22,
	States:     1 << 8,
	StateBytes: 1 << 21,
	Probe:      1 << 11,
}

// A Run is an impartial.Window.
type Run struct {
	game    impartial.Game
	config  impartial.Config
	account *limit.Account
	*history
	cycle
	// peak is the first heap with the largest value.
	peak octal.Entry
	// headListed has the heaps of the head that an Engine lists.
	headListed []octal.Entry
	// seldom and depth are those of octal.Known.
	seldom uint16
	depth  octal.Depth
	// engine is nil until it is needed, and after an error. It began at the heap engineStart.
	engine        *octal.Engine
	engineStart   int
	engineAccount limit.Account
	// These are room for the values that are read or visited.
	decoded      []uint16
	decodedBytes []uint8
}

// longestRun keeps sums of heaps from wrapping.
const longestRun = math.MaxInt / 4

// newRun returns a run that has got to the end of its head, of which it is given the survey.
func newRun(
	game impartial.Game,
	config impartial.Config,
	sizes Sizes,
	space *octal.Space,
	head []uint16,
	known octal.Known,
) (*Run, error) {
	config = config.WithDefaults()
	name := "the window of " + game.String()
	largest := slices.Max(head)
	threads := affordableThreads(config)
	r := &Run{
		game:          game,
		config:        config,
		account:       new(config.Memory.Account(name)),
		history:       newHistory(&record{head: head, length: len(head)}, space, known.Rares, sizes, threads),
		peak:          octal.Entry{Heap: slices.Index(head, largest), Value: largest},
		headListed:    known.Listed,
		seldom:        known.Seldom,
		depth:         octal.Depth{Side: depthOf(space.Rule, head)},
		engineAccount: config.Memory.Account(name),
	}
	r.depth.Side = max(r.depth.Side, r.lastRare())
	r.spacing = max(sizes.Spacing, r.pageHeaps)
	const valueBytes, entryBytes = 2, 16
	headBytes := valueBytes*len(head) + entryBytes*len(known.Listed)
	err := r.account.Take(uint64(headBytes + valueBytes*2*sizes.Batch + (r.mostStates()+1)*r.reach()))
	if err == nil {
		err = r.reserve(r.account)
	}
	if err != nil {
		r.Release()
		return nil, err
	}
	r.decoded, r.decodedBytes = make([]uint16, sizes.Batch), make([]uint8, sizes.Batch)
	return r, nil
}

// affordableThreads leaves most of the memory to the rest of a run, however many cores there are.
func affordableThreads(config impartial.Config) int {
	const threadBytes, threadsShare = 1 << 20, 4
	affordable := config.Memory.Free() / threadsShare / threadBytes
	return max(int(min(affordable, uint64(config.Threads))), 1)
}

// Release implements impartial.Window.
func (r *Run) Release() {
	r.dropEngine()
	r.account.Release()
}

func (r *Run) dropEngine() {
	r.engine = nil
	r.engineAccount.Release()
}

// Len implements impartial.Window.
func (r *Run) Len() uint64 { return uint64(r.length) }

// IsQuick implements impartial.Window. It goes by the first values, so that
// a run which has met a large one later does not refuse what a new run answers.
func (r *Run) IsQuick() bool {
	const quickWork = 1 << 18 // of a guess: terms times values
	first := r.head[:min(len(r.head), r.sizes.Head)]
	span := 1 << bits.Len16(slices.Max(first))
	return r.recurrence.Terms()*span <= quickWork
}

// Read implements impartial.Window.
func (r *Run) Read(ctx context.Context, from, end uint64) ([]uint16, error) {
	return r.values(ctx, int(from), int(end), r.decoded)
}

// Extend implements impartial.Window.
func (r *Run) Extend(ctx context.Context, length uint64, visit impartial.Visitor) error {
	// A new head may move Len either way, so next is the first heap that has not been visited.
	next := r.length
	visitCodes := func(from int, codes []uint8) {
		if visit != nil && from+len(codes) > next {
			r.show(visit, next, codes[next-from:])
			next = from + len(codes)
		}
	}
	for {
		switch {
		case visit != nil && next < r.length:
			values, err := r.values(ctx, next, r.length, r.decoded)
			if err != nil {
				return err
			}
			visit.VisitShorts(uint64(next), values)
			next += len(values)
		case r.Len() >= length || r.proved():
			return nil
		case r.length >= longestRun:
			return r.stopped("this processor cannot count further")
		default:
			if err := r.step(ctx, int(min(length, longestRun)), visitCodes); err != nil {
				return err
			}
		}
	}
}

// show passes a visitor the values of some codes, the first being that of the heap from.
func (r *Run) show(visit impartial.Visitor, from int, codes []uint8) {
	for piece := range slices.Chunk(codes, len(r.decoded)) {
		if r.peak.Value <= math.MaxUint8 {
			octal.Decode(r.space, r.decodedBytes, piece, from, r.listed)
			visit.VisitBytes(uint64(from), r.decodedBytes[:len(piece)])
		} else {
			octal.Decode(r.space, r.decoded, piece, from, r.listed)
			visit.VisitShorts(uint64(from), r.decoded[:len(piece)])
		}
		from += len(piece)
	}
}

// step lets the Engine go some way towards end, and then looks at what it has met.
func (r *Run) step(ctx context.Context, end int, visit func(from int, codes []uint8)) error {
	if r.engine == nil {
		engine, err := r.newEngine(ctx, r.history, r, r.length, &r.engineAccount)
		if err != nil {
			r.dropEngine()
			return err
		}
		r.engine, r.engineStart = engine, r.length
	}
	if err := r.checkLimits(); err != nil {
		return err
	}
	const stepsInRun, stepsInSpacing = 64, 4
	end = min(end, r.length+max(r.length/stepsInRun, r.sizes.Spacing/stepsInSpacing))
	err := r.engine.Extend(ctx, end, visit)
	r.seldom, r.depth = r.engine.Seldom, r.engine.Depth
	if err != nil {
		r.dropEngine()
	}
	switch {
	case errors.Is(err, octal.ErrOutgrown):
		return r.outgrow(ctx)
	case err != nil:
		return err
	}
	if err := r.settleCycle(ctx); err != nil || r.proved() {
		return err
	}
	return r.adapt(ctx)
}

// newEngine returns an Engine that goes on from a heap, and guesses by the history's recurrence.
func (r *Run) newEngine(
	ctx context.Context,
	h *history,
	store octal.Store,
	from int,
	account *limit.Account,
) (*octal.Engine, error) {
	listed := octal.Between(r.listed, 0, from)
	known := octal.Known{
		Length: from, Span: r.span(), Seldom: r.seldom, Depth: r.depth,
		Rares:  slices.Concat(r.headRares, r.raresAmong(listed)),
		Listed: slices.Concat(r.headListed, listed),
	}
	engine := new(octal.Engine)
	return engine, engine.Start(ctx, h.recurrence, store, known, r.sizes.Batch, account)
}

func (r *Run) raresAmong(entries []octal.Entry) (rares []octal.Entry) {
	for _, e := range entries {
		if r.space.Mask.IsRare(e) {
			rares = append(rares, e)
		}
	}
	return rares
}

func (r *Run) lastRare() int {
	for _, entries := range [][]octal.Entry{r.listed, r.headRares} {
		for _, e := range slices.Backward(entries) {
			if r.space.Mask.IsRare(e) {
				return e.Heap
			}
		}
	}
	return 0
}

// Keep implements octal.Store.
func (r *Run) Keep(ctx context.Context, from int, codes []uint8, entries []octal.Entry) error {
	for end := from + len(codes); r.length < end; {
		page, err := r.page(ctx, r.length)
		if err != nil {
			return err
		}
		first, next := r.length, min(end, r.length-r.length%r.pageHeaps+r.pageHeaps)
		if err := r.list(octal.Between(entries, first, next)); err != nil {
			return err
		}
		copy(page.Range(first, next), codes[first-from:])
		r.length = next
		if err := r.probe(page, first); err != nil {
			return err
		}
	}
	return nil
}

// list adds later entries to the record. A new peak is always among them, since its value is seldom.
func (r *Run) list(entries []octal.Entry) error {
	if err := limit.Grow(r.account, &r.listed, len(entries)); err != nil {
		return err
	}
	r.listed = append(r.listed, entries...)
	for _, e := range entries {
		if e.Value > r.peak.Value {
			r.peak = e
		}
	}
	return nil
}

// stopped returns the refusal of the next heap.
func (r *Run) stopped(why string, args ...any) error {
	refusal := limit.Past(
		r.Len()-1,
		"a window cannot follow %s to heap %d: %s",
		r.game,
		r.length,
		fmt.Sprintf(why, args...),
	)
	return refusal.Try(fmt.Sprintf("use a smaller number than %d", r.length))
}

// LastSide returns a bound on the smaller side of the splits that give a value to a heap, which the run reaches.
func (r *Run) LastSide(heap, value uint64) uint64 {
	// Only the heap's parity counts.
	option := octal.Entry{Heap: int(heap % 2), Value: uint16(value)}
	if heap >= uint64(len(r.head)) && value < uint64(r.span()) && !r.space.Mask.IsRare(option) {
		return uint64(r.lastRare())
	}
	return heap
}
