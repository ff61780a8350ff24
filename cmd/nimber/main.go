// Nimber solves impartial heap games exactly. Run "nimber help" for its commands.
package main

import (
	"os"

	"github.com/nimber/nimber/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
