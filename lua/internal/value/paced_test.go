package value

import (
	"errors"
	"slices"
	"testing"
)

func TestLargeBlocksAreWrittenBetweenPolls(t *testing.T) {
	m := newMachine(t, 1<<30)
	items := make([]int64, largeBlock/8+3)
	for i := range items {
		items[i] = int64(i)
	}
	polls, stop := 0, error(nil)
	m.env.Interrupted = func() error { polls++; return stop }
	larger := Enlarge(m, items, len(items)+5)
	if !slices.Equal(larger, items) || cap(larger) != len(items)+5 || polls < largeBlock/paceBytes {
		t.Errorf("%d items in room for %d, after %d polls", len(larger), cap(larger), polls)
	}
	polls = 0
	if clearPaced(m, larger); slices.Max(larger) != 0 || polls != largeBlock/paceBytes {
		t.Errorf("clearing left %d, after %d polls", slices.Max(larger), polls)
	}
	stop = errors.New("stop")
	if err := failure(m, func() { Enlarge(m, items, len(items)) }); !errors.Is(err, stop) {
		t.Errorf("a copy ended with %v", err)
	}
}
