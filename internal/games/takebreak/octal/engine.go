package octal

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nimber/nimber/internal/limit"
)

// The Engine runs the method of rares.go on a batch of heaps at a time.
//
//  1. Guess. Each heap gets the least common value that no option has (recurrence.go, late.go).
//  2. Verify. A guess is right if each rare value below it has a witness. The other threads look for those,
//     while the next batch is guessed (verifier.go).
//  3. Search. The few heaps that stay in doubt are searched singly, in the end over all splits (search.go).
//  4. Correct. A rare value without a witness is the heap's true value. The heap joins the rare ones, and all
//     later guesses are dropped.
//
// Only verified heaps reach the store, so nothing else is ever printed or saved.

// A Store keeps the heaps that an Engine has verified. Only the thread that called Extend uses it.
type Store interface {
	// Keep adds the codes of the heaps from one on. The entries are those heaps among them that are rare,
	// that the Recurrence does not give, or that Known.Listed has taken in.
	Keep(ctx context.Context, from int, codes []uint8, entries []Entry) error
	// Codes returns those of the heaps from one on: at least one, and at most those
	// below end. They are valid until the next call.
	Codes(ctx context.Context, from, end int) ([]uint8, error)
	// Holds reports whether a heap's code can be had without work.
	Holds(heap int) bool
	// FindSplit returns a smaller side in [from, to) with which a split of the total has the rare value, or 0.
	FindSplit(ctx context.Context, total, from, to int, value uint16) (side int, err error)
}

// Known is what an Engine knows of the heaps so far, beside their codes.
type Known struct {
	// Length is the first heap that has not been verified.
	Length int
	// Span is a power of two above every value so far.
	Span int
	// Rares has all rare heaps. Listed has some heaps of each value, and all of
	// those whose value is at least Seldom. Both are in ascending order.
	Rares, Listed []Entry
	Seldom        uint16
	// Depth says which witnesses have been needed.
	Depth Depth
}

// A Depth bounds the witnesses of some heaps.
type Depth struct {
	// Side bounds the smaller side of a split, and also the rare heaps.
	Side int
	// Halves allows a split into two equal heaps, of any size.
	Halves bool
}

// An Engine computes a game with few rare heaps. It belongs to one goroutine.
type Engine struct {
	Known
	// Frozen keeps Seldom and Depth as they are, so that a claim of them is checked.
	Frozen bool
	// Exceptions counts the heaps at which the Recurrence was wrong for lack of the late terms.
	Exceptions int

	*Recurrence
	store  Store
	buffer Buffer
	// batch is the length of the next batch. It is shorter after a wrong guess, since rare heaps come in clusters.
	batch, longestBatch int
	late                lateTerms
	// listedOf counts the heaps of each value in Listed.
	listedOf  [2 * codeCount]int
	witnesses witnesses
	verifiers []*verifier
	// These are the lengths at which the plans are made anew, and the partners ordered.
	nextTuning, nextOrdering int
}

const (
	// A batch is cut by batchCut after a wrong guess. From sharedBatch on, it is worth waking other threads for.
	batchCut    = 8
	sharedBatch = 1 << 10
	// batchWork bounds the terms times the heaps of a batch, so that a cancel is soon seen.
	batchWork = 1 << 27
	// bufferBatches is the room of the buffer beside the margin. Three batches are in use at a time.
	bufferBatches = 8
	// longestPlan is the most heaps for which a plan or an order is kept.
	longestPlan = 1 << 26
	// A value is no longer seldom once mostListed heaps have it, or enough to sample and more than one in seldomShare.
	mostListed, seldomShare = 2048, 1 << 14
	// While all heaps with a high bit are listed, a rare heap with that bit needs no look at every split, for which a
	// window computes all heaps again. So such values may come more often, as they do in the bursts of Grundy's game.
	mostHighListed, highShare = 1 << 16, 1 << 11
)

