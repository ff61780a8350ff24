// Package limit holds the refusal that all long work shares, "out of reach",
// and the memory budget behind one kind of it.
package limit

import (
	"errors"
	"fmt"
)

// ErrOutOfReach matches every refusal of a well-formed question that is past a limit.
var ErrOutOfReach = errors.New("out of reach")

// Errorf returns an error that matches ErrOutOfReach. The message should name
// the limit and say what to do.
func Errorf(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{ErrOutOfReach}, args...)...)
}
