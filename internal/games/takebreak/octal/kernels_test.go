package octal

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimber/nimber/internal/kit/simd"
	"github.com/nimber/nimber/internal/kit/table"
)

func TestPairKernelsAgainstTwins(t *testing.T) {
	for _, span := range []int{2, 64, 256} {
		checkPairKernels[uint8](t, span)
	}
	for _, span := range []int{512, 1024, 2048, 4096, 1 << 16} {
		checkPairKernels[uint16](t, span)
	}
}

func checkPairKernels[T table.Cell](t *testing.T, span int) {
	random := rand.New(rand.NewPCG(uint64(span), 1))
	g := make([]T, 3000)
	for i := range g {
		g[i] = T(random.IntN(span))
	}
	for range 100 {
		total := 3 + random.IntN(len(g)-3)
		to := smallerSidesEnd(total)
		from := 1 + random.IntN(to)/2
		low, high := g[from:to], g[total-to+1:total-from+1]
		var k marks
		k.resize(span, nil)
		usual := max(span>>random.IntN(10), 1)
		for range min(span, 3000) {
			k.seen[random.IntN(span)] = marked
		}
		before, want, value := slices.Clone(k.seen), slices.Clone(k.seen), T(random.IntN(span))
		sweepGo(want, low, high)
		for level := range simd.Each {
			copy(k.seen, before)
			k.mirror = newMirror(len(g), span, usual)
			reflect(k.mirror, g)
			for window := 0; window < span; window += k.window() {
				sweep(&k, g, window, total, from, to)
			}
			if !slices.Equal(k.seen, want) {
				t.Fatalf("%s: sweep of %d from %d, span %d", level, total, from, span)
			}
			if Find(low, high, value) != findGo(low, high, value) {
				t.Fatalf("%s: find of %d in %d from %d, span %d", level, value, total, from, span)
			}
		}
	}
}

func TestMarkAndFirstMatchOnEveryLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for range 300 {
		length, xor := random.IntN(stripHeaps+1)>>random.IntN(4), uint8(random.IntN(codeCount))
		least := [2]uint8{uint8(random.IntN(codeCount)), uint8(random.IntN(codeCount))}
		a, b := make([]uint8, length), make([]uint8, length)
		var wantMarks []int
		wantMatch := -1
		for i := range length {
			a[i], b[i] = uint8(min(random.IntN(400), NoCode)), uint8(min(random.IntN(400), NoCode))
			if a[i] >= least[i%2] {
				wantMarks = append(wantMarks, i)
			}
			if wantMatch < 0 && a[i]^b[i] == xor && max(a[i], b[i]) < NoCode {
				wantMatch = i
			}
		}
		for level := range simd.Each {
			var marks strip
			if some := marks.mark(
				a,
				least,
			); !slices.Equal(slices.Collect(marks.all), wantMarks) ||
				some != (wantMarks != nil) {
				t.Fatalf("%s: wrong marks of %d codes from %v on", level, length, least)
			}
			if got := firstMatch(a, b, xor); got != wantMatch {
				t.Fatalf("%s: the first match is at %d, want %d", level, got, wantMatch)
			}
		}
	}
}

func TestHuntOnEveryLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	codes := make([]uint8, 1000)
	for i := range codes {
		codes[i] = uint8(min(random.IntN(400), NoCode))
	}
	for round := range 4 * maxGroups {
		groups := 1 + round%maxGroups
		gathered := fewestBeforeHunt + random.IntN(150*groups)>>random.IntN(4)
		partners := make([]partner, gathered+2+random.IntN(400))
		for i := range partners {
			partners[i] = partnerOf(term{-1 - random.Int32N(900), random.Uint32N(codeCount)})
		}
		var all laneSets
		var want, got shortlist
		gatherGo(&all, groups, codes, 900, partners)
		huntGo(&want, groups, codes, 900, partners, gathered)
		for lane := range laneCount {
			var listed, missing []uint8
			for place := range want {
				listed = append(listed, want[place][lane])
			}
			listed = slices.DeleteFunc(listed, func(code uint8) bool { return code == NoCode })
			for code := range uint8(min(groups*groupCodes, NoCode)) {
				missing = append(missing, code)
			}
			missing = slices.DeleteFunc(missing, all.of(lane))
			if !slices.Equal(listed, missing[:min(len(listed), len(missing))]) {
				t.Fatalf("%d groups: lane %d lists %v, and lacks %v", groups, lane, listed, missing)
			}
		}
		for level := range simd.Each {
			if hunt(&got, groups, codes, 900, partners, gathered); got != want {
				t.Fatalf("%s, %d groups: the list is %v, want %v", level, groups, got, want)
			}
		}
	}
}

func TestGatherOnEveryLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	codes := make([]uint8, 1000)
	for i := range codes {
		codes[i] = uint8(min(random.IntN(280), NoCode))
	}
	for round := range 2 * maxGroups {
		groups := 1 + round%maxGroups
		partners := make([]partner, 1+random.IntN(200))
		if round < maxGroups {
			partners = make([]partner, 1+round%5)
		}
		for i := range partners {
			partners[i] = partnerOf(term{-1 - random.Int32N(900), random.Uint32N(codeCount)})
		}
		var want, got laneSets
		for _, p := range partners {
			for lane, code := range codes[900+p.offset:][:laneCount] {
				if code != NoCode {
					code ^= uint8(p.xor)
					want[code/64][lane] |= 1 << (code % 64)
				}
			}
		}
		for level := range simd.Each {
			gather(&got, groups, codes, 900, partners)
			for code := range groups * groupCodes {
				for lane := range laneCount {
					if (got[code/64][lane]^want[code/64][lane])>>(code%64)&1 != 0 {
						t.Fatalf("%s, %d groups: code %d of lane %d", level, groups, code, lane)
					}
				}
			}
		}
	}
}
