package suggest

import (
	"strings"
	"testing"
)

func TestHint(t *testing.T) {
	names := strings.Split("solve,show,step,run,Rimnicu Vilcea,Bucharest,Timișoara,北京,南京,A,B,cat,car,cab,can", ",")
	for word, want := range map[string]string{
		"slove":     `; did you mean "solve"?`,
		"rnu":       `; did you mean "run"?`,
		"BUCAREST":  `; did you mean "Bucharest"?`,
		"rimnicu":   `; did you mean "Rimnicu Vilcea"?`,
		"Timisoara": `; did you mean "Timișoara"?`,
		"东京":        `; did you mean "北京" or "南京"?`,
		"a":         `; did you mean "A"?`,
		"caw":       `; did you mean "cat", "car" or "cab"?`,
		"Z":         "",
		"Paris":     "",
		"":          "",
	} {
		if got := Hint(word, names); got != want {
			t.Errorf("Hint(%q) = %q, want %q", word, got, want)
		}
	}
}
