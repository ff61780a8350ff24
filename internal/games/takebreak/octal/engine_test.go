package octal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/nimber/nimber/internal/kit/simd"
	"github.com/nimber/nimber/internal/kit/testsize"
)

// An endingContext is cancelled once it has been looked at so many times.
type endingContext struct {
	context.Context
	looks atomic.Int64
}

func (c *endingContext) Err() error {
	if c.looks.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// buildFitfully cancels the work at random places, and takes it up again.
func buildFitfully(t *testing.T, b *Builder, random *rand.Rand, length int) []uint64 {
	t.Helper()
	for b.table.Len() < uint64(length) {
		ctx := &endingContext{Context: context.Background()}
		ctx.looks.Store(random.Int64N(1 << random.IntN(11)))
		step := min(uint64(length), b.table.Len()+1+random.Uint64N(uint64(length)))
		if err := b.Extend(ctx, step); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	return valuesOf(b.table)
}

func TestAShrunkEngineSlidesAndMeetsExceptions(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for _, c := range []struct {
		code   string
		length int
	}{{"0.104", 30_000}, {"0.106", 30_000}, {"0.354", 20_000}, {"0.127", 8000}, {"0.16", 8000}, {"grundy", 3000}} {
		if testing.Short() && c.code != "0.104" {
			continue
		}
		rule, slid, excepted := ruleOf(c.code), false, false
		want := build(t, rule, byRares, 1, c.length)
		for level := range simd.Each {
			for _, bounds := range []sparseBounds{
				{longestBatch: 2 * laneCount, longestMargin: 1 << 30},
				{longestBatch: sharedBatch, longestMargin: 500},
				{longestBatch: laneCount, longestMargin: 40},
			} {
				b := newTestBuilder(rule, sparsely, 1+random.IntN(3))
				b.bounds = bounds
				mustEqual(t, fmt.Sprintf("%s, %s, %+v", c.code, level, bounds),
					buildFitfully(t, b, random, c.length), want)
				slid = slid || b.engine.buffer.Origin > b.engine.firstKept(b.plan.length)
				excepted = excepted || b.engine.Exceptions > 0
			}
		}
		if !excepted || !slid && c.length > 10_000 {
			t.Errorf("%s: slid %t, met exceptions %t", c.code, slid, excepted)
		}
	}
}

func TestThreadsChangeNoValue(t *testing.T) {
	lengths := map[string]int{"0.6": 60_000, "0.376": 60_000, "0.14": 200_000}
	for code, length := range testsize.Of(lengths, map[string]int{"0.6": 30_000}) {
		want := build(t, ruleOf(code), sparsely, 1, length)
		b := newTestBuilder(ruleOf(code), sparsely, 3)
		if err := b.Extend(t.Context(), uint64(length)); err != nil {
			t.Fatal(err)
		}
		mustEqual(t, code, valuesOf(b.table), want)
		if b.engine.ahead[0].end.Load() == 0 {
			t.Errorf("%s: nothing was gathered ahead", code)
		}
	}
}

func TestEveryWayGoesOnAfterACancelAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 7))
	rule := ruleOf("0.376")
	want := byDefinition(rule, 6000)
	for forced := range ways {
		mustEqual(t, fmt.Sprint("way ", forced),
			buildFitfully(t, newTestBuilder(rule, forced, 2), random, len(want)), want)
	}
}

// Each way is exact after any start, so a made-up one can bring any mask and any values to the Engine.
func TestEngineAfterMadeUpStarts(t *testing.T) {
	// How many numbers a fitful build draws depends on the threads' timing, so it has its own.
	random, fits := rand.New(rand.NewPCG(10, 11)), rand.New(rand.NewPCG(12, 13))
	var groupsMet [maxGroups + 1]bool
	for round := range testsize.Of(48, 4) {
		rule := ruleOf([]string{"0.6", "grundy", "0.354", "4.36", "0.1474", "0.206"}[random.IntN(6)])
		top := []uint64{60, 120, 190, 255, 256, 320, 380, 440, 500, 508, 509, 512}[round%12]
		m := Mask{Bits: 1 + random.Uint64N(top)}
		if parity, ok := rule.splitParity(); ok && random.IntN(2) == 0 {
			m.byHeap, m.takeParity = 1, parity
		}
		start, rarePercent := make([]uint64, 1500+random.IntN(64)), 1+random.IntN(45)
		for heap := 1; heap < len(start); heap++ {
			isRare := random.IntN(100) < rarePercent
			for start[heap] = random.Uint64N(top + 1); (m.class(start[heap], heap) == rare) != isRare; {
				start[heap] = random.Uint64N(top + 1)
			}
		}
		want := continued(rule, start, len(start)+300)
		for level := range simd.Each {
			b := newTestBuilder(rule, sparsely, 1+fits.IntN(3))
			for _, value := range start {
				if err := b.table.Append(value); err != nil {
					t.Fatal(err)
				}
			}
			mustEqual(t, fmt.Sprintf("round %d, %s", round, level), buildFitfully(t, b, fits, len(want)), want)
			if b.engine != nil {
				groupsMet[b.engine.groups] = true
			}
		}
	}
	if !testing.Short() && (!groupsMet[maxGroups] || !groupsMet[maxGroups/2]) {
		t.Errorf("the Engine ran with these groups only: %v", groupsMet)
	}
}

