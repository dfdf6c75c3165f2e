// Package xmltext walks the elements of an XML document, within fixed limits.
// Its errors give the line and the cause.
package xmltext

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// The limits of a document.
const (
	maxBytes = 256 << 20
	MaxDepth = 100
)

// An Element is one that is open. Names have no namespace.
type Element struct {
	Name       string
	Attributes []xml.Attr
	Line       int
	Parent     *Element // nil for the root
	// Text is the characters directly inside. It is whole once the element ends.
	Text []byte
}

// Attribute returns the value of an attribute, or "".
func (e *Element) Attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		}
	}
	return ""
}

// Walk calls begin and end at the tags of each element, and stops at the first
// error. The text is UTF-8, whatever encoding it declares. Entities that a
// document defines are never expanded.
func Walk(text string, begin, end func(*Element) error) error {
	if len(text) > maxBytes {
		return tabular.Errorf(1, "XML is limited to %d MiB", maxBytes>>20)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var open *Element
	for depth, roots := 0, 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if bad, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return tabular.Errorf(bad.Line, "the XML is malformed: %.100q", bad.Msg)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			if open == nil {
				roots++
			}
			if depth++; depth > MaxDepth {
				return tabular.Errorf(line, "the XML is nested more than %d deep", MaxDepth)
			} else if roots > 1 {
				return tabular.Errorf(line, "a second XML document begins here; give each a file of its own")
			}
			open = &Element{Name: token.Name.Local, Attributes: token.Attr, Line: line, Parent: open}
			err = begin(open)
		case xml.EndElement:
			err = end(open)
			open, depth = open.Parent, depth-1
		case xml.CharData:
			if open != nil {
				open.Text = append(open.Text, token...)
			}
		}
		if err != nil {
			return tabular.Errorf(line, "%w", err)
		}
	}
}
