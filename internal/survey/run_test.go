package survey

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimber/nimber/internal/games/catalog"
	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/checkpoint"
	"github.com/nimber/nimber/internal/kit/table"
	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/solver"
	"github.com/nimber/nimber/internal/values"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSurvey(folder string, to uint64, games ...string) Survey {
	return Survey{
		Folder: folder, Games: games, Shard: Whole, To: to, SaveEvery: time.Hour,
		Open: func(_ context.Context, _ *solver.Solver, game string) (impartial.Game, error) {
			return catalog.Parse(game)
		},
		Note:     func(string, error) {},
		Progress: func(float64, int) {},
	}
}

func totalsOf(t testing.TB, s Survey) Totals {
	t.Helper()
	totals, err := s.Run(t.Context())
	must(t, err)
	return totals
}

func rowsOf(t *testing.T, folder string) []Row {
	t.Helper()
	rows, err := Report(t.Context(), folder)
	must(t, err)
	return rows
}

func reportOf(t *testing.T, folder string) string {
	t.Helper()
	var text strings.Builder
	for _, row := range rowsOf(t, folder) {
		must(t, json.NewEncoder(&text).Encode(row))
	}
	return text.String()
}

func checkpointsIn(t *testing.T, folder string) int {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(folder, checkpoints))
	must(t, err)
	return len(entries)
}

func TestFiguresAgreeWithTheDefinition(t *testing.T) {
	const to = 400
	dir := t.TempDir()
	totalsOf(t, newSurvey(dir, to, expanded(t, "0.##", "0.6!", "subtract:1,3,4")...))
	nimValues := map[string][]uint64{}
	for _, row := range rowsOf(t, dir) {
		game, err := catalog.Parse(row.Game)
		must(t, err)
		for block, err := range values.NewEvaluator(game, impartial.Config{Definition: true}).Blocks(t.Context(), 0, to/2) {
			must(t, err)
			nimValues[row.Game] = append(nimValues[row.Game], block.Values...)
		}
		e := values.NewEvaluator(game, impartial.Config{})
		want, err := e.Period(t.Context(), to)
		must(t, err)
		summary, err := e.Summary(t.Context(), 0, to)
		must(t, err)
		if row.Status != Status(want.Status) || *row.ComputedTo != want.ComputedTo || *row.Max != summary.Max ||
			row.Status != NoPeriod && (*row.Period != want.Period || *row.Preperiod != want.Preperiod) {
			t.Errorf("%s: got %+v, want %+v and the largest value %d", row.Game, row, want, summary.Max)
		}
		if row.AgreesWith != "" && !slices.Equal(nimValues[row.Game], nimValues[row.AgreesWith]) {
			t.Errorf("%s does not agree with %s", row.Game, row.AgreesWith)
		}
	}
}

func TestALongProofKeepsItsCertificate(t *testing.T) {
	if testing.Short() {
		t.Skip("the proof takes 2e8 heaps")
	}
	const long, short = "0.104", "0.77"
	dir := t.TempDir()
	totals := totalsOf(t, newSurvey(dir, 1e9, long, short))
	if totals.ByStatus[Proved] != 2 || checkpointsIn(t, dir) != 1 {
		t.Fatalf("%+v, with %d checkpoints", totals, checkpointsIn(t, dir))
	}
	path := folder(dir).checkpointPath(long, "")
	_, snapshot, err := checkpoint.Read(t.Context(), path, table.New(limit.NewMemory(0)))
	must(t, err)
	if snapshot == nil || snapshot.Pattern.Period != 11_770_282 {
		t.Error("the checkpoint lacks the period")
	}
}

