package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/nimber/nimber/internal/limit"
)

// The exit statuses.
const (
	exitAnswered   = 0
	exitDifference = 1
	exitBadInput   = 2
	exitOutOfReach = 3
	exitSignalBase = 128
)

// errDifference ends a comparison that has printed a difference.
var errDifference = errors.New("found a difference")

// A signalError is the cause of a context that a signal ended.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return "stopped: " + e.signal.String() }

// withSignals ends the context at the first Ctrl-C or SIGTERM. A second one ends the process as usual.
func withSignals(parent context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(parent)
	// A closed pipe then comes back as an error, so that the command can still save its work.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer signal.Stop(signals)
		select {
		case received := <-signals:
			number, _ := received.(syscall.Signal)
			cancel(signalError{number})
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// worse returns the error that should decide the exit status. A failed cleanup
// does, since it may have lost work; what ended the command is then told here.
func (a *app) worse(err, cleanupErr error) error {
	if cleanupErr == nil {
		return err
	}
	if !errors.Is(err, cleanupErr) {
		a.exit(err)
	}
	return cleanupErr
}

// exit reports an error, if it needs words, and returns the exit status that goes with it.
func (a *app) exit(err error) int {
	if stopped, ok := errors.AsType[signalError](err); ok {
		return exitSignalBase + int(stopped.signal)
	}
	switch {
	case err == nil, isClosedPipe(err):
		return exitAnswered
	case errors.Is(err, errDifference):
		return exitDifference
	}
	fmt.Fprintln(a.stderr, "nimber:", err)
	if errors.Is(err, limit.ErrOutOfReach) {
		return exitOutOfReach
	}
	return exitBadInput
}

// isClosedPipe reports whether the reader of standard output has gone away.
func isClosedPipe(err error) bool {
	// Windows says ERROR_BROKEN_PIPE or ERROR_NO_DATA.
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || os.PathSeparator == '\\' && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
