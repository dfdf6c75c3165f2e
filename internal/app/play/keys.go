package play

import (
	"context"
	"io"
)

// A key is the character typed, or a name such as "up".
type key string

const (
	keyTab     key = "\t"
	keyBackTab key = "back tab"
	keyQuit    key = "q"
	keyCtrlC   key = "\x03"
	keyCtrlD   key = "\x04"
	escape         = 0x1b
)

// The last bytes of the escape sequences that mean something here.
var sequences = map[byte]key{'A': "up", 'B': "down", 'C': "right", 'D': "left", 'Z': keyBackTab}

// readKeys sends keys until one that ends the game, and returns how that ends it: with
// context.Canceled for Ctrl-C. It reads byte by byte, so that whatever is typed next is
// left for the prompt.
func readKeys(ctx context.Context, in io.Reader, keys chan<- key) error {
	for {
		k, err := readKey(in)
		switch {
		case k == keyCtrlC:
			return context.Canceled
		case err != nil || k == keyQuit || k == "Q" || k == keyCtrlD || ctx.Err() != nil:
			return nil
		}
		select {
		case keys <- k:
		default: // so many keys are waiting that more are of no use
		}
	}
}

func readKey(in io.Reader) (key, error) {
	var one [1]byte
	var err error
	next := func() byte {
		if err == nil {
			_, err = io.ReadFull(in, one[:])
		}
		return one[0]
	}
	b, escaped := next(), false
	for ; err == nil && b == escape; b = next() {
		escaped = true
	}
	if !escaped || b != '[' && b != 'O' {
		return key([]byte{b}), err
	}
	// Parameters, as for Shift or Ctrl, are the bytes from 0x20 to 0x3F (ECMA-48, 5.4).
	for b = next(); err == nil && b >= 0x20 && b < 0x40; {
		b = next()
	}
	return sequences[b], err
}
