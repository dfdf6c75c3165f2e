package shell

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestCgroupLimit(t *testing.T) {
	const own, mounts, v2, v1 = "proc/self/cgroup", "proc/self/mountinfo", "sys/fs/cgroup/", "sys/fs/cgroup/memory/"
	for name, c := range map[string]struct {
		files map[string]string
		want  uint64
	}{
		"none":        {map[string]string{own: "0::/a\n", v2 + "a/memory.max": "max\n"}, math.MaxInt64},
		"a container": {map[string]string{own: "0::/\n", v2 + "memory.max": "100\n"}, 100},
		"a parent": {map[string]string{
			own: "0::/a/b/c\n", v2 + "a/memory.max": "100\n", v2 + "a/b/memory.max": "200\n", v2 + "a/b/c/memory.max": "max\n", v2 + "z/memory.max": "1\n",
		}, 100},
		"a parent in version 1": {map[string]string{
			own: "5:cpu:/z\n4:blkio,memory:/a/b\n", v1 + "a/memory.limit_in_bytes": "100\n", v1 + "a/b/memory.limit_in_bytes": "9223372036854771712\n",
			v1 + "z/memory.limit_in_bytes": "1\n",
		}, 100},
		"a parent out of sight": {map[string]string{own: "4:memory:/docker/a\n", v1 + "memory.stat": "cache 1\nhierarchical_memory_limit 100\nx 2\n"}, 100},
		"part of the tree, mounted elsewhere": {map[string]string{
			own: "0::/pods/a/b\n", mounts: "30 20 0:26 /pods /mnt/groups rw shared:4 - cgroup2 cgroup2 rw\n", "mnt/groups/a/memory.max": "100\n",
		}, 100},
		"a group outside the namespace": {map[string]string{own: "0::/../a\n", "sys/fs/a/memory.max": "1\n"}, math.MaxInt64},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cgroupLimit(root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
