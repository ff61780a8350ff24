package cli

import "github.com/nimber/nimber/internal/engine"

// progress returns the listener that shows long work on a terminal, or nil.
func (a *app) progress() func(engine.Progress) { return nil }
