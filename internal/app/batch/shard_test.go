package batch

import (
	"fmt"
	"slices"
	"testing"
)

func TestShardsCoverEachItemOnce(t *testing.T) {
	for total := range int64(12) {
		for n := 1; n <= 5; n++ {
			seen := make([]int, total)
			for k := 1; k <= n; k++ {
				var s Shard
				if err := s.Set(fmt.Sprintf("%d/%d", k, n)); err != nil {
					t.Fatal(err)
				}
				for i := range s.Len(total) {
					seen[s.Item(i)]++
				}
			}
			if slices.ContainsFunc(seen, func(times int) bool { return times != 1 }) {
				t.Errorf("%d shards of %d items cover them %v times", n, total, seen)
			}
		}
	}
}

func TestBadShards(t *testing.T) {
	for _, text := range []string{"", "2", "0/4", "5/4", "1/0", "-1/2", "a/b", "1/2/3", "1.5/2"} {
		if err := new(Shard).Set(text); err == nil {
			t.Errorf("%q is taken for a shard", text)
		}
	}
}
