package tabular

import "testing"

func TestFormulasStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"": "", "Back door": "Back door", "'tis": "'tis", "1+1": "1+1",
		"=1+1": "'=1+1", "-1, +2": "'-1, +2", "@home": "'@home", " =A1": "' =A1", "'=A1": "''=A1",
	} {
		if got := AsText(cell); got != want || FromText(got) != cell {
			t.Errorf("%q is written as %q and read back as %q", cell, got, FromText(got))
		}
	}
}
