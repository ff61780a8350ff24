package misere

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/nimber/nimber/internal/catalog"
	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/limit"
)

func TestSearchGivesUpUnlessATimeIsSet(t *testing.T) {
	kayles, err := catalog.Parse("kayles")
	if err != nil {
		t.Fatal(err)
	}
	e := engine.NewEvaluator(kayles, engine.Config{})
	s := NewSearch(e.Config(), func(engine.Game) *engine.Evaluator { return e })
	s.searcher.mostTries = 1
	hard := engine.Position{engine.Heap(kayles, 33), engine.Heap(kayles, 33)}
	if _, err := s.FirstWins(t.Context(), hard); !errors.Is(err, limit.ErrOutOfReach) {
		t.Errorf("got %v, want a refusal", err)
	}
	if wins, err := s.FirstWins(t.Context(), engine.Position{engine.Heap(kayles, 9), engine.Heap(kayles, 9)}); err != nil || !wins {
		t.Errorf("the next question: got %t, %v; want a win", wins, err)
	}
	timed, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	if wins, err := s.FirstWins(timed, hard); err != nil || wins {
		t.Errorf("with a deadline: got %t, %v; want a loss", wins, err)
	}
}
