package limit

import (
	"cmp"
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
// for concurrent use, and so are a meter's children while it waits for them.
type Meter struct {
	Env                 Env
	Expanded, Generated int64
	Reopened, MaxOpen   int64 // unlike those, these do not count toward an outer search's
	// Report, if not nil, is called by Expand about ten times a second.
	Report func()
	// Reporting keeps reports from the search and from its rules apart.
	Reporting sync.Mutex

	limits Limits
	budget Budget
	due    int64 // the count at which Expand next checks the limits

	// alarm is set when a context or a timer wants attention. Nested meters share one.
	alarm    *atomic.Bool
	ownAlarm atomic.Bool
	ctx      context.Context
	unhook   func() bool
	timer    *time.Timer
	began    time.Time
	spent    time.Duration // before began
	reported time.Duration

	// A child takes expansions from its parent in advance, and returns those left over.
	outer    *Env
	parent   *Meter
	granted  int64                 // the parent has counted this many expansions,
	settled  int64                 // and this many successors
	overrun  atomic.Pointer[Error] // a child has reached this meter's limit on expansions
	children sync.Mutex            // guards the counts against them

	_ [64]byte // keeps the next worker's out of this one's cache lines
}

// NewMeter returns a meter that has not started.
func NewMeter(limits Limits) *Meter { return (*Env)(nil).Child(limits) }

// Child returns a meter, not yet started, for an inner search. It has limits of its
// own, while its expansions, memory and time count toward those of the search that
// lent e, if e is not nil. When the inner search stops at a limit on expansions or
// time, e.Interrupted returns an error if that limit was an outer one.
func (e *Env) Child(limits Limits) *Meter {
	limits.MaxNodes = cmp.Or(limits.MaxNodes, math.MaxInt64)
	m := &Meter{limits: limits, outer: e}
	m.Env = Env{Interrupted: m.interrupted, Memory: &m.budget, meter: m}
	m.alarm, m.budget.Limit = &m.ownAlarm, cmp.Or(limits.MaxMemory, DefaultMemory)
	if e != nil {
		m.parent, m.Env.Progress = e.meter, e.Progress
		m.budget.parent, m.budget.Limit = e.Memory, cmp.Or(limits.MaxMemory, e.Memory.Limit)
	}
	if m.parent != nil {
		m.alarm = m.parent.alarm
	}
	return m
}

// Detached returns a running meter for work that may or may not turn out to be part
// of a search. What it counts reaches the search only through [Meter.Absorb].
func Detached(interrupted func() error, memory *Budget) *Meter {
	m := (&Env{Interrupted: interrupted, Memory: memory}).Child(Limits{})
	m.ctx, m.began = context.Background(), time.Now()
	return m
}

// Counts are an amount of work.
type Counts struct{ Expanded, Generated int64 }

// Counts returns the work so far.
func (m *Meter) Counts() Counts { return Counts{m.Expanded, m.Generated} }

// Minus returns the work done since an earlier count.
func (c Counts) Minus(earlier Counts) Counts {
	return Counts{c.Expanded - earlier.Expanded, c.Generated - earlier.Generated}
}

// Absorb counts work that was done under a detached meter. It reports false if that
// would have met a limit here, and then the work must be done again under m.
func (m *Meter) Absorb(c Counts) bool {
	if c.Expanded >= m.limits.MaxNodes-m.Expanded {
		return false
	}
	for range c.Expanded {
		if m.Expand() != nil {
			return false
		}
	}
	m.Generated += c.Generated
	return true
}

// Start begins a period of work under ctx, and returns an error if that has
// already ended. Either way, Stop must follow.
func (m *Meter) Start(ctx context.Context) error {
	m.ctx, m.began = ctx, time.Now()
	m.overrun.Store(nil)
	if ctx.Done() != nil {
		m.unhook = context.AfterFunc(ctx, m.raiseAlarm)
	}
	m.setTimer()
	return m.interrupted()
}

// Stop ends the period.
func (m *Meter) Stop() {
	m.spent = m.Elapsed()
	if m.unhook != nil {
		m.unhook()
	}
	if m.timer != nil {
		m.timer.Stop()
	}
	m.ctx, m.unhook = nil, nil
	m.settle()
}

// Untimed lets the rules be used under ctx between periods of work, or after the
// last, without counting the time. It returns the function that ends this.
func (m *Meter) Untimed(ctx context.Context) (end func()) {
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
	if m.TryExpand() {
		return nil
	}
	_, err := m.grant(1, m.alarm.Swap(false))
	return err
}

// TryExpand is the usual case of Expand, and small enough to be inlined. If it
// reports false it has counted nothing, and Expand must be called.
func (m *Meter) TryExpand() bool {
	if m.Expanded >= m.due || m.alarm.Load() {
		return false
	}
	m.Expanded++
	return true
}

// Attend is Expand for work that expands nothing: it reports if that is due, and
// returns why the work must stop, or nil.
func (m *Meter) Attend() error {
	_, err := m.grant(0, m.alarm.Swap(false))
	return err
}

// grant counts up to n expansions in advance and returns how many. That is at
// least one, unless n is 0 or there is an error.
func (m *Meter) grant(n int64, alarmed bool) (int64, error) {
	m.children.Lock()
	defer m.children.Unlock()
	if err := m.interrupted(); err != nil {
		m.raiseAlarm()
		return 0, err
	}
	if m.Report != nil && m.Elapsed()-m.reported >= reportInterval {
		m.Report()
		m.reported = m.Elapsed()
	}
	if alarmed {
		m.setTimer()
	}
	allowed := min(stride, m.limits.MaxNodes-m.Expanded)
	if allowed == 0 && n > 0 {
		err := &Error{Reason: fmt.Sprintf("the limit of %d expansions was reached", m.limits.MaxNodes)}
		if n > 1 {
			m.overrun.Store(err)
		}
		return 0, err
	}
	if m.parent != nil {
		m.settle()
		got, err := m.parent.grant(min(n, 1)*stride, alarmed)
		if err != nil {
			return 0, err
		}
		m.granted, allowed = m.granted+got, min(allowed, got)
	}
	m.due = m.Expanded + allowed
	n = min(n, allowed)
	m.Expanded += n
	return n, nil
}

// settle makes the parent's counts exact.
func (m *Meter) settle() {
	if p := m.parent; p != nil {
		p.children.Lock()
		defer p.children.Unlock()
		p.Expanded += m.Expanded - m.granted
		p.Generated += m.Generated - m.settled
		m.granted, m.settled, m.due = m.Expanded, m.Generated, 0
	}
}

// Total returns Expanded while children may be running.
func (m *Meter) Total() int64 {
	m.children.Lock()
	defer m.children.Unlock()
	return m.Expanded
}

// Alarmed reports whether Expand has something to attend to.
func (m *Meter) Alarmed() bool { return m.alarm.Load() }

// Poll is Env.Interrupted, but cheap enough for an inner loop.
func (m *Meter) Poll() error {
	if !m.alarm.Load() {
		return nil
	}
	return m.interrupted()
}

func (m *Meter) raiseAlarm() { m.alarm.Store(true) }

// setTimer sets the timer for the next report or the timeout.
func (m *Meter) setTimer() {
	if m.Report == nil && m.limits.Timeout == 0 {
		return
	}
	wait := reportInterval
	if m.limits.Timeout > 0 {
		wait = min(wait, m.limits.Timeout-m.Elapsed())
	}
	if m.timer == nil {
		m.timer = time.AfterFunc(wait, m.raiseAlarm)
	} else {
		m.timer.Reset(wait)
	}
}

func (m *Meter) interrupted() error {
	if m.ctx == nil {
		return nil
	}
	if err := m.overrun.Load(); err != nil {
		return err
	}
	if m.outer != nil {
		if err := m.outer.Interrupted(); err != nil {
			return err
		}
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
