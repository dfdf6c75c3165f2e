package core

// An Inquiry says how a search ended, and so what Model.Diagnose should look for.
type Inquiry struct {
	// Path is the solution, if there is one. The diagnosis then keeps close to it,
	// and takes a few milliseconds at most.
	Path []State
	// Unsolvable says that no goal can be reached, which makes weaker evidence worth telling.
	Unsolvable bool
	// States, if it is more than the usual sample, is how many to test for hidden state.
	States int64
}

// A Diagnosis says where a puzzle's rules seem not to mean what their author meant.
type Diagnosis struct {
	Warnings []string
	// HiddenState, unless it is "", says that the rules' answer about the state At
	// depends on what they were asked before.
	HiddenState string
	At          State
}

// All returns the warnings, with HiddenState as one of them.
func (d Diagnosis) All() []string {
	if d.HiddenState == "" {
		return d.Warnings
	}
	return append([]string{d.HiddenState}, d.Warnings...)
}
