package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/nimber/nimber/internal/catalog"
	"github.com/nimber/nimber/internal/engine"
	"github.com/nimber/nimber/internal/solver"
)

// gameFlags pick the game, and say how rule files are read.
type gameFlags struct {
	name string
}

func (g *gameFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&g.name, "game", "g", "towers", "the `GAME`: a name, a code or a rule file; see 'nimber games'")
	completeWith(cmd, "game", cobra.FixedCompletions(catalog.Names(), cobra.ShellCompDirectiveDefault))
}

// open returns the game that an argument names, which may be a rule file.
func (g *gameFlags) open(_ context.Context, _ *app, _ *solver.Solver, name string) (engine.Game, error) {
	return catalog.Parse(name)
}
