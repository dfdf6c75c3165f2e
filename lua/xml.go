package lua

import (
	"strings"

	"github.com/sextant/sextant/internal/text/xmltext"
	"github.com/sextant/sextant/lua/internal/value"
)

// readXML is sextant.xml. It returns the root element, or for malformed text a
// message in its place. An element is the list of its children, with the fields
// name, attributes, text and line.
func (in *instance) readXML(args value.Args) value.Value {
	m := in.m
	if m.InCallback() {
		m.Fail("sextant.xml works only while the script loads; call it at the top")
	}
	// Old files have titles in Latin-1, which must not cost the reader their levels.
	text := strings.ToValidUTF8(m.StringArg(args, 0), "\ufffd")
	m.Charge(2 * len(text))
	open := []*value.Table{in.keep(m.NewTable().Value()).Table()}
	err := xmltext.Walk(text, func(e *xmltext.Element) error {
		m.Tick()
		element := m.NewTable()
		m.Append(open[len(open)-1], element.Value())
		open = append(open, element)
		attributes := m.NewTable()
		m.SetField(element, "attributes", attributes.Value())
		for _, a := range e.Attributes {
			m.SetField(attributes, a.Name.Local, value.String(a.Value))
		}
		m.SetField(element, "name", value.String(e.Name))
		m.SetField(element, "line", value.Int(e.Line))
		return nil
	}, func(e *xmltext.Element) error {
		m.SetField(open[len(open)-1], "text", value.String(string(e.Text)))
		open = open[:len(open)-1]
		return nil
	})
	if err != nil {
		return value.String(err.Error())
	} else if root := open[0].At(1); !root.IsNil() {
		return root
	}
	return value.String("line 1: the XML has no element")
}
