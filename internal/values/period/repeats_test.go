package period

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/table"
	"github.com/nimber/nimber/internal/limit"
)

func tableOf(t testing.TB, values []uint64) *table.Table {
	t.Helper()
	filled := table.New(limit.NewMemory(0))
	for _, value := range values {
		if err := filled.Append(value); err != nil {
			t.Fatal(err)
		}
	}
	return filled
}

// plainPattern follows one period back from the end.
func plainPattern(values []uint64, period int, rising bool) (pattern impartial.Pattern, holds int, falls bool) {
	n := len(values) - period
	saltus := int64(0)
	if rising {
		saltus = int64(values[n-1+period] - values[n-1])
	}
	for ; n > 0 && int64(values[n-1+period]-values[n-1]) == saltus; n-- {
		holds++
	}
	return impartial.Pattern{Period: uint64(period), Preperiod: uint64(n), Saltus: uint64(saltus)}, holds, saltus < 0
}

func plainRepeats(values []uint64, rising bool) (patterns []impartial.Pattern) {
	best := 0
	if rising {
		best = 1 // one heap has any pattern
	}
	for period := 1; period < len(values); period++ {
		if pattern, holds, falls := plainPattern(values, period, rising); holds > best {
			if best = holds; !falls {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

func plainObserve(values []uint64) (impartial.Pattern, bool) {
	for period := 1; period < len(values); period++ {
		if pattern, holds, falls := plainPattern(
			values,
			period,
			true,
		); !falls && int(pattern.Preperiod) <= len(values)/2 &&
			holds >= 2*period {
			return pattern, true
		}
	}
	return impartial.Pattern{}, false
}

func checkAgainstPlainSearch(t *testing.T, values []uint64, length int) {
	t.Helper()
	filled, values := tableOf(t, values), values[:length]
	for _, rising := range []bool{false, true} {
		for _, brief := range []uint64{0, 2, uint64(length) / 8} {
			var got []impartial.Pattern
			for pattern, err := range Repeats(t.Context(), filled, uint64(length), rising, brief) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, pattern)
			}
			isBrief := func(p impartial.Pattern) bool { return uint64(length)-p.Preperiod-p.Period <= brief && brief > 0 }
			got, want := slices.DeleteFunc(got, isBrief), slices.DeleteFunc(plainRepeats(values, rising), isBrief)
			if !slices.Equal(got, want) {
				t.Fatalf("repeats of %v, rising %t, brief %d: %v; want %v", values, rising, brief, got, want)
			}
		}
	}
	got, found, err := Observe(t.Context(), filled, uint64(length))
	if want, exists := plainObserve(values); got != want || found != exists || err != nil {
		t.Fatalf("observed in %v: %v, %t, %v; want %v, %t", values, got, found, err, want, exists)
	}
}

func TestEveryShortBinaryTable(t *testing.T) {
	for code := uint64(1); code < 1<<13; code++ {
		var values []uint64
		for rest := code; rest > 1; rest /= 2 {
			values = append(values, rest%2)
		}
		checkAgainstPlainSearch(t, values, len(values))
	}
}

// nested returns repeats of repeats, with a few flaws: what a skip is likeliest to get wrong.
func nested(r *rand.Rand, length int) []uint64 {
	values := []uint64{r.Uint64N(3)}
	for len(values) < length {
		values = slices.Concat(values[r.IntN(len(values)):], slices.Repeat(values, 1+r.IntN(7)))
		if r.IntN(3) > 0 {
			values[r.IntN(len(values))] = r.Uint64N(3)
		}
	}
	return values[len(values)-length:]
}

func TestNestedRepeatsInEveryWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for i := range 1500 {
		length := 10 + r.IntN(300)
		if i%50 == 0 {
			length = 4000
		}
		values, scale, slope := nested(r, length), []uint64{1, 127, 256, 1 << 20, 1 << 40}[r.IntN(5)], r.Uint64N(4)/3
		for n := range values {
			values[n] = values[n]*scale + slope*uint64(n)
		}
		checkAgainstPlainSearch(t, values, length-r.IntN(5))
	}
}

func TestStepsDoNotWrap(t *testing.T) {
	for _, quarter := range []uint64{1 << 6, 1 << 62} {
		values := slices.Repeat([]uint64{0, quarter, 2 * quarter, 3 * quarter}, 5)
		if got, _, _ := Observe(t.Context(), tableOf(t, values), 20); got != (impartial.Pattern{Period: 4}) {
			t.Errorf("observed %v in %v", got, values)
		}
	}
}

// countingTail has no filter, and counts the items compared.
type countingTail struct {
	tail
	compared int
}

func (c *countingTail) skip(shift, _ int) int { return shift }

func (c *countingTail) match(near, far int) int {
	items := c.tail.match(near, far)
	c.compared += items + 1
	return items
}

func TestSearchIsLinear(t *testing.T) {
	const length = 1 << 16
	r := rand.New(rand.NewPCG(1, 2))
	fibonacci, shorter := []uint64{0, 1}, []uint64{0}
	for len(fibonacci) < length {
		fibonacci, shorter = slices.Concat(fibonacci, shorter), fibonacci
	}
	spike, shrinkingRuns := make([]uint64, length), make([]uint64, length)
	spike[length*3/4] = 1
	for n, run := length-1, 1; n >= 0; n, run = n-run, run+1 {
		shrinkingRuns[n] = 1
	}
	for i, values := range [][]uint64{fibonacci[:length], spike, shrinkingRuns, nested(r, length), nested(r, length), nested(r, length)} {
		counting := &countingTail{tail: newTail(tableOf(t, values), length, false)}
		for _, err := range records(t.Context(), counting, length, 0) {
			if err != nil {
				t.Fatal(err)
			}
		}
		if counting.compared > 8*length {
			t.Errorf("table %d: %d comparisons for %d values", i, counting.compared, length)
		}
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Observe(ctx, tableOf(t, make([]uint64, 9)), 9); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRepeats(b *testing.B) {
	const length = 1 << 24
	r := rand.New(rand.NewPCG(1, 2))
	chaotic, flawed := make([]uint64, length), make([]uint64, length)
	for n := range chaotic {
		chaotic[n], flawed[n] = r.Uint64N(16), uint64(n%4)
		if r.IntN(1000) == 0 {
			flawed[n] = 9
		}
	}
	for name, values := range map[string][]uint64{"chaotic": chaotic, "flawed": flawed, "periodic": slices.Repeat(chaotic[:length/4], 4)} {
		filled := tableOf(b, values)
		for kind, rising := range map[string]bool{"values": false, "steps": true} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				b.SetBytes(length)
				for b.Loop() {
					for _, err := range Repeats(b.Context(), filled, length, rising, 0) {
						if err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
