package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/solver"
)

// checkpointFlags are --checkpoint and --checkpoint-every.
type checkpointFlags struct{}

func (c *checkpointFlags) add(*cobra.Command) {}

// attach resumes the game's table from the checkpoint and keeps saving it, the
// last time when the subcommand ends. If the file held values, resumedFrom is
// the first heap that it lacked; otherwise it is nil.
func (c *checkpointFlags) attach(context.Context, *app, *solver.Solver, engine.Game) (resumedFrom *uint64, err error) {
	return nil, nil
}
