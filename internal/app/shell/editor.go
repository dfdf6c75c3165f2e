package shell

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/sextant/sextant/internal/app/session"
)

// runEditor opens a file in the user's text editor, and waits for that to end.
func runEditor(path string, config session.Config) error {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(os.Getenv("EDITOR"), os.Getenv("VISUAL"), fallback)
	words := []string{editor}
	if !config.Files.IsFile(editor) { // it may come with flags
		if words, _ = session.Split(editor); len(words) == 0 {
			return fmt.Errorf("cannot make sense of the editor %q; set EDITOR", editor)
		}
	}
	// No context: Ctrl-C must not end an editor that holds unsaved work.
	cmd := exec.Command(words[0], append(words[1:], path)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = config.Keyboard, config.Out, config.Err
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor %s failed, so nothing was reloaded: %w", editor, err)
	}
	return nil
}
