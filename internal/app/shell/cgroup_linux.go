package shell

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// cgroupLimit returns the least memory limit on this process's control group
// and on those above it, in either version of Linux's interface: see cgroups(7).
func cgroupLimit(root fs.FS) uint64 {
	least := uint64(math.MaxInt64)
	for _, dir := range cgroupFolders(root) {
		for _, name := range []string{"memory.max", "memory.limit_in_bytes"} {
			if limit, ok := numberAfter(root, path.Join(dir, name), ""); ok {
				least = min(least, limit)
			}
		}
		// Version 1 also tells of groups above those that a container can see.
		if limit, ok := numberAfter(root, path.Join(dir, "memory.stat"), "hierarchical_memory_limit "); ok {
			least = min(least, limit)
		}
	}
	return least
}

// cgroupFolders returns the folders of the process's groups and of their parents.
func cgroupFolders(root fs.FS) []string {
	// Each mount point shows the tree from some group down.
	type mount struct{ point, top string }
	mounts := map[bool][]mount{false: {{"/sys/fs/cgroup", "/"}}, true: {{"/sys/fs/cgroup/memory", "/"}}} // by whether it is version 1
	hasMemory := func(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }
	text, _ := fs.ReadFile(root, "proc/self/mountinfo")
	for line := range strings.Lines(string(text)) {
		where, what, _ := strings.Cut(line, " - ")
		if w, kind := strings.Fields(where), strings.Fields(what); len(w) > 4 && len(kind) > 2 {
			if v1 := kind[0] == "cgroup" && hasMemory(kind[2]); v1 || kind[0] == "cgroup2" {
				mounts[v1] = append(mounts[v1], mount{w[4], w[3]})
			}
		}
	}
	folders := []string{"sys/fs/cgroup", "sys/fs/cgroup/memory"}
	text, _ = fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(text)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3) // number, controllers, group
		if len(fields) < 3 || fields[1] != "" && !hasMemory(fields[1]) {
			continue
		}
		for _, m := range mounts[fields[1] != ""] {
			group, visible := strings.CutPrefix(fields[2]+"/", strings.TrimSuffix(m.top, "/")+"/")
			for group = path.Clean(group); visible && fs.ValidPath(group); group = path.Dir(group) {
				folders, visible = append(folders, path.Join(m.point[1:], group)), group != "."
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// numberAfter returns the number that follows a label in a file.
func numberAfter(root fs.FS, name, label string) (uint64, bool) {
	text, _ := fs.ReadFile(root, name)
	_, rest, _ := strings.Cut(string(text), label)
	for word := range strings.FieldsSeq(rest) {
		n, err := strconv.ParseUint(word, 10, 64)
		return n, err == nil
	}
	return 0, false
}
