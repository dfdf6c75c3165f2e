package lua

import (
	"slices"
	"strings"
	"sync"

	"github.com/sextant/sextant/lua/internal/value"
)

// A script keeps at most this many warnings of a kind, and bytes of each.
const maxWarnings, maxWarningBytes = 20, 1000

// A warningList holds each text once. All the instances of a script share it.
type warningList struct {
	mu    sync.Mutex
	texts []string
}

func (l *warningList) add(text string) {
	if len(text) > maxWarningBytes {
		text = strings.ToValidUTF8(text[:maxWarningBytes], "") + "..."
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.texts) < maxWarnings && !slices.Contains(l.texts, text) {
		l.texts = append(l.texts, strings.Clone(text))
	}
}

// after returns a function that gives what first does, if that is not nil, and
// then the list as it stands.
func (l *warningList) after(first func() []string) func() []string {
	return func() (texts []string) {
		if first != nil {
			texts = first()
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		return slices.Concat(texts, l.texts)
	}
}

// Warnings returns the reasons found so far to think that the script or its
// input does not mean what its author meant. Searches may add to them.
func (s *Script) Warnings() []string {
	if s.model.View.Warnings == nil { // it is not yet a puzzle
		return s.warnings.after(nil)()
	}
	return s.model.View.Warnings()
}

// showWarnings adds the script's warnings to those of its model.
func (s *Script) showWarnings() {
	view := &s.model.View
	view.Warnings = s.warnings.after(view.Warnings)
	view.UnsolvableWarnings = s.unsolvableWarnings.after(view.UnsolvableWarnings)
}

// warn adds to the script's Warnings.
func (in *instance) warn(text string) { in.script.warnings.add(text) }

// warnIfUnsolvable is warn for a text that matters only if there is no path.
func (in *instance) warnIfUnsolvable(text string) { in.script.unsolvableWarnings.add(text) }

// scriptWarn is sextant.warn.
func (in *instance) scriptWarn(args value.Args) value.Value {
	in.m.Effect(value.Printed)
	switch text := in.m.StringArg(args, 0); {
	case len(args) < 2 || args[1].IsNil():
		in.warn(text)
	case in.m.StringArg(args, 1) == "unsolvable":
		in.warnIfUnsolvable(text)
	default:
		in.m.FailArg(1, `write "unsolvable", or leave it out`)
	}
	return value.Value{}
}
