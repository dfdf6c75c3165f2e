package term

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// A Style is a colour or an emphasis, as the parameters of an ANSI SGR code.
type Style string

// The styles in common use.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// A Screen is a command's two output streams. They share a status line, which
// makes way for whatever either one prints. It is safe for concurrent use.
type Screen struct {
	Out, Err *Stream

	mu     sync.Mutex
	status bool // the status line is showing
}

// A Stream is standard output or standard error.
type Stream struct {
	// Terminal and Colour say what the reader at the far end can take.
	Terminal, Colour bool

	screen *Screen
	w      io.Writer
	err    error
}

// NewScreen returns a screen that writes to the given streams.
func NewScreen(out, err io.Writer) *Screen {
	s := &Screen{}
	stream := func(w io.Writer) *Stream {
		terminal := IsTerminal(w) && os.Getenv("TERM") != "dumb"
		return &Stream{Terminal: terminal, Colour: terminal && os.Getenv("NO_COLOR") == "", screen: s, w: w}
	}
	s.Out, s.Err = stream(out), stream(err)
	return s
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Status replaces the status line, if standard error is a terminal. The empty
// string removes it.
func (s *Screen) Status(line string) {
	if !s.Err.Terminal {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.show(Cut(Line(line), s.Err.Width()-1))
}

func (s *Screen) show(line string) {
	if s.status || line != "" {
		_, _ = io.WriteString(s.Err.w, "\r\x1b[K"+line)
	}
	s.status = line != ""
}

func (s *Stream) Write(p []byte) (int, error) {
	s.screen.mu.Lock()
	defer s.screen.mu.Unlock()
	if s.Terminal {
		s.screen.show("")
	}
	n, err := s.w.Write(p)
	if s.err == nil {
		s.err = err
	}
	return n, err
}

// Failure returns the error of the first write that failed.
func (s *Stream) Failure() error {
	s.screen.mu.Lock()
	defer s.screen.mu.Unlock()
	return s.err
}

// Size returns the columns and rows of the terminal, or 100 and 24 for any other stream.
func (s *Stream) Size() (width, height int) {
	if file, ok := s.w.(*os.File); ok && s.Terminal {
		if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 && height > 0 {
			return width, height
		}
	}
	return 100, 24
}

// Width returns the columns that Size does.
func (s *Stream) Width() int {
	width, _ := s.Size()
	return width
}

// Erase removes the lines just written to a terminal, and reports whether it
// could: they must neither have wrapped nor scrolled out of sight.
func (s *Stream) Erase(written string) bool {
	width, height := s.Size()
	lines := strings.Count(written, "\n")
	if !s.Terminal || lines >= height || Widest(written) > width {
		return false
	}
	fmt.Fprintf(s, "\r\x1b[%dA\x1b[J", lines)
	return true
}

// Paint returns text in a style, if the stream takes colour.
func (s *Stream) Paint(style Style, text string) string {
	if !s.Colour || text == "" || style == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Escaped returns a writer that spells out whatever would command a terminal.
// Each write must hold whole characters.
func Escaped(w io.Writer) io.Writer { return escaped{w} }

type escaped struct{ w io.Writer }

func (h escaped) Write(p []byte) (int, error) {
	if _, err := io.WriteString(h.w, escape(string(p), "\n\t")); err != nil {
		return 0, err
	}
	return len(p), nil
}
