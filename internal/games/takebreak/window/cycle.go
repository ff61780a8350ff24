package window

import (
	"bytes"
	"context"
	"hash/maphash"
	"slices"
	"sort"

	"github.com/nimber/nimber/internal/games/takebreak/octal"
	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/primes"
	"github.com/nimber/nimber/internal/limit"
)

// This file finds the cycle. An index holds the hashes of each saved state and of the
// Probe-1 states after it, so a look at every Probe-th state meets the first saved one
// that comes again. That suggests a multiple of the period, which the theorem confirms once the values have
// agreed for long enough. Replays then divide it by its primes, and bisect for the preperiod.

// cycle is the part of a Run that looks for the period.
type cycle struct {
	// States are saved at the multiples of spacing.
	spacing int
	index   index
	hashes  []uint64
	// The state before the heap since has come again so many heaps later, unless again is 0.
	since, again int
	// pattern is the least one, once it is proved.
	pattern impartial.Pattern
}

// An index is an open hash table. The low bits of a hash choose a slot. That holds
// the high bits, and in place of the low ones the number of the saved state plus 1.
type index struct {
	slots []uint64
	seed  maphash.Seed
	// states is how many saved states it holds.
	states int
}

const (
	lowBits = 1<<24 - 1
	// Only so many last codes of a state are hashed. Of saved states that share them the latest
	// counts, which is enough: in the end the states are saved more than a period apart.
	hashedCodes  = 1 << 10
	fewestStates = 8
)

func (r *Run) mostStates() int {
	return min(r.sizes.States, max(r.sizes.StateBytes/max(r.reach(), 1), fewestStates))
}

// probe looks at the states that have come since the heap first, all in one page, and saves the last if it is due.
func (r *Run) probe(page octal.Buffer, first int) error {
	if err := r.updateIndex(); err != nil {
		return err
	}
	firstProbe := first - first%r.sizes.Probe + r.sizes.Probe
	for i, hash := range r.hashStates(page, firstProbe, r.length+1, r.sizes.Probe) {
		at := firstProbe + i*r.sizes.Probe
		if slot := *r.index.find(hash); slot != 0 && r.again == 0 {
			r.compare(r.states[(slot&lowBits)-1], page.Range(at-r.reach(), at), at)
		}
	}
	if r.length%r.spacing == 0 {
		r.states = append(r.states, state{r.length, slices.Clone(page.Range(r.length-r.reach(), r.length))})
	}
	return nil
}

// updateIndex drops every other saved state while there are too many, and indexes the new ones.
func (r *Run) updateIndex() error {
	x := &r.index
	if x.slots == nil {
		slots, err := limit.Allocate[uint64](r.account, uint64(2*r.mostStates()*r.sizes.Probe))
		if err != nil {
			return err
		}
		x.slots, x.seed = slots, maphash.MakeSeed()
	}
	for len(r.states) > r.mostStates() {
		r.spacing *= 2
		r.states = slices.DeleteFunc(r.states, func(saved state) bool { return saved.at%r.spacing != 0 })
		clear(x.slots)
		x.states = 0
	}
	for ; x.states < len(r.states); x.states++ {
		saved := r.states[x.states]
		for _, hash := range r.hashStates(r.probed(saved), saved.at, saved.at+r.sizes.Probe, 1) {
			*x.find(hash) = hash&^lowBits | uint64(x.states+1)
		}
	}
	return nil
}

// probed returns a saved state's codes, and after them those that complete the next Probe-1 states.
func (r *Run) probed(saved state) octal.Buffer {
	end := saved.at + r.sizes.Probe - 1
	b := octal.Buffer{Origin: saved.at - r.reach()}
	b.Codes = slices.Concat(saved.codes, make([]uint8, r.sizes.Probe+octal.Padding))
	r.compute(b, saved.at, end)
	b.Codes = b.Range(b.Origin, end)
	return b
}

// hashStates returns the hashes of the states before some heaps in [from, to), valid until the next call.
// They come all at once, so that the reads of their slots wait for memory together.
func (r *Run) hashStates(b octal.Buffer, from, to, step int) []uint64 {
	length := min(r.reach(), hashedCodes)
	r.hashes = r.hashes[:0]
	for at := from; at < to; at += step {
		r.hashes = append(r.hashes, maphash.Bytes(r.index.seed, b.Range(at-length, at)))
	}
	return r.hashes
}

// find returns the slot that has a hash, or else the empty one where it belongs.
func (x *index) find(hash uint64) *uint64 {
	i := int((hash & lowBits) * uint64(len(x.slots)) / (lowBits + 1))
	for x.slots[i] != 0 && (x.slots[i]^hash)&^lowBits != 0 {
		i = (i + 1) % len(x.slots)
	}
	return &x.slots[i]
}

