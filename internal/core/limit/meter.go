package limit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// DefaultMemory is the memory limit of a search that sets none.
const DefaultMemory = 2 << 30

const (
	// stride is how many expansions may pass without a look at the clock. The
	// alarm makes that needless, but for wasm, where no timer fires meanwhile.
	stride         = 4096
	reportInterval = 100 * time.Millisecond
)

// An Error names the limit that was reached, and matches ErrLimit.
type Error struct {
	Reason string
	Cause  error // may be nil
}

func (l *Error) Error() string { return l.Reason }

// Unwrap returns the cause.
func (l *Error) Unwrap() error { return l.Cause }

// Is makes the error match ErrLimit.
func (*Error) Is(target error) bool { return target == ErrLimit }

// Limits bound the work of a search. Zero is no limit, or DefaultMemory.
type Limits struct {
	MaxNodes  int64
	MaxMemory int64
	Timeout   time.Duration
}

// A Meter counts the work of a search and holds it to its limits. Work is done
// between Start and Stop, and only that time counts. Poll and the Env are safe
// for concurrent use.
type Meter struct {
	Env                 Env
	Expanded, Generated int64
	// Report, if not nil, is called by Expand about ten times a second.
	Report func()
	// Reporting keeps reports from the search and from its rules apart.
	Reporting sync.Mutex

	limits   Limits
	budget   Budget
	due      int64       // the count at which Expand next attends
	alarm    atomic.Bool // the context or the timer wants attention
	ctx      context.Context
	unhook   func() bool
	timer    *time.Timer
	began    time.Time
	spent    time.Duration // before began
	reported time.Duration
}

// NewMeter returns a meter that has not started.
func NewMeter(limits Limits) *Meter {
	if limits.MaxNodes == 0 {
		limits.MaxNodes = math.MaxInt64
	}
	if limits.MaxMemory == 0 {
		limits.MaxMemory = DefaultMemory
	}
	m := &Meter{limits: limits}
	m.budget.Limit = limits.MaxMemory
	m.Env = Env{Interrupted: m.interrupted, Memory: &m.budget}
	return m
}

// Start begins a spell of work under ctx, and returns an error if that has
// already ended. Either way, Stop must follow.
func (m *Meter) Start(ctx context.Context) error {
	m.ctx, m.began = ctx, time.Now()
	if ctx.Done() != nil {
		m.unhook = context.AfterFunc(ctx, m.ring)
	}
	m.wind()
	return m.interrupted()
}

// Stop ends the spell.
func (m *Meter) Stop() {
	m.spent = m.Elapsed()
	if m.unhook != nil {
		m.unhook()
	}
	if m.timer != nil {
		m.timer.Stop()
	}
	m.ctx, m.unhook = nil, nil
}

// Aside lets the rules be used under ctx between spells, or after the last, off
// the clock. It returns the function that ends this.
func (m *Meter) Aside(ctx context.Context) (end func()) {
	if m.ctx != nil {
		return func() {}
	}
	spent, timeout := m.spent, m.limits.Timeout
	m.limits.Timeout = 0
	_ = m.Start(ctx) // the rules will ask
	return func() {
		m.Stop()
		m.spent, m.limits.Timeout = spent, timeout
	}
}

// Elapsed returns the time worked so far.
func (m *Meter) Elapsed() time.Duration {
	if m.ctx == nil {
		return m.spent
	}
	return m.spent + time.Since(m.began)
}

// PeakMemory returns the most that was ever claimed from the budget.
func (m *Meter) PeakMemory() int64 { return m.budget.peak.Load() }

// Expand counts one expansion, or returns why it must not be made.
func (m *Meter) Expand() error {
	if m.Expanded < m.due && !m.alarm.Load() {
		m.Expanded++
		return nil
	}
	_, err := m.Grant(1)
	return err
}

// Grant counts up to n expansions in advance and returns how many, which is at
// least one unless there is an error.
func (m *Meter) Grant(n int64) (int64, error) {
	rang := m.alarm.Swap(false)
	if err := m.interrupted(); err != nil {
		m.ring()
		return 0, err
	}
	if m.Report != nil && m.Elapsed()-m.reported >= reportInterval {
		m.Report()
		m.reported = m.Elapsed()
	}
	if rang {
		m.wind()
	}
	if n = min(n, m.limits.MaxNodes-m.Expanded); n == 0 {
		return 0, &Error{Reason: fmt.Sprintf("the limit of %d expansions was reached", m.limits.MaxNodes)}
	}
	m.Expanded += n
	m.due = min(m.Expanded+stride, m.limits.MaxNodes)
	return n, nil
}

// Alarmed reports whether Grant has something to attend to.
func (m *Meter) Alarmed() bool { return m.alarm.Load() }

// Poll is Env.Interrupted, but cheap enough for an inner loop.
func (m *Meter) Poll() error {
	if !m.alarm.Load() {
		return nil
	}
	return m.interrupted()
}

func (m *Meter) ring() { m.alarm.Store(true) }

// wind sets the timer for the next report or the timeout.
func (m *Meter) wind() {
	if m.Report == nil && m.limits.Timeout == 0 {
		return
	}
	wait := reportInterval
	if m.limits.Timeout > 0 {
		wait = min(wait, m.limits.Timeout-m.Elapsed())
	}
	if m.timer == nil {
		m.timer = time.AfterFunc(wait, m.ring)
	} else {
		m.timer.Reset(wait)
	}
}

func (m *Meter) interrupted() error {
	if m.ctx == nil {
		return nil
	}
	err := m.ctx.Err()
	if deadline, ok := m.ctx.Deadline(); err == nil && ok && time.Until(deadline) <= 0 {
		err = context.DeadlineExceeded
	}
	if errors.Is(err, context.DeadlineExceeded) || err == nil && m.limits.Timeout > 0 && m.Elapsed() >= m.limits.Timeout {
		return &Error{Reason: "the time limit was reached", Cause: context.DeadlineExceeded}
	}
	return err
}
