package graphfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/internal/text/tabular"
)

// Nodes gives each node of a graph an index, from 0.
type Nodes struct {
	size  int
	names []string // nil if the nodes are just numbered from 1
	ids   map[string]int32
	// aliases are the IDs of nodes that are named by their labels, or the reverse.
	aliases map[string]int32
	// hint is the warning, if any, that would explain a missing node.
	hint string
}

// Len returns the number of nodes.
func (n *Nodes) Len() int { return n.size }

// Add returns the index of a node, which it makes if the name is new.
func (n *Nodes) Add(name string) int32 {
	if n.ids == nil {
		n.ids = map[string]int32{}
	}
	id, ok := n.ids[name]
	if !ok {
		id = int32(n.size)
		n.ids[name], n.names = id, append(n.names, name)
		n.size++
	}
	return id
}

// Name returns the name of a node.
func (n *Nodes) Name(id int32) string {
	if n.ids == nil {
		return strconv.Itoa(int(id) + 1)
	}
	return n.names[id]
}

// Lookup finds a node by its name or its alias.
func (n *Nodes) Lookup(name string) (int32, bool) {
	if n.ids == nil {
		number, err := strconv.Atoi(name)
		return int32(number - 1), err == nil && 1 <= number && number <= n.size
	}
	id, ok := n.ids[name]
	if !ok {
		id, ok = n.aliases[name]
	}
	return id, ok
}

func (n *Nodes) has(name string) bool {
	_, ok := n.Lookup(name)
	return ok
}

// Find is Lookup with an error that helps.
func (n *Nodes) Find(name string) (int32, error) {
	if id, ok := n.Lookup(name); ok {
		return id, nil
	}
	hint := suggest.Hint(name, n.names)
	switch {
	case n.ids == nil && n.size > 0:
		hint = fmt.Sprintf("; the nodes are numbered 1 to %d", n.size)
	case hint == "" && n.size > 0:
		hint = "; the nodes are " + list(n.names)
	}
	if n.hint != "" {
		hint += "; " + n.hint
	}
	return 0, fmt.Errorf("there is no node %s%s", tabular.Quote(name), hint)
}

// list quotes the first few names.
func list(names []string) string {
	const most = 8
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, tabular.Quote(name))
	}
	text := strings.Join(quoted, ", ")
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}
