package batch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Shard is the Kth of N shares of some numbered work, and the value of the flag
// --shard. Items are dealt out in turn, because the hard ones tend to come
// together. The zero Shard is all of the work.
type Shard struct{ K, N int64 }

// Set reads "K/N".
func (s *Shard) Set(text string) error {
	top, bottom, _ := strings.Cut(text, "/")
	k, badK := strconv.ParseInt(strings.TrimSpace(top), 10, 32)
	n, badN := strconv.ParseInt(strings.TrimSpace(bottom), 10, 32)
	if badK != nil || badN != nil || k < 1 || k > n {
		return errors.New("write K/N with K from 1 to N, as in 2/8")
	}
	*s = Shard{k, n}
	return nil
}

func (s *Shard) String() string {
	if s.N == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.K, s.N)
}

// Type names the kind of value, as a flag must.
func (*Shard) Type() string { return "K/N" }

// Len returns how many of the items 0 to total-1 are the shard's.
func (s *Shard) Len(total int64) int64 {
	if total <= s.Item(0) {
		return 0
	}
	return (total-s.Item(0)-1)/max(s.N, 1) + 1
}

// Item returns the shard's ith item. Both count from 0.
func (s *Shard) Item(i int64) int64 { return i*max(s.N, 1) + max(s.K, 1) - 1 }
