// Package lib is the library that scripts see: an allowlist from Lua 5.1's,
// with a few additions. Both engines call these same functions.
package lib

import (
	"io"

	"github.com/sextant/sextant/lua/internal/rt"
)

// Open fills the globals of a new machine. The table "sextant" gets its pure
// helpers here; the host adds require and whatever concerns puzzles.
//
// print writes to output, once for each call.
func Open(m *rt.Machine, output io.Writer) {
	_, _ = m, output
}