// Start has the Engine go on from the heaps that the store has. It keeps only the room of any earlier
// work. A batch is at most longestBatch long, a multiple of 64.
func (e *Engine) Start(
	ctx context.Context,
	r *Recurrence,
	store Store,
	known Known,
	longestBatch int,
	account *limit.Account,
) error {
	known.Rares, known.Listed = append(e.Rares[:0], known.Rares...), append(e.Listed[:0], known.Listed...)
	*e = Engine{
		Known: known, Recurrence: r, store: store, batch: laneCount, longestBatch: longestBatch,
		buffer: e.buffer, witnesses: e.witnesses, verifiers: e.verifiers,
		nextOrdering: max(firstOrdered, known.Length+min(known.Length/2, settledHeaps)),
	}
	e.witnesses.areOrdered = false
	for _, entry := range e.Listed {
		e.listedOf[entry.Value]++
	}
	for _, entry := range Between(e.Rares, r.firstLate(), e.Length) {
		e.late.add(e.Space, entry)
	}
	size := r.margin + r.margin/4 + bufferBatches*longestBatch + 4*Padding + learnedHeaps
	witnessBytes := r.crew.threads()*verifierBytes(r.margin) + min(r.margin, mostSides)
	if err := account.Take(uint64(size + witnessBytes + orderBytes)); err != nil {
		return err
	}
	e.buffer = Buffer{e.firstKept(e.Length), slices.Grow(e.buffer.Codes[:0], size)[:size]}
	first := max(e.Length-r.margin, 1)
	for heap := e.buffer.Origin; heap < first; heap++ {
		e.buffer.set(heap, NoCode)
	}
	return readCodes(ctx, store, first, e.buffer.Range(first, e.Length))
}

// readCodes fills out with the codes of the heaps from one on.
func readCodes(ctx context.Context, store Store, from int, out []uint8) error {
	for done := 0; done < len(out); {
		codes, err := store.Codes(ctx, from+done, from+len(out))
		if err != nil {
			return err
		}
		done += copy(out[done:], codes)
	}
	return nil
}

// firstKept returns where the buffer must begin for the sake of a heap: at a multiple of 64.
func (e *Engine) firstKept(heap int) int {
	return (heap - e.margin - learnedHeaps - laneCount) &^ (laneCount - 1)
}

// valueLimit is above every value that the Engine can take.
func (e *Engine) valueLimit() uint16 { return uint16(min(e.Span, e.Mask.CodedValues())) }

// ErrOutgrown says that the next heap's value is at least the Span, or has no code.
var ErrOutgrown = errors.New("the next value is too large")

// Extend verifies heaps until Length reaches the given one, or a late rare heap has been found. It passes visit,
// if that is not nil, the new codes in order, on any thread. After an error the Engine must be started anew.
func (e *Engine) Extend(ctx context.Context, length int, visit func(from int, codes []uint8)) error {
	visited := e.Length
	catchUp := func() {
		if visit != nil && visited < e.Length {
			visit(visited, e.buffer.Range(visited, e.Length))
		}
		visited = e.Length
	}
	defer catchUp()
	// The heaps from Length up to guessed await their check.
	guessed, lateBefore := e.Length, len(e.late.terms)
	for e.Length < length && len(e.late.terms) == lateBefore {
		if err := e.tuneIfDue(ctx); err != nil {
			return err
		}
		e.orderIfDue()
		next := e.batchEnd(guessed, length)
		e.slide(visited, next)
		doubts, err := e.verifyAndGuess(ctx, guessed, next, catchUp)
		if err != nil {
			return err
		}
		allRight, err := e.accept(ctx, guessed, doubts)
		if err != nil {
			return err
		}
		guessed = next
		if !allRight {
			guessed = e.Length
		}
	}
	return nil
}

// isPipelined reports whether to guess one batch while the one before is verified.
// Where rare heaps come often, batches are short, and that guess is mostly wasted.
func (e *Engine) isPipelined() bool { return e.crew.threads() > 1 && e.batch >= sharedBatch }

// batchEnd returns the end of the heaps to guess next.
func (e *Engine) batchEnd(guessed, length int) int {
	if !e.isPipelined() && e.Length < guessed {
		return guessed
	}
	return min(roundUp(guessed+e.batch-laneCount/2, laneCount), length)
}

// slide makes room for the codes up to end, and keeps the margin before the heap first.
func (e *Engine) slide(first, end int) {
	if b := e.buffer; end+Padding > b.Origin+len(b.Codes) {
		e.buffer.Origin = e.firstKept(first)
		copy(b.Codes, b.Range(e.buffer.Origin, b.Origin+len(b.Codes)))
	}
}

// verifyAndGuess verifies the heaps from Length up to guessed, and guesses those from there up to next.
// One of the threads also does the chore.
func (e *Engine) verifyAndGuess(ctx context.Context, guessed, next int, chore func()) ([]doubt, error) {
	const sharesPerThread = 8
	first := e.Length
	share := min(roundUp((guessed-first)/(sharesPerThread*e.crew.threads())+1, stripHeaps), tileHeaps)
	if !e.isPipelined() {
		share = tileHeaps
	}
	doubts := make([][]doubt, roundUp(guessed-first, share)/share)
	verifying := newJob(1+len(doubts), func(thread, task int) {
		if task == 0 {
			chore()
		} else if from := first + (task-1)*share; ctx.Err() == nil {
			doubts[task-1] = e.verifiers[thread].verify(e.buffer, from, min(from+share, guessed))
		}
	})
	if e.isPipelined() {
		e.crew.post(background, verifying)
	}
	err := e.guess(ctx, guessed, next)
	verifying.finish()
	return slices.Concat(doubts...), cmp.Or(err, context.Cause(ctx))
}

