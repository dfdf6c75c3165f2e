// Package puzzles holds the bundled puzzle scripts.
package puzzles

import (
	"embed"
	"io/fs"
)

//go:embed *.lua
var files embed.FS

// FS returns the scripts, each as NAME.lua, for lua.LoadFS.
func FS() fs.FS { return files }
