package draw

import (
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
)

//go:embed web
var web embed.FS

// asset joins some files of the folder web. A page has no other files to import,
// so the modules that it needs are all given, and their import lines are dropped.
func asset(names ...string) string {
	var b strings.Builder
	for _, name := range names {
		text, err := web.ReadFile("web/" + name)
		if err != nil {
			panic(err)
		}
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "import ") {
				b.WriteString(line)
			}
		}
	}
	return b.String()
}

// A Heading says what a picture is of. Only the Title is needed.
type Heading struct {
	Title, Description string
	// Details are short facts, such as a level's title or a parameter's value.
	Details []string
}

func (h Heading) printable() Heading {
	details := make([]string, len(h.Details))
	for i, detail := range h.Details {
		details[i] = term.Label(detail)
	}
	return Heading{term.Label(h.Title), term.Label(h.Description), details}
}

// writePage writes one of the two pages. Its own template gets the content, and
// its style sheet and last module have its name.
func writePage[T any](w io.Writer, name string, h Heading, content T, styles, modules []string) error {
	page := template.Must(template.ParseFS(web, "web/page.html", "web/"+name+".html"))
	return page.Execute(w, struct {
		Heading
		Content T
		Style   template.CSS
		Script  template.JS
	}{
		h, content,
		template.CSS(asset(styles...) + asset("page.css", name+".css")),
		template.JS(asset("page.js", "board.js") + asset(modules...) + asset(name+".js")),
	})
}

// pack compresses a value, as a line of JSON, and any bytes that follow it. The
// result is base64 that needs no escaping in a page, where unpack undoes it.
func pack[T any](value T, rest ...[]byte) (string, error) {
	var text strings.Builder
	encoder := base64.NewEncoder(base64.RawURLEncoding, &text)
	zipper := gzip.NewWriter(encoder)
	if err := json.NewEncoder(zipper).Encode(value); err != nil {
		return "", err
	}
	// Writing to a Builder cannot fail.
	for _, part := range rest {
		_, _ = zipper.Write(part)
	}
	_, _ = zipper.Close(), encoder.Close()
	return text.String(), nil
}
