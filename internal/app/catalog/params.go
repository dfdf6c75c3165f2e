package catalog

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
)

// Params are the key=value arguments of a puzzle.
type Params map[string]Param

// A Param is one value, with any file that it names already read.
type Param struct {
	Given string // as it was typed
	File  string // the file that Text came from, or ""
	Text  string // what the script receives
}

// ParseParams reads key=value arguments. Of two with one key, the later counts.
func (f Files) ParseParams(args []string) (Params, error) {
	params := Params{}
	for _, arg := range args {
		key, value, ok := strings.Cut(arg, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf(`%q is not key=value; quote a value with spaces, as in board="1 2 3"`, arg)
		}
		param, err := f.NewParam(value, "")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		params[key] = param
	}
	return params, nil
}

// NewParam reads one value. "@path" is the text of a file, relative to dir,
// "@-" is that of standard input, and a leading "@@" is one "@".
func (f Files) NewParam(given, dir string) (Param, error) {
	path, marked := strings.CutPrefix(given, "@")
	if !marked || strings.HasPrefix(path, "@") {
		return Param{Given: given, Text: path}, nil
	}
	if path == "" {
		return Param{}, errors.New("a file's path must follow @; write @@ for the sign itself")
	}
	if path == stdinPath {
		text, err := f.ReadText(path)
		return Param{Given: given, File: stdinName, Text: text}, err
	}
	if path = f.ExpandHome(path); dir != "" && !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	text, err := f.ReadText(path)
	return Param{Given: given, File: path, Text: text}, err
}

// With returns the parameters with some added or replaced.
func (p Params) With(changes Params) Params {
	all := Params{}
	maps.Copy(all, p)
	maps.Copy(all, changes)
	return all
}
