package survey

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nimber/nimber/internal/limit"
)

func expanded(t testing.TB, patterns ...string) []string {
	t.Helper()
	games, err := Expand(patterns)
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestExpand(t *testing.T) {
	got := strings.Join(expanded(t, " 0.30 ", "0.#0", "Kayles", "rule#1.star"), " ")
	if want := "0.30 0.00 0.10 0.20 0.40 0.50 0.60 0.70 Kayles rule#1.star"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if games := expanded(t, "0.###", "4.###"); len(games) != 1024 || !slices.IsSorted(games) {
		t.Errorf("two families have %d games, or are out of order", len(games))
	}
	for _, bad := range []string{"kaylez", "", "##", "A.STAR", "a\x1bb.star", "\xff.star"} {
		if _, err := Expand([]string{"0.7", bad}); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
	for _, digits := range []int{8, 22, 400} {
		if _, err := Expand([]string{"0." + strings.Repeat("#", digits)}); !errors.Is(err, limit.ErrOutOfReach) {
			t.Errorf("%d digits: %v", digits, err)
		}
	}
}

func TestReadPatterns(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff# mine\r\n0.#\r\n\r\n#old\n#.7 # any\rdawsons kayles": "0.#|#.7|dawsons kayles",
		"\xff\xfe0\x00.\x007\x00\n\x00":                              "0.7",
	} {
		if got, err := ReadPatterns(strings.NewReader(text)); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	if _, err := ReadPatterns(strings.NewReader("0.7\n\nkaylez\n")); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
		t.Errorf("a bad line gives %v", err)
	}
}

func TestShardsShareOutEveryGame(t *testing.T) {
	games := expanded(t, "0.###")
	backward := slices.Clone(games)
	slices.Reverse(backward)
	for _, count := range []uint64{1, 3, 8} {
		var all []string
		for index := range count {
			share := Shard{index, count}.Deal(games)
			if !slices.Equal(share, Shard{index, count}.Deal(backward)) || len(share)-len(games)/int(count) > 1 {
				t.Errorf("shard %d/%d is too large, or depends on the order", index, count)
			}
			// Dealt in order, each of 8 shards would get one last digit; cut in blocks, one first digit.
			for place := 2; place < 5; place++ {
				digits := map[byte]bool{}
				for _, game := range share {
					digits[game[place]] = true
				}
				if len(digits) < 7 {
					t.Errorf("shard %d/%d has only the digits %s", index, count, slices.Sorted(maps.Keys(digits)))
				}
			}
			all = append(all, share...)
		}
		if slices.Sort(all); !slices.Equal(all, games) {
			t.Errorf("%d shards do not hold each game once", count)
		}
	}
}

func TestSharesNeverChange(t *testing.T) {
	if got := strings.Join(Shard{1, 3}.Deal(expanded(t, "0.#")), " "); got != "0.3 0.7 0.4" {
		t.Errorf("shard 1/3 is now %s", got)
	}
}

func TestParseShard(t *testing.T) {
	if got, err := ParseShard("3/4"); got != (Shard{3, 4}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"4/4", "0/0", "-1/4", "1", "1/2/3", "a/b", ""} {
		if _, err := ParseShard(bad); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	safe, seen := regexp.MustCompile(`^[a-z0-9_]{1,32}-[0-9a-f]{20}$`), map[string]bool{}
	for _, game := range []string{"0.F", "0.f", "0.*", "0.?", "con.star", "../../x.star", `C:\規則.star`, "subtract:" + strings.Repeat("1,", 200) + "2"} {
		name := fileName(game, "")
		if !safe.MatchString(name) || seen[name] {
			t.Errorf("%s gets the name %s", game, name)
		}
		seen[name] = true
	}
}
