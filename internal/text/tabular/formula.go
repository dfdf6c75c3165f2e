package tabular

import "strings"

// A spreadsheet takes a cell that starts with one of these for a formula.
const formulaSigns = "=+-@\t\r"

// AsText returns a cell that a spreadsheet shows and does not calculate: if need
// be, it puts an apostrophe in front.
func AsText(cell string) string {
	if bare := strings.TrimLeft(cell, "' "); bare != "" && strings.ContainsAny(bare[:1], formulaSigns) {
		return "'" + cell
	}
	return cell
}

// FromText undoes AsText.
func FromText(cell string) string {
	if rest, marked := strings.CutPrefix(cell, "'"); marked && AsText(rest) == cell {
		return rest
	}
	return cell
}
