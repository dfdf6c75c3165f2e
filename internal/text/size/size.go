// Package size reads amounts of memory.
package size

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// Parse returns the bytes in a size such as 512MiB, 512M or 0.5GB.
func Parse(text string) (int64, error) {
	parts := regexp.MustCompile(`^([0-9.]+) *([kmgt]?)(i?b?)$`).FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return 0, errors.New("write a size such as 512MiB or 2GiB")
	}
	size, err := strconv.ParseFloat(parts[1], 64)
	step := 1024.0
	if parts[3] == "b" {
		step = 1000
	}
	for range strings.Index("kmgt", parts[2]) + len(parts[2]) {
		size *= step
	}
	switch {
	case err != nil || size < 1 || size > 1<<60:
		return 0, errors.New("write a size such as 512MiB or 2GiB")
	case parts[2]+parts[3] == "" && size < 1<<16:
		return 0, errors.New("give a unit, as in 512MiB")
	}
	return int64(size), nil
}
