package lua

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// watchDigits has the instance warn when a float cannot keep all the digits of a whole number.
func (in *instance) watchDigits() {
	in.m.Rounded = func(text string) { in.warnOfNumeral(in.nearestSite(), text) }
	in.codec.Inexact = func(what string) {
		in.warnOfDigits(in.nearestSite(), what+" holds a number that is too large to be exact")
	}
}

// checkNumerals warns of a number in a text that has been rounded.
func (in *instance) checkNumerals(files ...*syntax.File) {
	for _, file := range files {
		if site := file.Rounded; site != nil && file.Name == "" { // it is a parameter
			in.warnOfNumeral(in.nearestSite(), site.Operands[0])
		} else if site != nil {
			in.warnOfNumeral(site, site.Operands[0])
		}
	}
}

func (in *instance) warnOfNumeral(site *syntax.Site, text string) {
	in.warnOfDigits(site, fmt.Sprintf("the number %.40s is rounded", strings.TrimSpace(text)))
}

// warnOfDigits gives a script's only warning about digits. One worker would have met
// the same place first, because no speculative call gives it.
func (in *instance) warnOfDigits(site *syntax.Site, fact string) {
	s := in.script
	if in.m.Effects.Speculating && !s.lostDigits.Load() {
		panic(value.Stop{Err: core.ErrSideEffect})
	}
	if s.lostDigits.CompareAndSwap(false, true) {
		in.warn(placed(site, fact+": "+digitsAdvice(in.m.Lua54)))
	}
}

func digitsAdvice(lua54 bool) string {
	if lua54 {
		return "digits are lost in floats from 2^53 on; integers are exact below 2^63, so write << and // in place of ^ and /, or use a string or a list"
	}
	return "digits are lost from 2^53 on in Lua 5.1; use a string or a list, or pass --lua 5.4, whose integers are exact below 2^63"
}

// nearestSite returns the running line of the script, or nil.
func (in *instance) nearestSite() *syntax.Site {
	for _, site := range in.vm.Levels() {
		if site != nil {
			return site
		}
	}
	return nil
}

// placed puts a site, unless it is nil, before a text.
func placed(site *syntax.Site, text string) string {
	if site == nil {
		return text
	}
	return fmt.Sprintf("%s:%d: %s", site.File.Name, site.Line, text)
}
