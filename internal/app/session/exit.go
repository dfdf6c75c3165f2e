package session

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/sextant/sextant/solver"
)

// An Exit is a non-zero exit status. A verb returns one when it has already
// said what went wrong; any other error is printed for it, as JSON too if that
// was asked for.
type Exit int

const (
	exitFailed      Exit = 1 // unsolvable, or a check failed
	exitError       Exit = 2
	exitLimit       Exit = 3
	exitInterrupted Exit = 130
)

func (e Exit) Error() string { return "exit status " + strconv.Itoa(int(e)) }

// exitFor returns the Exit that an error deserves, or nil for nil.
func exitFor(err error) error {
	if exit, ok := errors.AsType[Exit](err); ok {
		return exit
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, solver.ErrLimit), errors.Is(err, context.DeadlineExceeded):
		return exitLimit
	case errors.Is(err, solver.ErrNoPath):
		return exitFailed
	}
	return exitError
}

// statusOf returns the word for an outcome in JSON.
func statusOf(err error) string {
	switch Exit(ExitStatus(err)) {
	case 0:
		return "solved"
	case exitFailed:
		return "unsolvable"
	case exitLimit, exitInterrupted:
		return "limit"
	}
	return "error"
}

// A usageError is printed with the usage line of its verb.
type usageError struct{ message string }

func (e usageError) Error() string { return e.message }

// conclude returns the Exit for an outcome that standard output has already
// described. A failure gets its message on standard error too.
func (c *call) conclude(err error) error {
	if err != nil && !errors.Is(err, solver.ErrNoPath) {
		c.printError(err)
	}
	return exitFor(err)
}

// panicError returns the error for a panic, in Sextant or in a host's callback.
func panicError(what string, fault any) error {
	return fmt.Errorf("%s failed unexpectedly: %v", what, fault)
}

// ExitStatus returns the status that a process should end with after an error.
func ExitStatus(err error) int {
	exit, _ := errors.AsType[Exit](exitFor(err))
	return int(exit)
}
