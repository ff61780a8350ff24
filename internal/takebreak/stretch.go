package takebreak

import (
	"math/bits"

	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/period"
	"github.com/nimber/nimber/internal/primes"
)

// maxStretchHeaps bounds the heaps that a move of a game with stretches leaves, since the stride grows fast with them.
const maxStretchHeaps = 6

// OptionStretch is AimStretch where all heaps are alike.
func (g *Game) OptionStretch(uint64) (engine.Stretch, bool) {
	return g.stretch(period.Pattern{Period: 1})
}

// AimStretch needs a proved period.
func (g *Game) AimStretch(e *engine.Evaluator, _ uint64) (engine.Stretch, bool) {
	pattern, proved := e.ProvedPattern()
	if !proved || pattern.Saltus > 0 {
		return engine.Stretch{}, false
	}
	return g.stretch(pattern)
}

// stretch rests on generating functions. With period p from heap q >= 1, the heaps of one
// value have one of degree below q over 1-x^p. So the ways to leave k heaps, by Burnside's lemma, have
// one of degree below kq, over at most k factors 1-x^(ip) with i <= k.
func (g *Game) stretch(pattern period.Pattern) (engine.Stretch, bool) {
	heaps, take := uint64(1), uint64(0)
	for _, c := range g.clauses {
		if c.stride > 0 || c.most > maxStretchHeaps {
			return engine.Stretch{}, false
		}
		heaps, take = max(heaps, c.most), max(take, c.take)
	}
	multiple := uint64(1)
	for i := uint64(2); i <= heaps; i++ {
		multiple *= i / primes.GCD(multiple, i)
	}
	high, stride := bits.Mul64(multiple, pattern.Period)
	return engine.Stretch{From: heaps*max(pattern.Preperiod, 1) + take, Stride: stride, Degree: heaps - 1}, high == 0
}
