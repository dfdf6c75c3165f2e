package syntax

import (
	"math/big"
	"strings"
)

// LosesDigits reports whether text is a whole number, in decimal or hexadecimal
// digits, that no float equals.
func LosesDigits(text string) bool {
	const fewest = 16 // 2⁵³ has this many characters in either base
	if len(text) < fewest {
		return false
	}
	digits, base := strings.TrimLeft(strings.TrimSpace(text), "+-"), 10
	if rest, hex := strings.CutPrefix(strings.ToLower(digits), "0x"); hex {
		digits, base = rest, 16
	}
	n, whole := new(big.Int).SetString(digits, base)
	return whole && n.BitLen()-int(n.TrailingZeroBits()) > 53
}

// noteRounding records the first numeral that loses digits, but for those that
// people write to mean "very large".
func (r *resolver) noteRounding(text string, line int) {
	if r.file.Rounded == nil && strings.Trim(text, "9") != "" && text != "9223372036854775807" && LosesDigits(text) {
		r.file.Rounded = &Site{File: r.file, Line: line, Operands: []string{text}}
	}
}
