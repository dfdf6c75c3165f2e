package term

import (
	"fmt"
	"io"
	"strings"
)

// EscapedJSON returns a writer for JSON text. It escapes the characters that
// JSON allows in a string but a terminal would obey. Each write must hold whole
// characters.
func EscapedJSON(w io.Writer) io.Writer { return escapedJSON{w} }

type escapedJSON struct{ w io.Writer }

func (h escapedJSON) Write(p []byte) (int, error) {
	var b strings.Builder
	b.Grow(len(p))
	for _, r := range string(p) {
		if r > '~' && IsControl(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	if _, err := io.WriteString(h.w, b.String()); err != nil {
		return 0, err
	}
	return len(p), nil
}