func TestShardsAndStepsGiveTheSameReport(t *testing.T) {
	games, whole, parts := expanded(t, "0.##", "4.#"), t.TempDir(), t.TempDir()
	totals := totalsOf(t, newSurvey(whole, 1500, games...))
	// The first step ends where the whole search, too, looks for a proof, so that computed_to is the same.
	for _, to := range []uint64{255, 1500} {
		var group sync.WaitGroup
		for index := range uint64(3) {
			s := newSurvey(parts, to, games...)
			s.Shard = Shard{index, 3}
			group.Go(func() {
				if _, err := s.Run(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
	}
	if got, want := reportOf(t, parts), reportOf(t, whole); got != want {
		t.Errorf("in parts:\n%s\nat once:\n%s", got, want)
	}
	unsolved := len(games) - totals.ByStatus[Proved]
	if unsolved == 0 || checkpointsIn(t, whole) != unsolved || checkpointsIn(t, parts) != unsolved {
		t.Errorf(
			"%d unsolved games have %d and %d checkpoints",
			unsolved,
			checkpointsIn(t, whole),
			checkpointsIn(t, parts),
		)
	}
	if again := totalsOf(t, newSurvey(parts, 1000, games...)); again.Skipped != len(games) {
		t.Errorf("a rerun skips %d of %d games", again.Skipped, len(games))
	}
}

// The two codes are listed as one game in some tables.
func TestAgreementEndsAtTheFirstDifference(t *testing.T) {
	dir := t.TempDir()
	for _, want := range []struct {
		to     uint64
		agrees string
	}{{518, "0.161"}, {519, ""}} {
		totalsOf(t, newSurvey(dir, want.to, "0.161", "0.36"))
		if rows := rowsOf(t, dir); rows[0].AgreesWith != "" || rows[1].AgreesWith != want.agrees {
			t.Errorf("to heap %d: %+v", want.to, rows)
		}
	}
}

func TestGameOfAnotherRunIsLeftToIt(t *testing.T) {
	dir := t.TempDir()
	totalsOf(t, newSurvey(dir, 100, "0.6"))
	game, err := catalog.Parse("0.6")
	must(t, err)
	other := checkpoint.New(folder(dir).checkpointPath("0.6", ""), checkpoint.Identify(game), 0)
	must(t, other.Create())
	totals := totalsOf(t, newSurvey(dir, 200, "0.6"))
	must(t, other.Close())
	if row := rowsOf(t, dir)[0]; totals.ByStatus[Missing] != 1 || row.Error != "" || !row.Behind {
		t.Errorf("%+v, %+v", totals, row)
	}
}

func TestDamagedResultIsRedoneAndNewerOneKept(t *testing.T) {
	s := newSurvey(t.TempDir(), 300, "0.77")
	totalsOf(t, s)
	want, path := reportOf(t, s.Folder), folder(s.Folder).resultPath("0.77")
	for _, text := range []string{"", `{"version":1,"game":"0.77","status":"proved"}`, `{"version":1,"game":"0.7","status":"none","computed_to":999}`} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if row := rowsOf(t, s.Folder)[0]; row.Status != Missing || !strings.Contains(row.Error, "damaged") {
			t.Errorf("%q is reported as %+v", text, row)
		}
		totalsOf(t, s)
		if reportOf(t, s.Folder) != want {
			t.Errorf("%q is not replaced", text)
		}
	}
	const newer = `{"version":2,"game":{}}`
	must(t, os.WriteFile(path, []byte(newer), 0o600))
	totals := totalsOf(t, s)
	_, reportErr := Report(t.Context(), s.Folder)
	if data, _ := os.ReadFile(path); string(data) != newer || totals.ByStatus[Failed] != 1 || reportErr == nil {
		t.Errorf("a newer file becomes %s, with %+v and %v", data, totals, reportErr)
	}
}

func TestProgressRisesToTheEnd(t *testing.T) {
	s := newSurvey(t.TempDir(), 2000, expanded(t, "0.#")...)
	var heard []float64
	s.Progress = func(done float64, _ int) { heard = append(heard, done) }
	totalsOf(t, s)
	if len(heard) <= 8 || !slices.IsSorted(heard) || heard[len(heard)-1] != 8 {
		t.Errorf("heard %v", heard)
	}
}

// Every release must read testdata/version1 as it is: never write it anew.
func TestVersion1(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/version1")))
	want, err := os.ReadFile("testdata/version1.json")
	must(t, err)
	if got := reportOf(t, dir); got != string(want) {
		t.Errorf("the report is now\n%s", got)
	}
	// Today's digests must match those of version 1, and its checkpoints must open.
	if totals := totalsOf(t, newSurvey(dir, 300, "kayles", "0.770", "0.6", "0.61")); totals.Skipped != 2 {
		t.Errorf("%+v", totals)
	}
	agrees := map[string]string{}
	for _, row := range rowsOf(t, dir) {
		agrees[row.Game] = row.AgreesWith
	}
	if agrees["0.770"] != "kayles" || agrees["0.61"] != "0.6" {
		t.Errorf("agreements: %v", agrees)
	}
	totals := totalsOf(t, newSurvey(dir, 400, "0.6", "0.61"))
	if totals.ByStatus[NoPeriod] != 2 || checkpointsIn(t, dir) != 3 {
		t.Errorf("%+v, with %d checkpoints", totals, checkpointsIn(t, dir))
	}
}

func BenchmarkEasyGames(b *testing.B) {
	games := expanded(b, "0.###")
	for b.Loop() {
		totalsOf(b, newSurvey(b.TempDir(), 1000, games...))
	}
}