// accept settles the doubts, and keeps the heaps below end as far as the first wrong guess, which it corrects.
// The doubts ascend by heap and then by code, so the first value that a heap misses is its true value.
func (e *Engine) accept(ctx context.Context, end int, doubts []doubt) (allRight bool, err error) {
	if e.Length == end {
		return true, nil
	}
	for _, d := range doubts {
		if err := e.keep(ctx, d.heap); err != nil {
			return false, err
		}
		option := Entry{d.heap, e.values[rare][d.heap&1][d.code]}
		missing, err := e.isMissing(ctx, option)
		if err != nil {
			return false, err
		}
		if missing {
			e.batch = max(e.batch/batchCut/laneCount, 1) * laneCount
			return false, e.keepRare(ctx, option)
		}
	}
	affordable := roundUp(batchWork/(len(e.terms)+1)+1, laneCount)
	e.batch = min(2*e.batch, e.longestBatch, affordable)
	return true, e.keep(ctx, end)
}

// keep hands the store the guesses below end, which are right. It stops with ErrOutgrown at one that is too large.
func (e *Engine) keep(ctx context.Context, end int) error {
	var entries []Entry
	var outgrown error
	for heap := range e.AtLeast(e.buffer.Range(e.Length, end), e.Length, min(e.Seldom, e.valueLimit())) {
		entry := e.Entry(heap, e.buffer.At(heap))
		if entry.Value >= e.valueLimit() {
			end, outgrown = heap, ErrOutgrown
			break
		}
		if e.list(entry) {
			entries = append(entries, entry)
		}
	}
	if exceptions := e.late.takeExceptions(end); len(exceptions) > 0 {
		e.Exceptions += len(exceptions)
		entries = merge(entries, exceptions)
	}
	if err := e.store.Keep(ctx, e.Length, e.buffer.Range(e.Length, end), entries); err != nil {
		return err
	}
	e.Length = end
	return outgrown
}

// merge returns the entries of two lists in ascending order, each once.
func merge(a, b []Entry) []Entry {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(x, y Entry) int { return cmp.Compare(x.Heap, y.Heap) })
	return slices.Compact(all)
}

// list adds the latest heap to Listed if its value is seldom, and reports whether it is.
func (e *Engine) list(entry Entry) bool {
	if entry.Value < e.Seldom {
		return false
	}
	e.Listed = append(e.Listed, entry)
	e.listedOf[entry.Value]++
	count, most, share := e.listedOf[entry.Value], mostListed, seldomShare
	if e.needsListedSide(entry.Value) {
		most, share = mostHighListed, highShare
	}
	isFrequent := count >= maxSamples && count > entry.Heap/share
	if (isFrequent || count >= most) && !e.Frozen {
		e.Seldom = entry.Value + 1
	}
	return true
}

// keepRare hands the store the next heap, which is rare, and drops all later guesses.
func (e *Engine) keepRare(ctx context.Context, entry Entry) error {
	e.buffer.set(entry.Heap, NoCode)
	e.Depth.Side = max(e.Depth.Side, entry.Heap)
	if err := e.store.Keep(ctx, entry.Heap, e.buffer.Range(entry.Heap, entry.Heap+1), []Entry{entry}); err != nil {
		return err
	}
	e.Length++
	e.Rares = append(e.Rares, entry)
	e.witnesses.lastRare = entry.Heap
	e.list(entry)
	if entry.Heap < e.firstLate() {
		e.add(entry)
	} else {
		e.late.add(e.Space, entry)
	}
	e.late.exceptions = nil
	for _, v := range e.verifiers {
		v.forget(entry.Heap)
	}
	return nil
}

// tuneIfDue fits the plans to the latest codes, each time that the heaps have grown by a quarter.
func (e *Engine) tuneIfDue(ctx context.Context) error {
	const countedHeaps = 1 << 15
	if e.Length < e.nextTuning {
		return nil
	}
	e.nextTuning = e.Length + min(e.Length/4, longestPlan)
	latest := e.buffer.Range(e.Length-min(e.margin, e.Length/2, countedHeaps), e.Length)
	e.Tune(latest)
	if err := e.witnesses.choose(ctx, e, latest); err != nil {
		return err
	}
	for len(e.verifiers) < e.crew.threads() {
		e.verifiers = append(e.verifiers, &verifier{witnesses: &e.witnesses})
	}
	for _, v := range e.verifiers {
		v.reset()
	}
	return nil
}