// Random terms and codes meet what real ones seldom do: NoCode, and codes past the plan, in every plan.
func TestEveryPlanGuessesAsTheRecurrenceIsDefined(t *testing.T) {
	const reach = 3 * aheadDistance
	random, space := rand.New(rand.NewPCG(3, 4)), NewSpace(&Rule{}, Mask{Bits: 1})
	byRounds, seeded := 0, 0
	for range testsize.Of(300, 100) {
		nearest, span := 1+random.IntN(9), 8<<random.IntN(6)
		r := NewRecurrence(space, nil, reach, NewCrew(1+random.IntN(2)))
		r.terms = []term{{offset: int32(-nearest)}}
		for range random.IntN(5*span) >> random.IntN(3) {
			distance := nearest + random.IntN(reach-nearest)>>random.IntN(3)
			r.terms = append(r.terms, term{int32(-distance), random.Uint32N(uint32(span))})
		}
		r.groups = []int{1, 1, 1 + random.IntN(maxGroups), maxGroups}[random.IntN(4)]
		r.beforeHunt.Store(int64(random.IntN(len(r.terms))))
		r.plan()
		end := reach + random.IntN(reach)
		want := Buffer{Codes: make([]uint8, end+Padding)}
		for heap := range reach {
			want.set(heap, []uint8{uint8(random.IntN(span)), NoCode}[random.IntN(20)/19])
		}
		for heap := reach; heap < end; heap++ {
			want.set(heap, r.guessOne(want, heap))
		}
		for level := range simd.Each {
			got := Buffer{Codes: make([]uint8, end+Padding)}
			copy(got.Codes, want.Range(0, reach))
			r.Guess(got, reach, end)
			if !slices.Equal(got.Codes, want.Codes) {
				t.Fatalf("%s guesses wrongly by %d groups and %v", level, r.groups, r.terms)
			}
		}
		if r.isSeeded() {
			seeded++
		} else if r.near.rounds != nil {
			byRounds++
		}
	}
	if byRounds < 5 || seeded < 5 {
		t.Errorf("only %d plans had rounds, and %d seeds", byRounds, seeded)
	}
}

// Officers has enough terms and codes to hunt, where the processor does that at all.
func TestOrderingSparesPartnersAndChangesNoValue(t *testing.T) {
	const ordered, length = 40_000, 60_000
	want := build(t, ruleOf("0.6"), byRares, 1, length)
	b := newTestBuilder(ruleOf("0.6"), sparsely, 2)
	if err := b.Extend(t.Context(), ordered); err != nil {
		t.Fatal(err)
	}
	e := b.engine
	// missing counts the codes that the latest heaps need, and that the first partners do not give them.
	missing := func() (codes int) {
		var sets laneSets
		first := e.Length - laneCount
		gatherGo(&sets, maxGroups, e.buffer.Codes, first-e.buffer.Origin, e.witnesses.partners[:400])
		for lane, guess := range e.buffer.Range(first, e.Length) {
			for code := range e.witnesses.needed[0][guess] {
				if !sets.of(lane)(uint8(code)) {
					codes++
				}
			}
		}
		return codes
	}
	before := missing()
	e.nextOrdering = 0
	e.orderIfDue()
	if after := missing(); 2*after > before {
		t.Errorf("%d codes are missing, and %d before the partners were ordered", after, before)
	}
	if err := b.Extend(t.Context(), length); err != nil {
		t.Fatal(err)
	}
	mustEqual(t, "0.6", valuesOf(b.table), want)
}

