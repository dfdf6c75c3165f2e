package value

// A baseline is how a machine stood when loading ended.
type baseline struct {
	lastID  uint32
	claimed int64 // but for Held
}

// maxSpare is how many bytes callbacks may claim before Reset gives up their pools.
const maxSpare = 256 << 10

// Unchanged reports whether no callback is under way, and none has left anything
// behind for a later one to find.
func (m *Machine) Unchanged() bool {
	return m.level == 0 && m.Effects.Done&^(Printed|CalledHost|Addressed) == 0
}

// Reset makes a detached machine that is Unchanged just as it was after loading,
// but for its compiled code and a little spare memory.
func (m *Machine) Reset() {
	m.Effects, m.lastID = Effects{}, m.asLoaded.lastID
	if m.grown <= maxSpare {
		return
	}
	m.pools = pools{arena: m.arena}
	m.Buffer, m.Results, m.Arguments, m.promoted = nil, nil, nil, nil
	m.claimed, m.grown = m.asLoaded.claimed+int64(m.Held+m.Engine.Shrink()), 0
	m.audited, m.credit = m.claimed, 0
}
