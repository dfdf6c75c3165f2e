package session

import (
	"fmt"
	"time"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/lua"
)

// profileRows is how many functions and lines a profile shows without --full.
const profileRows = 10

// startProfile starts the profile that the flags ask for, and returns what prints it.
func (c *call) startProfile() (finish func()) {
	if !c.flags.profile {
		return func() {}
	}
	if c.flags.Workers > 1 {
		c.advisef("--profile searches on one worker")
	}
	c.profiler, c.options.Workers = lua.StartProfiler(), 1
	return func() {
		// There is nothing to show if the command failed before it ran any of a puzzle.
		if c.stopProfile(); !c.flags.json && (c.puzzle != nil || len(c.profile.Lines) > 0) {
			c.printProfile()
		}
	}
}

// stopProfile ends any profile, so that it leaves out what follows the search.
func (c *call) stopProfile() {
	if c.profiler != nil {
		c.profile, c.profiler = new(c.profiler.Stop()), nil
	}
}

func (c *call) printProfile() {
	p := c.profile
	whole := p.Loading + p.Callbacks + p.States + p.Search
	if whole == 0 {
		c.printf("\nThe run was too short to profile.\n")
		return
	}
	share := func(d time.Duration) string { return fmt.Sprintf("%.1f%%", 100*d.Seconds()/whole.Seconds()) }
	most := c.most(profileRows)
	parts := term.Table{Align: "rr"}
	parts.Row("Share", "Time", "Part")
	parts.Row(share(p.Loading), term.Duration(p.Loading), "loading the script")
	parts.Row(share(p.Callbacks), term.Duration(p.Callbacks), "the script's callbacks")
	parts.Row(share(p.States), term.Duration(p.States), "passing states to them")
	parts.Row(share(p.Search), term.Duration(p.Search), "the search itself")
	c.printf("\n%s", &parts)
	if len(p.Lines) == 0 {
		return
	}
	functions, lines := term.Table{Align: "rrr"}, term.Table{Align: "rr"}
	functions.Row("Share", "Time", "With calls", "Function")
	for _, f := range p.Functions[:min(len(p.Functions), most)] {
		functions.Row(share(f.Own), term.Duration(f.Own), share(f.Total), term.Line(f.Name), term.Line(fmt.Sprintf("%s:%d", f.File, f.Line)))
	}
	lines.Row("Share", "Time", "Line")
	for _, l := range p.Lines[:min(len(p.Lines), most)] {
		lines.Row(share(l.Own), term.Duration(l.Own), term.Line(fmt.Sprintf("%s:%d", l.File, l.Line)), term.Line(fmt.Sprintf("%.80s", l.Source)))
	}
	c.printf("\n%s\n%s", &functions, &lines)
}

// profileJSON has its times in seconds.
type profileJSON struct {
	Loading   float64            `json:"loading"`
	Callbacks float64            `json:"callbacks"`
	States    float64            `json:"states"`
	Search    float64            `json:"search"`
	Functions []functionTimeJSON `json:"functions"`
	Lines     []lineTimeJSON     `json:"lines"`
}

type functionTimeJSON struct {
	Name      string  `json:"name"`
	File      string  `json:"file"`
	Line      int     `json:"line"`
	Seconds   float64 `json:"seconds"`
	WithCalls float64 `json:"with_calls"`
}

type lineTimeJSON struct {
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Source  string  `json:"source"`
	Seconds float64 `json:"seconds"`
}

func newProfileJSON(p *lua.Profile) profileJSON {
	out := profileJSON{p.Loading.Seconds(), p.Callbacks.Seconds(), p.States.Seconds(), p.Search.Seconds(), []functionTimeJSON{}, []lineTimeJSON{}}
	for _, f := range p.Functions {
		out.Functions = append(out.Functions, functionTimeJSON{f.Name, f.File, f.Line, f.Own.Seconds(), f.Total.Seconds()})
	}
	for _, l := range p.Lines {
		out.Lines = append(out.Lines, lineTimeJSON{l.File, l.Line, l.Source, l.Own.Seconds()})
	}
	return out
}

// noticeableLoading is the time from which a summary tells how long loading took.
const noticeableLoading = 100 * time.Millisecond

// loadSeconds returns how long loading took, or 0 if that is not noticeable.
func (c *call) loadSeconds() float64 {
	if c.loading < noticeableLoading {
		return 0
	}
	return c.loading.Seconds()
}

// loadingNote returns what follows the time of a search in a summary.
func loadingNote(seconds float64) string {
	if seconds == 0 {
		return ""
	}
	return " after " + term.Duration(time.Duration(seconds*float64(time.Second))) + " of loading"
}
