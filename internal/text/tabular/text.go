package tabular

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Errorf returns an error about one line of a file. The caller adds the name.
func Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

// Quote returns text from a file in a form that is short and safe to print.
func Quote(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q...", most, text)
	}
	return strconv.Quote(text)
}

// Plural returns a count with its noun: "1 row", "2 rows".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Text returns UTF-8 text without a byte-order mark and with "\n" line ends.
// It copies nothing if the text is already so.
func Text(text string) (string, error) {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return "", Errorf(1, "the text is UTF-16; convert it to UTF-8")
	}
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return text, nil
	}
	number := 1
	for line := range strings.Lines(text) {
		if !utf8.ValidString(line) {
			break
		}
		if strings.IndexByte(line, 0) >= 0 {
			return "", Errorf(number, "there is a NUL character; save the file as UTF-8 text")
		}
		number++
	}
	return "", Errorf(number, "the text is not UTF-8; save the file as UTF-8")
}
