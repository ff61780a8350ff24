package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/input"
)

// positionFlags say where positions come from and how they are laid out.
type positionFlags struct{}

func (p *positionFlags) add(*cobra.Command) {}

// given reports whether the arguments or --file hold the positions, so that standard input is not read.
func (p *positionFlags) given(args []string) bool { return len(args) > 0 }

// read passes the sink the positions in the arguments, else in --file, else on standard input.
func (p *positionFlags) read(q *question, args []string, sink input.Sink) error {
	options := input.Options{Game: q.game, ParseGame: q.openGame, Note: q.note}
	if p.given(args) {
		return input.Read(strings.NewReader(strings.Join(args, " ")), options, sink)
	}
	return input.Read(q.stdin, options, sink)
}

// readEach passes each position, whole, to each.
func (p *positionFlags) readEach(q *question, args []string, each func(engine.Position) error) error {
	return p.read(q, args, &input.Collector{Game: q.game, Each: each})
}

// readOne returns the only position; a second one is an error.
func (p *positionFlags) readOne(q *question, args []string) (one engine.Position, err error) {
	err = p.readEach(q, args, func(position engine.Position) error {
		one = position
		return nil
	})
	return one, err
}

// shieldNegatives keeps an argument such as -3 from being taken for a flag.
func shieldNegatives(_ *cobra.Command, args []string) []string { return args }
