package takebreak

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nimber/nimber/internal/oracle"
)

func mustParse(t testing.TB, code string) *Game {
	t.Helper()
	g, err := Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// randomCode draws on the whole notation.
func randomCode(r *rand.Rand) string {
	pick := func(words string) string {
		choices := strings.Split(words, " ")
		return choices[r.IntN(len(choices))]
	}
	digits := func(n int) (text string) {
		for range n {
			text += pick("0 0 1 2 3 4 5 6 7 8 B c F G U Z * {2+} {3+} {1,4+} {0,3!,4=} {3!,3=} {2=,3?} {2,5+!} {4+=,3}") + pick("   ! ? =")
		}
		return text
	}
	code := pick("0 0 0 4 8 C {2+} {3+} {2=,4!}") + pick("  ! ? =") + "." + digits(r.IntN(4))
	if r.IntN(3) == 0 {
		code += "[" + digits(1+r.IntN(3)) + "]"
	}
	return code
}

func TestRandomCodesAgreeWithTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 1))
	for range 150 {
		oracle.CheckGame(t, mustParse(t, randomCode(r)), 13)
	}
}
