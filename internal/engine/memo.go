package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nimber/nimber/internal/limit"
)

// MaxListedPiles is the most piles that the options of one heap may hold under the definition.
const MaxListedPiles = 1 << 24

// memoEntryBytes is about what a map spends on one heap and its value.
const memoEntryBytes = 48

// A CycleError reports that play can go on for ever: each heap has a move that
// leaves the next, and the last is the first again.
type CycleError struct {
	Game  Game
	Heaps []uint64
}

func (c *CycleError) Error() string {
	const shown = 12
	var path strings.Builder
	for i, heap := range c.Heaps {
		switch {
		case i == 0:
			fmt.Fprint(&path, heap)
		case i < shown || i >= len(c.Heaps)-2:
			fmt.Fprintf(&path, " -> %d", heap)
		case i == shown:
			path.WriteString(" -> ...")
		}
	}
	return fmt.Sprintf("play in %s can go on for ever, by the cycle %s", c.Game, &path)
}

// memo is the definition: a heap's value is the mex of its options' values. It
// evaluates only the heaps that are reached, once each, on a stack of its own.
type memo struct {
	game     Game
	config   Config
	values   map[uint64]uint64
	reserved uint64

	open    map[uint64]bool
	frames  []frame
	piles   []Pile   // the options of each open heap, each closed by a zero Pile
	pending []uint64 // heaps that the open ones wait for
	seen    []bool
}

// A frame is an open heap, and where its share of piles and pending starts.
type frame struct {
	heap           uint64
	piles, pending int
}

func newMemo(game Game, config Config) *memo {
	return &memo{game: game, config: config, values: map[uint64]uint64{0: 0}, open: map[uint64]bool{}}
}

func (m *memo) release() {
	m.config.Memory.Release(m.reserved)
	*m = *newMemo(m.game, m.config)
}

func (m *memo) value(ctx context.Context, heap uint64) (uint64, error) {
	if value, ok := m.values[heap]; ok {
		return value, nil
	}
	clear(m.open)
	m.frames, m.piles, m.pending = m.frames[:0], m.piles[:0], m.pending[:0]
	err := m.enter(ctx, heap)
	for err == nil && len(m.frames) > 0 {
		top := m.frames[len(m.frames)-1]
		if len(m.pending) == top.pending {
			m.leave(top)
			continue
		}
		next := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		if _, ok := m.values[next]; !ok {
			err = m.enter(ctx, next)
		}
	}
	return m.values[heap], err
}

// enter lists a heap's options and queues the heaps in them that have no value yet.
func (m *memo) enter(ctx context.Context, heap uint64) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if m.open[heap] {
		return m.cycle(heap)
	}
	top := frame{heap: heap, piles: len(m.piles), pending: len(m.pending)}
	for option, err := range m.game.Options(ctx, heap) {
		if err != nil {
			return err
		}
		for _, pile := range option {
			if _, ok := m.values[pile.Size]; !ok {
				m.pending = append(m.pending, pile.Size)
			}
		}
		m.piles = append(append(m.piles, option...), Pile{})
		if len(m.piles)-top.piles > MaxListedPiles {
			return limit.Errorf("heap %d of %s has too many moves to list for the mex (the limit is %d piles); use a smaller heap", heap, m.game, MaxListedPiles)
		}
	}
	// Smallest first, so that in most games a heap finds its own options done and the stack stays low.
	slices.Sort(m.pending[top.pending:])
	slices.Reverse(m.pending[top.pending:])
	m.open[heap] = true
	m.frames = append(m.frames, top)
	return m.account()
}

// leave takes the mex of a heap whose options all have values.
func (m *memo) leave(top frame) {
	piles := m.piles[top.piles:]
	m.seen = append(m.seen[:0], make([]bool, len(piles)+1)...)
	var xor uint64
	for _, pile := range piles {
		switch {
		case pile == Pile{}:
			if xor < uint64(len(m.seen)) {
				m.seen[xor] = true
			}
			xor = 0
		case pile.Count%2 == 1:
			xor ^= m.values[pile.Size]
		}
	}
	m.values[top.heap] = uint64(slices.Index(m.seen, false))
	delete(m.open, top.heap)
	m.piles, m.frames = m.piles[:top.piles], m.frames[:len(m.frames)-1]
}

func (m *memo) cycle(heap uint64) error {
	start := slices.IndexFunc(m.frames, func(f frame) bool { return f.heap == heap })
	var heaps []uint64
	for _, f := range m.frames[start:] {
		heaps = append(heaps, f.heap)
	}
	return &CycleError{Game: m.game, Heaps: append(heaps, heap)}
}

func (m *memo) account() error {
	used := uint64(memoEntryBytes*(len(m.values)+len(m.open)) + 24*cap(m.frames) + 16*cap(m.piles) + 8*cap(m.pending))
	if used <= m.reserved {
		return nil
	}
	more := used - m.reserved + used/16
	if err := m.config.Memory.Reserve(more, "the search of "+m.game.String()); err != nil {
		return err
	}
	m.reserved += more
	return nil
}

// fill sets out[i] to the value of heap from+i.
func (m *memo) fill(ctx context.Context, from uint64, out []uint64) error {
	for i := range out {
		var err error
		if out[i], err = m.value(ctx, from+uint64(i)); err != nil {
			return err
		}
	}
	return nil
}
