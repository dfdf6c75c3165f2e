package tabular

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// A Decimal is the mark between the whole part of a number and its fraction.
type Decimal byte

// The decimal marks. With Unknown, each number has to make its own clear.
const (
	Unknown Decimal = 0
	Point   Decimal = '.'
	Comma   Decimal = ','
)

// ErrAmbiguous matches the error for a number such as 1,234 when the decimal
// mark is Unknown.
var ErrAmbiguous = errors.New("could have a decimal mark or a thousands separator")

// Decimal returns the mark that a column of the rows uses. Numbers that can be
// read only one way decide; failing those, the delimiter's custom does.
func (s *Table) Decimal(rows []Row, column int) Decimal {
	var points, commas, anyPoint, anyComma bool
	for _, row := range rows {
		cell := row.Cell(column)
		// Once a point is known to be a decimal mark, another that stands alone tells nothing.
		if n := strings.Count(cell, "."); !strings.Contains(cell, ",") && (n == 0 || n == 1 && points) {
			continue
		}
		_, point := Point.read(cell)
		_, comma := Comma.read(cell)
		points, commas = points || point && !comma, commas || comma && !point
		if point && comma {
			anyPoint, anyComma = anyPoint || strings.Contains(cell, "."), anyComma || strings.Contains(cell, ",")
		}
	}
	switch {
	case points && commas:
		return Unknown
	case points:
		return Point
	case commas, s.Delimiter == ';' && !anyPoint:
		return Comma
	case s.Delimiter != ';' && !anyComma:
		return Point
	}
	return Unknown
}

// Number reads a finite number, which may have thousands separators.
func (d Decimal) Number(cell string) (float64, error) {
	if d != Unknown {
		if x, ok := d.read(cell); ok {
			return x, nil
		}
	} else {
		x, point := Point.read(cell)
		y, comma := Comma.read(cell)
		switch {
		case point && comma && x != y:
			return 0, fmt.Errorf("%s %w", Quote(cell), ErrAmbiguous)
		case point:
			return x, nil
		case comma:
			return y, nil
		}
	}
	return 0, fmt.Errorf("%s is not a number", Quote(cell))
}

// IsNumber reports whether a cell is a number with either decimal mark.
func IsNumber(cell string) bool {
	if _, ok := Point.read(cell); ok {
		return true
	}
	_, ok := Comma.read(cell)
	return ok
}

// Whole returns all the digits of a cell that Number has read, unless it has a fraction.
// A float64 keeps only the first sixteen or so.
func (d Decimal) Whole(cell string) (digits string, ok bool) {
	if _, point := Point.read(cell); d == Unknown && point {
		d = Point
	}
	n, ok := new(big.Rat).SetString(cmp.Or(d, Comma).plain(cell))
	if !ok || !n.IsInt() {
		return "", false
	}
	return n.Num().String(), true
}

func (d Decimal) read(cell string) (float64, bool) {
	if cell = d.plain(cell); cell == "" {
		return 0, false // without the cost of ParseFloat's error
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x, err == nil
}

// plain returns a number as Go writes one, or "" for what cannot be a number.
func (d Decimal) plain(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "\u2212"); ok {
		cell = "-" + rest
	}
	whole, fraction, marked := strings.Cut(cell, string(rune(d)))
	if i := strings.IndexFunc(whole, separatesThousands); i >= 0 {
		separator := string([]rune(whole[i:])[0])
		groups := strings.Split(whole, separator)
		if lead := strings.TrimLeft(groups[0], "+-"); lead == "" || len(lead) > 3 || lead[0] == '0' {
			return ""
		}
		for _, group := range groups[1:] {
			if len(group) != 3 || strings.Trim(group, "0123456789") != "" {
				return ""
			}
		}
		cell = strings.Join(groups, "")
		if marked {
			cell += "." + fraction
		}
	} else if marked && d == Comma {
		cell = whole + "." + fraction
	}
	// ParseFloat also takes words, hexadecimal and underscores.
	if strings.ContainsFunc(cell, func(r rune) bool { return r > '9' && r != 'e' && r != 'E' }) {
		return ""
	}
	return cell
}

func separatesThousands(r rune) bool {
	return (r < '0' || r > '9') && strings.ContainsRune(".,' \u00a0\u202f\u2019", r)
}
