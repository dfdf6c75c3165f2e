package stdlib

import (
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

// A class is a set of kinds of byte, as in C's "C" locale.
type class uint8

const (
	lower class = 1 << iota
	upper
	decimal
	hexadecimal
	space
	control
	punctuation
	zero

	letter = lower | upper
)

var kinds = func() (kinds [256]class) {
	mark := func(kind class, ranges string) {
		for ; ranges != ""; ranges = ranges[2:] {
			for b := ranges[0]; b <= ranges[1]; b++ {
				kinds[b] |= kind
			}
		}
	}
	mark(lower, "az")
	mark(upper, "AZ")
	mark(decimal, "09")
	mark(hexadecimal, "09afAF")
	mark(space, "\t\r  ")
	mark(control, "\x00\x1f\x7f\x7f")
	mark(punctuation, "!/:@[\x60{~")
	mark(zero, "\x00\x00")
	return kinds
}()

// classes gives the meaning of each small letter after a %.
var classes = [256]class{
	'a': letter, 'c': control, 'd': decimal, 'g': letter | decimal | punctuation, 'l': lower, 'p': punctuation,
	's': space, 'u': upper, 'w': letter | decimal, 'x': hexadecimal, 'z': zero,
}

func is(b byte, c class) bool { return kinds[b]&c != 0 }

// matchesEscape reports whether b matches % followed by name. Lua 5.1 has no %g.
func (x *matcher) matchesEscape(b, name byte) bool {
	if c := classes[name|0x20]; c != 0 && (name|0x20 != 'g' || x.m.Lua54) {
		return is(b, c) == (name&0x20 != 0)
	}
	return b == name
}

const (
	maxCaptures = 32
	// maxChoices bounds the repeats and captures of a pattern that can be
	// pending at once, and with them the recursion.
	maxChoices = 5000

	// These stand for the end of a capture that has none.
	unfinished, positional = -1, -2
	noMatch                = -1
	// pastEnd stands for a byte beyond the pattern.
	pastEnd = 256
)

// A matcher matches a Lua pattern by backtracking. As in Lua, a fault in the
// pattern is found only when the match reaches it.
type matcher struct {
	m                *value.Machine
	subject, pattern string
	depth, count     int
	captures         [maxCaptures]struct{ from, to int32 }
}

// start prepares a search, and reports whether ^ may and does anchor it.
func (x *matcher) start(m *value.Machine, subject, pattern string, mayAnchor bool) (anchored bool) {
	if x.m, x.subject, x.pattern = m, subject, pattern; !m.Lua54 {
		x.pattern = beforeZero(m, pattern)
	}
	if mayAnchor {
		x.pattern, anchored = strings.CutPrefix(x.pattern, "^")
	}
	return anchored
}

// search returns the bounds of the first match at or after from, or ends at noMatch.
// In Lua 5.4 a match may not end where the one before it did.
func (x *matcher) search(from, lastEnd int, anchored bool) (int, int) {
	first, firstEnd := 0, 0
	if !anchored && from <= len(x.subject) {
		first, firstEnd = x.neededItem()
	}
	for ; from <= len(x.subject); from++ {
		if firstEnd > 0 {
			if from = x.skip(from, first, firstEnd, false); from == len(x.subject) {
				return from + 1, noMatch
			}
		}
		x.count = 0
		if to := x.try(from, 0); anchored || to != noMatch && (to != lastEnd || !x.m.Lua54) {
			return from, to
		}
	}
	return from, noMatch
}

// neededItem returns the bounds of the pattern's first item if every match starts with
// a byte that fits it. Otherwise they are 0.
func (x *matcher) neededItem() (p, end int) {
	for p < 4 && x.at(p) == '(' {
		if p++; x.at(p) == ')' {
			p++
		}
	}
	switch first, second := x.at(p), x.at(p+1); {
	case first == pastEnd, first == '(', first == ')', first == '$':
		return 0, 0
	case first == '%' && (second == 'b' || second == 'f' || is(byte(second), decimal)):
		return 0, 0
	}
	end = x.itemEnd(p)
	if repeat := x.at(end); repeat == '*' || repeat == '-' || repeat == '?' {
		return 0, 0
	}
	return p, end
}

// skip passes the bytes from s on for as long as whether they fit pattern[p:end] is fit.
func (x *matcher) skip(s, p, end int, fit bool) int {
	switch first := x.pattern[p]; {
	case first == '%' && classes[x.pattern[p+1]] != 0 && x.pattern[p+1] != 'g':
		for c := classes[x.pattern[p+1]]; s < len(x.subject) && is(x.subject[s], c) == fit; s++ {
			pace(x.m, s)
		}
	case !fit && end == p+1 && first != '.':
		if i := indexByte(x.m, x.subject[s:], first); i >= 0 {
			return s + i
		}
		return len(x.subject)
	default:
		for ; s < len(x.subject) && x.takes(s, p, end) == fit; s++ {
			pace(x.m, s)
		}
	}
	return s
}

// try matches the pattern from p on against the subject from s on, and returns
// the end of the match.
func (x *matcher) try(s, p int) int {
	if x.depth++; x.depth > maxChoices {
		x.m.Fail("pattern too complex")
	}
	s = x.match(s, p)
	x.depth--
	return s
}

// These mark the bytes of a pattern that begin more than a plain item, and that repeat one.
var (
	special = [256]bool{'(': true, ')': true, '$': true, '%': true, '[': true}
	repeats = [pastEnd + 1]bool{'*': true, '+': true, '-': true, '?': true}
)

func (x *matcher) match(s, p int) int {
	for x.m.Tick(); p < len(x.pattern) && s != noMatch; x.m.Tick() {
		first, second := x.pattern[p], x.at(p+1)
		switch {
		case !special[first] && !repeats[second]:
			if s == len(x.subject) || first != '.' && first != x.subject[s] {
				return noMatch
			}
			s, p = s+1, p+1
		case first == '(' && second == ')':
			return x.open(s, p+2, positional)
		case first == '(':
			return x.open(s, p+1, unfinished)
		case first == ')':
			return x.close(s, p+1)
		case first == '$' && second == pastEnd:
			if s < len(x.subject) {
				return noMatch
			}
			return s
		case first == '%' && second == 'b':
			s, p = x.balanced(s, p+2), p+4
		case first == '%' && second == 'f':
			s, p = x.frontier(s, p+2)
		case first == '%' && is(byte(second), decimal):
			s, p = x.repeated(s, second-'1'), p+2
		default:
			end := x.itemEnd(p)
			switch x.at(end) {
			case '*':
				return x.longest(s, s, p, end)
			case '+':
				return x.longest(s, s+1, p, end)
			case '-':
				return x.shortest(s, p, end)
			case '?':
				if x.takes(s, p, end) {
					if to := x.try(s+1, end+1); to != noMatch {
						return to
					}
				}
				p = end + 1
			default:
				if !x.takes(s, p, end) {
					return noMatch
				}
				s, p = s+1, end
			}
		}
	}
	return s
}

func (x *matcher) at(p int) int {
	if p < len(x.pattern) {
		return int(x.pattern[p])
	}
	return pastEnd
}

// itemEnd returns the end of the byte, class or set that starts at p.
func (x *matcher) itemEnd(p int) int {
	switch x.pattern[p] {
	case '%':
		if x.at(p+1) == pastEnd {
			x.m.Fail("malformed pattern (ends with '%%')")
		}
		return p + 2
	case '[':
		if p++; x.at(p) == '^' {
			p++
		}
		for first := p; p == first || x.at(p) != ']'; p++ {
			x.m.Tick()
			if x.at(p) == '%' {
				p++
			}
			if x.at(p) == pastEnd {
				x.m.Fail("malformed pattern (missing ']')")
			}
		}
	}
	return p + 1
}

// takes reports whether the subject has a byte at s that fits pattern[p:end].
func (x *matcher) takes(s, p, end int) bool {
	if s >= len(x.subject) {
		return false
	}
	switch b := x.subject[s]; x.pattern[p] {
	case '.':
		return true
	case '%':
		return x.matchesEscape(b, x.pattern[p+1])
	case '[':
		return x.inSet(b, p, end)
	default:
		return b == x.pattern[p]
	}
}

func (x *matcher) inSet(b byte, p, end int) bool {
	set, negated := strings.CutPrefix(x.pattern[p+1:end], "^")
	for i, last := 0, len(set)-1; i < last; i++ {
		x.m.Tick()
		found := b == set[i]
		if set[i] == '%' {
			i++
			found = x.matchesEscape(b, set[i])
		} else if set[i+1] == '-' && i+2 < last {
			found = set[i] <= b && b <= set[i+2]
			i += 2
		}
		if found {
			return !negated
		}
	}
	return negated
}

// longest repeats an item as often as it can, and at least up to least.
func (x *matcher) longest(s, least, p, end int) int {
	for s = x.skip(s, p, end, true); s >= least; s-- {
		if to := x.try(s, end+1); to != noMatch {
			return to
		}
	}
	return noMatch
}

func (x *matcher) shortest(s, p, end int) int {
	for ; ; s++ {
		if to := x.try(s, end+1); to != noMatch || !x.takes(s, p, end) {
			return to
		}
	}
}

func (x *matcher) balanced(s, p int) int {
	opener, closer := x.at(p), x.at(p+1)
	if closer == pastEnd {
		x.m.FailAt(1, worded(x.m, "unbalanced pattern", "malformed pattern (missing arguments to '%b')"))
	}
	if s >= len(x.subject) || int(x.subject[s]) != opener {
		return noMatch
	}
	for depth := 1; s+1 < len(x.subject); pace(x.m, s) {
		switch s++; int(x.subject[s]) {
		case closer:
			if depth--; depth == 0 {
				return s + 1
			}
		case opener:
			depth++
		}
	}
	return noMatch
}

func (x *matcher) frontier(s, p int) (int, int) {
	if x.at(p) != '[' {
		x.m.Fail("missing '[' after '%%f' in pattern")
	}
	var before, after byte
	if s > 0 {
		before = x.subject[s-1]
	}
	if s < len(x.subject) {
		after = x.subject[s]
	}
	end := x.itemEnd(p)
	if x.inSet(before, p, end) || !x.inSet(after, p, end) {
		return noMatch, end
	}
	return s, end
}

// repeated matches the text of an earlier capture.
func (x *matcher) repeated(s, i int) int {
	if i < 0 || i >= x.count || x.captures[i].to == unfinished {
		x.failCapture(i)
	}
	c := x.captures[i]
	if c.to == positional {
		return noMatch
	}
	earlier := x.subject[c.from:c.to]
	x.m.Spend(len(earlier) / 256)
	if !strings.HasPrefix(x.subject[s:], earlier) {
		return noMatch
	}
	return s + len(earlier)
}

func (x *matcher) failCapture(i int) {
	if x.m.Lua54 {
		x.m.Fail("invalid capture index %%%d", i+1)
	}
	x.m.Fail("invalid capture index")
}

func (x *matcher) open(s, p int, kind int32) int {
	if x.count == maxCaptures {
		x.m.Fail("too many captures")
	}
	x.captures[x.count].from, x.captures[x.count].to = int32(s), kind
	x.count++
	to := x.try(s, p)
	if to == noMatch {
		x.count--
	}
	return to
}

func (x *matcher) close(s, p int) int {
	i := x.count - 1
	for i >= 0 && x.captures[i].to != unfinished {
		i--
	}
	if i < 0 {
		x.m.Fail("invalid pattern capture")
	}
	x.captures[i].to = int32(s)
	to := x.try(s, p)
	if to == noMatch {
		x.captures[i].to = unfinished
	}
	return to
}

// capture returns capture i of the match subject[from:to], which stands in for
// the first if the pattern has none.
func (x *matcher) capture(i, from, to int) value.Value {
	switch c := x.captures[i]; {
	case i == 0 && x.count == 0:
	case i >= x.count:
		x.failCapture(i)
	case c.to == unfinished:
		x.m.Fail("unfinished capture")
	case c.to == positional:
		return value.Int(int(c.from) + 1)
	default:
		from, to = int(c.from), int(c.to)
	}
	return x.m.Substring(x.subject, from, to)
}

// results returns every capture of a match, as the result of a call.
func (x *matcher) results(from, to int) value.Value {
	if x.count <= 1 {
		return x.capture(0, from, to)
	}
	x.m.Results = x.m.Results[:0]
	return x.moreResults(from, to)
}

// moreResults adds the pattern's own captures to the results so far.
func (x *matcher) moreResults(from, to int) value.Value {
	for i := range x.count {
		x.m.Results = append(x.m.Results, x.capture(i, from, to))
	}
	return x.m.Many()
}
