package draw_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/sextant/sextant/internal/app/session"
	"github.com/sextant/sextant/internal/app/shell"
	"github.com/sextant/sextant/internal/testenv"
)

// A tab is a page of ours in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

// TestPages runs its tests in one browser, which is costly to start. An exception in
// a page fails them.
func TestPages(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	ctx, cancel := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.NoSandbox, chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Hour))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Error(thrown.ExceptionDetails.Exception.Description)
		}
	}))
	defer cancel()
	tab{t, ctx}.do(chromedp.Navigate("about:blank"))
	for _, group := range []struct {
		name  string
		tests pageTests
	}{{"play", playTests()}, {"replay", replayTests()}, {"trace", traceTests()}} {
		for _, name := range slices.Sorted(maps.Keys(group.tests)) {
			t.Run(group.name+"/"+name, func(t *testing.T) {
				b := tab{t, ctx}
				b.setScreen(desktop, "light")
				defer b.eval(`location.protocol === "file:" && localStorage.clear()`) // pages remember solved levels
				group.tests[name](b)
			})
		}
	}
}

type pageTests map[string]func(tab)

// A prompt runs commands as the REPL does, and returns what they print.
type prompt struct {
	*testing.T
	session     *session.Session
	out, errors bytes.Buffer
}

func newPrompt(t *testing.T) *prompt {
	t.Helper()
	p := &prompt{T: t}
	var err error
	if p.session, err = session.NewREPL(shell.Config(nil, &p.out, &p.errors, false), nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.session.Close)
	return p
}

func (p *prompt) run(command string, more ...string) string {
	p.Helper()
	p.out.Reset()
	if err := p.session.Run(p.Context(), append(strings.Fields(command), more...)); session.ExitStatus(err) > 1 {
		p.Fatalf("%s: %v\n%s", command, err, &p.errors)
	}
	return p.out.String()
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func call[P, R any](b tab, command cdp.Command[P, R], params P) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.Fatal(err)
	}
}

// The widths of screens.
const desktop, phone = 1280, 360

func (b tab) setScreen(width int64, theme string) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, 760, chromedp.EmulateTouch))
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
	b.await(fmt.Sprintf(`matchMedia("(prefers-color-scheme: %s)").matches && innerWidth === %d`, theme, width))
	b.settle()
}

// open runs a command that writes a page, and loads the page. It returns the address.
func (b tab) open(command string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "page.html")
	newPrompt(b.T).run(command, "-o", path)
	address := (&url.URL{Scheme: "file", Path: path}).String()
	b.visit(address)
	return address
}

func (b tab) visit(address string) {
	b.Helper()
	b.do(chromedp.Navigate(address))
	b.await(`$("#level-title, .position")?.textContent`)
	b.settle()
}

const helpers = `const $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)];`

func (b tab) try(expression string) (string, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => {"+helpers+"return String("+expression+")})()", chromedp.EvalAwaitPromise))
}

func (b tab) eval(expression string) string {
	b.Helper()
	text, err := b.try(expression)
	if err != nil {
		b.Fatal(err)
	}
	return text
}

// await counts its tries and not the time, so a slow machine waits longer. A try
// may fail, as it does while one page gives way to another.
func (b tab) await(condition string) {
	b.Helper()
	var err error
	for range 3000 {
		var holds string
		if holds, err = b.try("Boolean(" + condition + ")"); holds == "true" {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.Fatalf("never true: %s (%v)", condition, err)
}

func (b tab) check(condition string) {
	b.Helper()
	if b.eval("Boolean("+condition+")") != "true" {
		b.Errorf("false: %s", condition)
	}
}

func (b tab) press(keys ...string) {
	b.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// click clicks where an element is, since a page may replace the element itself at any frame.
func (b tab) click(selector string) {
	b.Helper()
	b.await(fmt.Sprintf(`$(%q)`, selector))
	b.eval(fmt.Sprintf(`$(%q).scrollIntoView({block: "nearest"})`, selector))
	b.settle()
	at := b.centre(selector)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b tab) centre(selector string) [2]float64 {
	b.Helper()
	return decode[[2]float64](b.T, b.eval(fmt.Sprintf(`(r => JSON.stringify([r.x + r.width / 2, r.y + r.height / 2]))($(%q).getBoundingClientRect())`, selector)))
}

// text joins the texts of the elements that match a selector, with "|" between.
func (b tab) text(selector string) string {
	b.Helper()
	return b.eval(fmt.Sprintf(`$$(%q).map(e => e.textContent).join("|")`, selector))
}

func (b tab) want(selector, want string) {
	b.Helper()
	if got := b.text(selector); got != want {
		b.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func (b tab) wantPart(selector, part string) {
	b.Helper()
	if got := b.text(selector); !strings.Contains(got, part) {
		b.Errorf("%s: %q lacks %q", selector, got, part)
	}
}

// smallestText is the size in pixels of the smallest text on show, after any scaling.
const smallestText = `Math.min(...$$("body *:not(script)")
	.filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()) && e.getBoundingClientRect().width > 0)
	.map(e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)))`

// strayLabels lists the text of nodes that passes the edge of its box, or lies on another's.
const strayLabels = `$$(".viewport").flatMap(view => {
	const shown = [...view.querySelectorAll(".node > .name, .node > .figures")]
		.filter(e => e.checkVisibility({visibilityProperty: true}) && e.getBoundingClientRect().width > 0)
		.map(e => ({e, text: e.getBoundingClientRect(), box: e.parentNode.querySelector("rect").getBoundingClientRect()}));
	const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	return shown.filter(({e, text, box}) => text.left < box.left || text.right > box.right || text.top < box.top - 1 || text.bottom > box.bottom + 1 ||
		shown.some(other => other.e.parentNode !== e.parentNode && meet(text, other.text))).map(({e}) => e.textContent);
})`

// settle waits until the page has been laid out and its observers have seen that.
func (b tab) settle() {
	b.Helper()
	b.eval(`await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}

// checkScreens looks at the open page on a desktop and on a phone, in both themes.
func (b tab) checkScreens() {
	b.Helper()
	for _, screen := range []struct {
		width       int64
		theme, page string
	}{{desktop, "dark", "rgb(15, 19, 26)"}, {phone, "light", "rgb(242, 244, 248)"}} {
		b.setScreen(screen.width, screen.theme)
		b.check(fmt.Sprintf(`getComputedStyle(document.body).backgroundColor === %q`, screen.page))
		b.check(`document.documentElement.scrollWidth <= innerWidth`)
		b.check(smallestText + ` >= 9.8`)
		if stray := b.eval(strayLabels); stray != "" {
			b.Errorf("at %d pixels, these are out of their boxes: %s", screen.width, stray)
		}
	}
	b.check(`!$("i") && performance.getEntriesByType("resource").length === 0`)
}
