package repl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sextant/sextant/internal/app/session"
	"github.com/sextant/sextant/internal/app/term"
)

const maxLine = 16 << 20

// errAborted is Ctrl-C at the prompt.
var errAborted = errors.New("the line was abandoned")

// An input is where lines come from. Each read lies between begin and end,
// but may still be waiting at end.
type input interface {
	begin()
	read(prompt string) (string, error)
	end()
	close()
}

func newInput(o Options, config session.Config, s *session.Session) input {
	if !term.IsTerminal(o.In) {
		return newPlain(transform.NewReader(o.In, unicode.BOMOverride(transform.Nop)), io.Discard)
	}
	if o.In == io.Reader(os.Stdin) && o.Out == io.Writer(os.Stdout) && term.IsTerminal(o.Out) {
		if e, ok := newEditor(config, s.Complete); ok {
			return e
		}
	}
	return newPlain(o.In, o.Err)
}

// plain reads lines with no editing.
type plain struct {
	lines   *bufio.Scanner
	prompts io.Writer
}

func newPlain(in io.Reader, prompts io.Writer) plain {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	lines.Split(anyLineEnd())
	return plain{lines, prompts}
}

// anyLineEnd returns bufio.ScanLines for text in which a lone "\r" ends a line too.
func anyLineEnd() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		if n := bytes.IndexAny(data[start:], "\r\n"); n >= 0 {
			afterCR = data[start+n] == '\r'
			return start + n + 1, data[start : start+n], nil
		} else if atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}

func (plain) begin() {}
func (plain) end()   {}
func (plain) close() {}

func (p plain) read(prompt string) (string, error) {
	fmt.Fprint(p.prompts, prompt)
	if p.lines.Scan() {
		return p.lines.Text(), nil
	}
	fmt.Fprintln(p.prompts)
	switch err := p.lines.Err(); {
	case err == nil:
		return "", io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return "", fmt.Errorf("a line may hold at most %s; pass long text as key=@file", term.Bytes(maxLine))
	default:
		return "", err
	}
}