// compare notes where the state before the heap at lies among those that follow a saved one, if it does.
func (r *Run) compare(saved state, codes []uint8, at int) {
	if offset := bytes.Index(r.probed(saved).Codes, codes); offset >= 0 && saved.at+offset < at {
		r.since, r.again = saved.at+offset, at-saved.at-offset
	}
}

// theoremPeriod returns the least multiple of a period that the theorem takes.
func (r *Run) theoremPeriod(period int) int {
	if period%2 == 1 && (r.space.Mask.CountsParity() || r.depth.Halves) {
		return 2 * period
	}
	return period
}

// agreementEnd returns up to which heap values must agree with later ones, from a heap on, to do so for ever.
func (r *Run) agreementEnd(from int) int {
	taken := r.space.Rule.MostTaken()
	return max(len(r.head), 2*r.depth.Side+taken+1, from+taken+r.depth.Side)
}

// proofLength returns how many verified heaps prove a pattern.
func (r *Run) proofLength(p impartial.Pattern) int {
	return r.agreementEnd(int(p.Preperiod)) + r.theoremPeriod(int(p.Period))
}

func (r *Run) proved() bool { return r.pattern.Period > 0 }

// Proof implements impartial.Window.
func (r *Run) Proof() (pattern impartial.Pattern, length uint64, theorem string, ok bool) {
	return r.pattern, uint64(r.proofLength(r.pattern)), "the window theorem", r.proved()
}

// settleCycle proves the period that a state suggests, or drops it, once there are enough heaps for that.
func (r *Run) settleCycle(ctx context.Context) error {
	period := r.theoremPeriod(r.again)
	if period == 0 || r.length < r.agreementEnd(r.since)+period {
		return nil
	}
	c := r.newComparer(ctx, r.history)
	var pattern impartial.Pattern
	if c.agrees(r.since, r.agreementEnd(r.since), period) {
		period = c.shorten(r.since, period)
		pattern = impartial.Pattern{Period: uint64(period), Preperiod: uint64(c.preperiod(r.since, period))}
	}
	if c.err == nil {
		r.pattern, r.again = pattern, 0
	}
	return c.err
}

// A comparer reads the values at two places.
type comparer struct {
	run       *Run
	history   *history
	ctx       context.Context
	low, high []uint16
	// err is the first error, after which the answers mean nothing.
	err error
}

func (r *Run) newComparer(ctx context.Context, h *history) *comparer {
	return &comparer{run: r, history: h, ctx: ctx, low: slices.Clone(r.decoded), high: slices.Clone(r.decoded)}
}

// differences yields, in ascending order, some of the heaps in [from, end) whose value
// is not that of the heap a period later. The last of them is among those.
func (c *comparer) differences(from, end, period int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for from < end && c.err == nil {
			var low, high []uint16
			low, c.err = c.history.values(c.ctx, from, end, c.low)
			if c.err == nil {
				high, c.err = c.history.values(c.ctx, from+period, from+period+len(low), c.high)
			}
			last := len(high) - 1
			for last >= 0 && low[last] == high[last] {
				last--
			}
			if last >= 0 && !yield(from+last) {
				return
			}
			from += len(high)
		}
	}
}

// agrees reports whether the heaps in [from, end) have the values of those a period later.
func (c *comparer) agrees(from, end, period int) bool {
	for range c.differences(from, end, period) {
		return false
	}
	return true
}

// shorten returns the least period, given one that holds for ever from a heap on.
func (c *comparer) shorten(from, period int) int {
	for _, prime := range primes.Factor(uint64(period)) {
		if shorter := period / int(prime); c.holdsWithin(from, shorter, period) {
			period = shorter
		}
	}
	return period
}

// holdsWithin reports whether a divisor of a period that holds for ever from a heap on does so too.
func (c *comparer) holdsWithin(from, divisor, period int) bool {
	// Either is enough: that it holds through one period, or for as long as the theorem asks.
	byTheorem := c.run.agreementEnd(from) + c.run.theoremPeriod(divisor) - divisor
	return c.agrees(from, min(from+period-divisor, byTheorem), divisor)
}

// preperiod returns the least heap from which a period holds, given one from which it does.
func (c *comparer) preperiod(known, period int) int {
	// It lies between the last saved state from which the period fails and the first from which it holds.
	states, from := c.run.states, 0
	first := sort.Search(len(states), func(i int) bool {
		at := states[i].at
		byTheorem := c.run.agreementEnd(at) + c.run.theoremPeriod(period) - period
		holds := c.agrees(at, min(known, byTheorem), period)
		if holds {
			known = min(known, at)
		}
		return holds
	})
	if first > 0 {
		from = states[first-1].at
	}
	for heap := range c.differences(from, known, period) {
		from = heap + 1
	}
	return from
}
