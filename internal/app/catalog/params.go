package catalog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile is the most that ReadText reads.
const maxFile = 256 << 20

// Params are the key=value arguments of a puzzle.
type Params map[string]Param

// A Param is one value, with any file that it names already read.
type Param struct {
	Given string // as it was typed
	File  string // the file that Text came from, or ""
	Text  string // what the script receives
}

// ParseParams reads key=value arguments. Of two with one key, the later counts.
func ParseParams(args []string) (Params, error) {
	params := Params{}
	for _, arg := range args {
		key, value, ok := strings.Cut(arg, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf(`%q is not key=value; quote a value with spaces, as in board="1 2 3"`, arg)
		}
		param, err := NewParam(value, "")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		params[key] = param
	}
	return params, nil
}

// NewParam reads one value. "@path" is the text of a file, relative to dir,
// and a leading "@@" is one "@".
func NewParam(given, dir string) (Param, error) {
	path, marked := strings.CutPrefix(given, "@")
	if !marked || strings.HasPrefix(path, "@") {
		return Param{Given: given, Text: path}, nil
	}
	if path == "" {
		return Param{}, errors.New("a file's path must follow @; write @@ for the sign itself")
	}
	if path = ExpandHome(path); dir != "" && !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	text, err := ReadText(path)
	return Param{Given: given, File: path, Text: text}, err
}

// ExpandHome replaces a leading "~/", which a shell leaves alone after "@" and
// which no shell sees in the REPL.
func ExpandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// Reread returns the same parameters with their files read again.
func (p Params) Reread() (Params, error) {
	var args []string
	for key, param := range p {
		args = append(args, key+"="+param.Given)
	}
	slices.Sort(args)
	return ParseParams(args)
}

// With returns the parameters with some added or replaced.
func (p Params) With(changes Params) Params {
	all := Params{}
	maps.Copy(all, p)
	maps.Copy(all, changes)
	return all
}

// ReadText returns a file as UTF-8 with no byte-order mark and "\n" line ends.
// Bytes that are not UTF-8 stay as they are, for the format's reader to judge.
func ReadText(path string) (string, error) { return readAtMost(path, maxFile) }

func readAtMost(path string, limit int64) (string, error) {
	text, err := decode(path, limit)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

func decode(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	tooLarge := fmt.Errorf("it may hold at most %d MiB", limit>>20)
	if info.Size() > limit {
		return "", tooLarge
	}
	var text strings.Builder
	text.Grow(int(info.Size()))
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(&text, io.LimitReader(decoded, limit+1)); err != nil {
		return "", err
	}
	if int64(text.Len()) > limit {
		return "", tooLarge
	}
	return text.String(), nil
}
