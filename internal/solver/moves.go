package solver

import (
	"context"
	"iter"
	"math/big"

	"github.com/nimber/nimber/internal/engine"
)

// Moves yields every legal move, by item. A move on copies comes once. A move's
// Into is valid only until the next move.
func (s *Solver) Moves(ctx context.Context, position engine.Position) iter.Seq2[engine.Move, error] {
	return s.eachMove(ctx, position, func(e *engine.Evaluator, heap uint64) iter.Seq2[engine.Option, error] {
		return e.Options(ctx, heap)
	})
}

// CountMoves counts the legal moves as if the copies were written out.
func (s *Solver) CountMoves(ctx context.Context, position engine.Position) (*big.Int, error) {
	return s.sumOverHeaps(ctx, position, func(e *engine.Evaluator, heap uint64) (*big.Int, error) {
		return e.CountOptions(ctx, heap)
	})
}

func (n normalPlay) winningMoves(ctx context.Context, position engine.Position) iter.Seq2[engine.Move, error] {
	return func(yield func(engine.Move, error) bool) {
		xor, err := n.Value(ctx, position)
		if err != nil {
			yield(engine.Move{}, err)
		} else if xor != 0 {
			n.movesChangingBy(ctx, position, xor)(yield)
		}
	}
}

func (n normalPlay) countWinningMoves(ctx context.Context, position engine.Position) (*big.Int, error) {
	xor, err := n.Value(ctx, position)
	if err != nil || xor == 0 {
		return new(big.Int), err
	}
	return n.countMovesChangingBy(ctx, position, xor)
}

// movesChangingBy yields the moves that XOR the position's normal-play value with change, which is not 0.
func (s *Solver) movesChangingBy(ctx context.Context, position engine.Position, change uint64) iter.Seq2[engine.Move, error] {
	return s.eachMove(ctx, position, func(e *engine.Evaluator, heap uint64) iter.Seq2[engine.Option, error] {
		value, err := e.Value(ctx, heap)
		if err != nil {
			return engine.Failure[engine.Option](err)
		}
		return e.OptionsTo(ctx, heap, value^change)
	})
}

// countMovesChangingBy counts what movesChangingBy yields, as if the copies were written out.
func (s *Solver) countMovesChangingBy(ctx context.Context, position engine.Position, change uint64) (*big.Int, error) {
	return s.sumOverHeaps(ctx, position, func(e *engine.Evaluator, heap uint64) (*big.Int, error) {
		value, err := e.Value(ctx, heap)
		if err != nil {
			return nil, err
		}
		return e.CountOptionsTo(ctx, heap, value^change)
	})
}

// heapsOf yields the sizes in an item, from the largest down.
func heapsOf(item engine.Item) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for heap := item.To; item.Copies > 0 && yield(heap) && heap > item.From; {
			heap--
		}
	}
}

type optionFinder func(e *engine.Evaluator, heap uint64) iter.Seq2[engine.Option, error]

func (s *Solver) eachMove(ctx context.Context, position engine.Position, find optionFinder) iter.Seq2[engine.Move, error] {
	return func(yield func(engine.Move, error) bool) {
		for index, item := range position {
			for heap := range heapsOf(item) {
				if ctx.Err() != nil {
					yield(engine.Move{}, context.Cause(ctx))
					return
				}
				for option, err := range find(s.Evaluator(item.Game), heap) {
					if !yield(engine.Move{Index: index, Game: item.Game, Heap: heap, Into: option}, err) || err != nil {
						return
					}
				}
			}
		}
	}
}

type optionCounter func(e *engine.Evaluator, heap uint64) (*big.Int, error)

func (s *Solver) sumOverHeaps(ctx context.Context, position engine.Position, count optionCounter) (*big.Int, error) {
	total := new(big.Int)
	for _, item := range position {
		copies := new(big.Int).SetUint64(item.Copies)
		for heap := range heapsOf(item) {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			options, err := count(s.Evaluator(item.Game), heap)
			if err != nil {
				return nil, err
			}
			total.Add(total, new(big.Int).Mul(options, copies))
		}
	}
	return total, nil
}
