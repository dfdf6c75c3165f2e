// Package limit holds work to its limits of time, memory and expansions.
package limit

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// ErrLimit matches every error that means "gave up" rather than "failed".
var ErrLimit = errors.New("stopped by a limit")

// ErrCost is the Cause of the Error of a search that found no path within its limit on cost.
var ErrCost = errors.New("there is no path within the cost limit")

// An Env is what a running search lends to the rules of its puzzle.
type Env struct {
	// Interrupted returns why the search must stop, or nil. Rules that can
	// run for long call it every millisecond or so, and return its error.
	Interrupted func() error
	Memory      *Budget
	// Progress, if not nil, reports slow work done for the search, such as
	// building a table.
	Progress func(task string, done, total int64)

	meter *Meter // whose Env this is, or nil
}

// Wait waits for another goroutine to close a channel, unless the search must stop first.
// It asks the meter before it calls Interrupted, because a diagnosis counts those calls as work.
func (e *Env) Wait(ready <-chan struct{}) error {
	for {
		select {
		case <-ready:
			return nil
		case <-time.After(10 * time.Millisecond):
			if e.meter != nil && e.meter.interrupted() == nil {
				continue
			}
			if err := e.Interrupted(); err != nil {
				return err
			}
		}
	}
}

type envKey struct{}

// Within returns a context under which a search is an inner search of the one
// that lent env, as by [Env.Child].
func Within(ctx context.Context, env *Env) context.Context {
	return context.WithValue(ctx, envKey{}, env)
}

// Outer returns the Env that Within put in a context, or nil.
func Outer(ctx context.Context) *Env {
	env, _ := ctx.Value(envKey{}).(*Env)
	return env
}

// A Budget is the memory that a search and its rules may hold between them.
// It is safe for concurrent use.
type Budget struct {
	Limit  int64
	parent *Budget // pays for everything too, unless it is nil
	used   atomic.Int64
	peak   atomic.Int64
}

// A MemoryError reports a spent Budget.
type MemoryError struct {
	Limit int64
	// Rules says that the puzzle's rules, not the search, wanted most of it.
	Rules bool
	// Advice, if not empty, is what to try, in place of what the search would advise.
	Advice string
}

func (*MemoryError) Error() string { return "the memory limit was reached" }

// Is makes the error match ErrLimit.
func (*MemoryError) Is(target error) bool { return target == ErrLimit }

// Take claims n bytes, or returns a *MemoryError and claims nothing.
func (b *Budget) Take(n int64) error {
	used := b.used.Add(n)
	if used > b.Limit {
		b.used.Add(-n)
		return &MemoryError{Limit: b.Limit}
	}
	if b.parent != nil {
		if err := b.parent.Take(n); err != nil {
			b.used.Add(-n)
			return err
		}
	}
	for peak := b.peak.Load(); used > peak && !b.peak.CompareAndSwap(peak, used); {
		peak = b.peak.Load()
	}
	return nil
}

// Give returns n bytes.
func (b *Budget) Give(n int64) {
	for ; b != nil; b = b.parent {
		b.used.Add(-n)
	}
}

// Used returns the bytes claimed.
func (b *Budget) Used() int64 { return b.used.Load() }

// Room returns the most that could be claimed now.
func (b *Budget) Room() int64 {
	room := b.Limit - b.Used()
	if b.parent != nil {
		room = min(room, b.parent.Room())
	}
	return room
}

// An Account is one owner's share of a Budget, so that it can all be returned
// at once.
type Account struct {
	Budget *Budget
	held   int64
	err    error
}

// Take claims n bytes, or returns a *MemoryError and claims nothing.
func (a *Account) Take(n int64) error {
	err := a.Budget.Take(n)
	if err == nil {
		a.held += n
	}
	return err
}

// Charge is Take for a caller that goes on regardless, and asks Err soon after.
func (a *Account) Charge(n int64) {
	if err := a.Take(n); err != nil {
		a.err = err
	}
}

// Err returns the error of a Charge that was refused, or nil.
func (a *Account) Err() error { return a.err }

// Give returns n of the bytes claimed.
func (a *Account) Give(n int64) {
	n = min(n, a.held)
	a.held -= n
	a.Budget.Give(n)
}

// Held returns the bytes claimed.
func (a *Account) Held() int64 { return a.held }

// Close returns everything claimed.
func (a *Account) Close() { a.Give(a.held) }
