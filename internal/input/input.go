// Package input reads positions from text. Every command and the web page use it.
package input

import (
	"fmt"
	"io"
	"strings"

	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/number"
)

// A Sink takes positions as they are read. A solver.Tally is one.
type Sink interface {
	// Heaps adds plain heaps of the default game to the open position. The slice is valid only during the call.
	Heaps(sizes []uint64) error
	// Item adds any item to the open position.
	Item(item engine.Item) error
	// End closes the open position, which may be empty.
	End() error
	// Flush is called before a read that may wait, so that answers do not wait with it.
	Flush() error
}

// Options say how to read.
type Options struct {
	// Name is what errors call the text: a file's name, say.
	Name string
	// Game is the game of heaps that name none.
	Game engine.Game
	// ParseGame turns the text after an @ into a game.
	ParseGame func(text string) (engine.Game, error)
	// Note, if set, is told of what was skipped.
	Note func(message string)
}

// Read passes the positions in the text to the sink.
func Read(text io.Reader, options Options, sink Sink) error {
	all, err := io.ReadAll(text)
	if err != nil {
		return err
	}
	for _, word := range words(string(all)) {
		item, err := parseItem(word, options)
		if err != nil {
			return fmt.Errorf("%q: %w", word, err)
		}
		if err := sink.Item(item); err != nil {
			return err
		}
	}
	return sink.End()
}

// ReadOne returns the one position that the text holds.
func ReadOne(text string, options Options) (engine.Position, error) {
	var one engine.Position
	err := Read(strings.NewReader(text), options, &Collector{Game: options.Game, Each: func(p engine.Position) error {
		one = p
		return nil
	}})
	return one, err
}

// A Collector is a Sink that passes each whole position to Each.
type Collector struct {
	Game engine.Game
	Each func(engine.Position) error
	open engine.Position
}

// Heaps implements Sink.
func (c *Collector) Heaps(sizes []uint64) error {
	for _, size := range sizes {
		c.open = append(c.open, engine.Heap(c.Game, size))
	}
	return nil
}

// Item implements Sink.
func (c *Collector) Item(item engine.Item) error {
	c.open = append(c.open, item)
	return nil
}

// End implements Sink.
func (c *Collector) End() error {
	position := c.open
	c.open = nil
	return c.Each(position)
}

// Flush implements Sink.
func (c *Collector) Flush() error { return nil }

func words(text string) (all []string) {
	for field := range strings.FieldsSeq(text) {
		sizes, game, named := strings.Cut(field, "@")
		all = append(all, strings.FieldsFunc(sizes, func(r rune) bool { return strings.ContainsRune("[],", r) })...)
		if named && len(all) > 0 {
			all[len(all)-1] += "@" + game
		}
	}
	return all
}

func parseItem(word string, options Options) (item engine.Item, err error) {
	item = engine.Heap(options.Game, 0)
	word, game, named := strings.Cut(word, "@")
	if named {
		if item.Game, err = options.ParseGame(game); err != nil {
			return item, err
		}
	}
	if count, size, ok := strings.Cut(word, "x"); ok {
		if item.Copies, err = number.Parse(count); err != nil {
			return item, err
		}
		word = size
	}
	from, to, run := strings.Cut(word, "..")
	if !run {
		to = from
	}
	if item.From, err = number.Parse(from); err != nil {
		return item, err
	}
	if item.To, err = number.Parse(to); err == nil && item.To < item.From {
		err = fmt.Errorf("a run goes upward: write %s..%s", to, from)
	}
	return item, err
}