// smallDoubts is a verifier as it is defined.
func smallDoubts(w *witnesses, b Buffer, from, to int) (doubts []doubt) {
	for heap := from; heap < to; heap++ {
		var reached [codeCount]bool
		reached[0] = w.values[rare][heap&1][0] == 0 && w.Rule.leavesZero(heap)
		for _, take := range w.Rule.One {
			if other := b.At(heap - take); other != NoCode && !w.Mask.keepsClass(take) {
				reached[other] = true
			}
		}
		for i, side := range w.sides {
			for _, take := range w.Rule.Unequal {
				if other := b.At(heap - take - len(w.sides) + i); side != NoCode && other != NoCode {
					reached[side^other] = true
				}
			}
		}
		for code, value := range w.values[rare][heap&1] {
			if !reached[code] && value < w.Entry(heap, b.At(heap)).Value {
				doubts = append(doubts, doubt{heap, uint8(code)})
			}
		}
	}
	return doubts
}

func TestAVerifierDoubtsJustTheCodesWithoutASmallWitness(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, code := range []string{"0.106", "0.1076", "0.167", "0.6"} {
		b := newTestBuilder(ruleOf(code), sparsely, 1)
		if err := b.Extend(t.Context(), 6000); err != nil {
			t.Fatal(err)
		}
		e, from := b.engine, b.engine.Length
		e.witnesses.lastRare = 0
		for range testsize.Of(10, 2) {
			to := from + 1 + random.IntN(3*stripHeaps)
			e.slide(from, to)
			e.Guess(e.buffer, from, to)
			e.buffer.set(from+random.IntN(to-from), uint8(128+random.IntN(128)))
			want, v := smallDoubts(&e.witnesses, e.buffer, from, to), e.verifiers[0]
			for level := range simd.Each {
				for _, gathers := range []bool{v.planeCount == 0, true} {
					v.forget(from)
					v.gathers = gathers
					if got := v.verify(e.buffer, from, to); len(want) == 0 || !slices.Equal(got, want) {
						t.Fatalf("%s on %s, gathering %t: doubts %v, want %v", code, level, gathers, got, want)
					}
				}
			}
		}
	}
}

// Grundy's game has thousands of heaps worth 256 near heap 47 million, and later rare ones that are worth more.
func TestABurstOfAHighBitStaysListed(t *testing.T) {
	const firstHeap, burst = 47_000_000, 10_000
	for value, want := range map[uint16]uint16{256: 200, 255: 256} {
		e := &Engine{Known: Known{Seldom: 200}}
		for i := range burst {
			e.list(Entry{firstHeap + i, value})
		}
		if e.Seldom != want || !e.needsListedSide(259) {
			t.Errorf("after a burst of %d, the values from %d on are seldom; want %d", value, e.Seldom, want)
		}
	}
}

func TestReachFollowsTheFirstHeaps(t *testing.T) {
	for code, want := range map[string]uint64{"0.104": sparseReach, "0.3303": sparseReach} {
		b := newTestBuilder(ruleOf(code), unplanned, 1)
		before := b.Reach()
		if err := b.Extend(t.Context(), denseReach+1); err != nil {
			t.Fatal(err)
		}
		if before != denseReach || b.Reach() != want {
			t.Errorf("%s reaches %d, and then %d", code, before, b.Reach())
		}
	}
}

// A cancelledStore finds no split, and is cancelled after its first look.
type cancelledStore struct {
	Store
	looks int
}

func (s *cancelledStore) FindSplit(context.Context, int, int, int, uint16) (int, error) {
	s.looks++
	if s.looks > 1 {
		return 0, context.Canceled
	}
	return 0, nil
}

func TestACancelledSearchDoesNotAskForHalves(t *testing.T) {
	space := NewSpace(&Rule{Unequal: []int{0}, Equal: []int{0}}, Mask{Bits: 1})
	for _, frozen := range []bool{false, true} {
		e := &Engine{Recurrence: &Recurrence{Space: space}, store: &cancelledStore{}, Frozen: frozen}
		e.Depth.Side, e.buffer = 2*firstScan, Buffer{Codes: make([]uint8, 8*firstScan)}
		s := search{Engine: e, ctx: t.Context(), heap: 8 * firstScan}
		s.hasWitness()
		if !errors.Is(s.err, context.Canceled) || e.Depth.Halves {
			t.Errorf("frozen %t: %v, with %+v", frozen, s.err, e.Depth)
		}
	}
}
