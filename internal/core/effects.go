package core

import "errors"

// ErrSideEffect is the error of a speculative callback that was about to have a
// side effect.
var ErrSideEffect = errors.New("the callback has a side effect")

// SpeculativeRules are ByteRules that can tell when a callback has a side
// effect: anything that outlives the call, such as changing a table or a variable
// that was there before it, printing, or drawing a random number. Until the first
// of those, any instance of the rules answers as any other would, so a search may
// share its calls among several and make them in any order.
type SpeculativeRules interface {
	ByteRules
	// HadSideEffect reports whether a callback has had one since the rules were
	// opened. What loading did does not count. It is cheap enough to ask after every call.
	HadSideEffect() bool
	// Speculate turns speculation on or off. While it is on, a callback stops just
	// before its first side effect, with an error that matches ErrSideEffect and that
	// the script cannot catch. The rules are then as they were before the call.
	Speculate(on bool)
}
