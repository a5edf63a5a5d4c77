package pattern

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// deadline is how long one search on regexp2 may take.
const deadline = 2 * time.Second

func (p *Pattern) compileNative() (*regexp2.Regexp, error) {
	options := regexp2.ECMAScript
	for flag, option := range map[Flags]regexp2.RegexOptions{IgnoreCase: regexp2.IgnoreCase, Multiline: regexp2.Multiline, DotAll: regexp2.Singleline} {
		if p.Flags&flag != 0 {
			options |= option
		}
	}
	var source strings.Builder
	for unit := range text.Chars(p.unnamed) {
		if unit>>11 == 0xD800>>11 {
			fmt.Fprintf(&source, `\u%04x`, unit)
		} else {
			source.WriteRune(rune(unit))
		}
	}
	re, err := regexp2.Compile(source.String(), options)
	if err == nil {
		re.MatchTimeout = deadline
	}
	return re, err
}

// nativeSearch is the part of a Search that runs on regexp2.
type nativeSearch struct {
	// units is the text, and offsets holds that of each unit and of the end. It is empty until they are needed.
	units   []rune
	offsets []int
	bounds  []int
}

// find finds the first match from an offset on.
func (n *nativeSearch) find(p *Pattern, in string, from int) (found bool) {
	if len(n.offsets) == 0 {
		n.decode(in)
	}
	from, _ = slices.BinarySearch(n.offsets, from)
	if from > len(n.units) {
		return false
	}
	re, err := p.native()
	if err == nil {
		err = re.FindRunesMatches(n.units, from, func(match regexp2.MatchView) bool {
			found, n.bounds = true, n.bounds[:0]
			for group := range 1 + p.groups {
				if start, length, ok := match.GroupRange(group); ok {
					n.bounds = append(n.bounds, n.offsets[start], n.offsets[start+length])
				} else {
					n.bounds = append(n.bounds, -1, -1)
				}
			}
			return false
		})
	}
	if err != nil {
		panic(limit.Exceededf("the regular expression /%s/ backtracks too much on this text", p.Source))
	}
	return found
}

func (n *nativeSearch) decode(in string) {
	n.units = n.units[:0]
	for at, r := range text.CodePoints(in) {
		first, second := text.Halves(r)
		if n.units, n.offsets = append(n.units, rune(first)), append(n.offsets, at); second != 0 {
			n.units, n.offsets = append(n.units, rune(second)), append(n.offsets, at+2)
		}
	}
	n.offsets = append(n.offsets, len(in))
}
