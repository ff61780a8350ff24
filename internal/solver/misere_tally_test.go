package solver_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/solver"
)

// tallyMisere streams the positions, with plain heaps of the game passed as such.
func tallyMisere(t *testing.T, s *solver.Solver, game engine.Game, positions ...engine.Position) (outcomes []solver.Outcome, err error) {
	tally := s.NewTally(t.Context(), game, func(outcome solver.Outcome) error {
		outcomes = append(outcomes, outcome)
		return nil
	})
	for _, position := range positions {
		for _, item := range position {
			if item == engine.Heap(game, item.From) {
				err = tally.Heaps([]uint64{item.From})
			} else {
				err = tally.Item(item)
			}
			if err != nil {
				return outcomes, err
			}
		}
		if err := tally.End(); err != nil {
			return outcomes, err
		}
	}
	err = tally.Flush()
	return outcomes, err
}

func TestMisereTallyAgreesWithSolve(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	towers, nim, kayles := builtIn(t, "towers"), builtIn(t, "nim"), builtIn(t, "kayles")
	long := func(item engine.Item, times int, more ...engine.Item) engine.Position {
		return append(slices.Repeat(engine.Position{item}, times), more...)
	}
	var positions []engine.Position
	for range 400 {
		positions = append(positions, drawPosition(random, []engine.Game{towers, towers, towers, nim, kayles}, 20))
	}
	positions = append(positions, slices.Repeat([]engine.Position{long(engine.Heap(towers, 3), 6), long(engine.Heap(towers, 2), 5)}, 4000)...)
	positions = append(positions,
		long(engine.Heap(towers, 3), 70_001), long(engine.Heap(towers, 3), 70_000), long(engine.Heap(towers, 9), 70_000),
		long(engine.Heap(nim, 1), 70_000, engine.Heap(kayles, 4)), long(engine.Heap(kayles, 1), 70_001, engine.Heap(kayles, 5)),
		long(engine.Heap(towers, 3), 1001, engine.Heap(kayles, 5)), nil)
	s := misereSolver(engine.Config{})
	for _, game := range []engine.Game{towers, kayles} {
		outcomes, err := tallyMisere(t, s, game, positions...)
		if err != nil || len(outcomes) != len(positions) {
			t.Fatalf("%d outcomes of %d, %v", len(outcomes), len(positions), err)
		}
		for i, position := range positions {
			if want, err := s.Solve(t.Context(), position); err != nil || outcomes[i] != want {
				t.Fatalf("%s, position %d: got %+v, want %+v, %v", game, i, outcomes[i], want, err)
			}
		}
	}
}

func TestMisereTallyStreamsInFlatMemory(t *testing.T) {
	nim := builtIn(t, "nim")
	var firstWins []bool
	tally := misereSolver(engine.Config{Memory: limit.NewMemory(1 << 12)}).NewTally(t.Context(), nim, func(outcome solver.Outcome) error {
		firstWins = append(firstWins, outcome.FirstWins)
		return nil
	})
	var err error
	for heap := uint64(0); heap < 1<<18 && err == nil; heap += 2 {
		err = errors.Join(tally.Heaps([]uint64{heap}), tally.Item(engine.Item{Game: nim, From: heap + 1, To: heap + 1, Copies: 3}))
	}
	if err = errors.Join(err, tally.End(), tally.Flush()); err != nil || !slices.Equal(firstWins, []bool{false}) {
		t.Errorf("got %v, %v", firstWins, err)
	}
}

func TestMisereTallyAnswersUpToARefusal(t *testing.T) {
	game, kayles := builtIn(t, "subtract:squares"), builtIn(t, "kayles")
	one := engine.Position{engine.Heap(game, 1)}
	for _, bad := range []engine.Position{
		{engine.Heap(game, 1e18)},
		append(slices.Repeat(one, 70_000), engine.Heap(kayles, 5)),
	} {
		outcomes, err := tallyMisere(t, misereSolver(engine.Config{SearchTo: 100}), game, one, one, bad, one)
		if len(outcomes) != 2 || !errors.Is(err, limit.ErrOutOfReach) {
			t.Errorf("got %d outcomes, %v; want 2 and a refusal", len(outcomes), err)
		}
	}
}
