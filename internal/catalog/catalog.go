// Package catalog turns the name of a built-in game into the game.
package catalog

import (
	"fmt"
	"strings"

	"github.com/nimber/nimber/internal/divisor"
	"github.com/nimber/nimber/internal/engine"
)

// Parse returns the game that the text names. It never opens a file.
func Parse(text string) (engine.Game, error) {
	if strings.EqualFold(text, "towers") {
		return divisor.Towers{}, nil
	}
	return nil, fmt.Errorf("unknown game %q", text)
}

// Names returns the named games, for completion and menus.
func Names() []string { return []string{"towers"} }
