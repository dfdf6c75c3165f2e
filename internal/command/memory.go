package command

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/term"
)

// defaultMemory is the limit where none is given: 3 GiB, or less where that
// would crowd the machine.
func defaultMemory() int64 { return min(3<<30, max(machineMemory()/2, 16<<20)) }

// A byteSize is a flag such as 512MiB.
type byteSize int64

func (b *byteSize) Type() string { return "SIZE" }

func (b *byteSize) String() string {
	if *b == 0 {
		return "0"
	}
	return term.Bytes(int64(*b))
}

func (b *byteSize) Set(text string) error {
	parts := regexp.MustCompile(`^([0-9.]+) *([kmgt]?)(i?b?)$`).FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return errors.New("write a size such as 512MiB or 2GiB")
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
		return errors.New("write a size such as 512MiB or 2GiB")
	case parts[2]+parts[3] == "" && size < 1<<16:
		return errors.New("give a unit, as in 512MiB")
	}
	*b = byteSize(size)
	return nil
}
