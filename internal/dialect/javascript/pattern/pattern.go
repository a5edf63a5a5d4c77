// Package pattern runs JavaScript's regular expressions. Most are translated into Java's syntax, for package regex.
// What the two languages don't match alike goes to regexp2, as all of goja's patterns do.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dlclark/regexp2/v2"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Flags is a set of the letters after a pattern.
type Flags uint8

// The flags, in the order of their letters.
const (
	Global Flags = 1 << iota
	IgnoreCase
	Multiline
	DotAll

	letters = "gims"
)

// ParseFlags reads the letters of flags.
func ParseFlags(written string) (flags Flags, err error) {
	for _, letter := range written {
		i := strings.IndexRune(letters, letter)
		if i < 0 || flags&(1<<i) != 0 {
			return 0, fmt.Errorf("the flag %c", letter)
		}
		flags |= 1 << i
	}
	return flags, nil
}

func (f Flags) String() (written string) {
	for i, letter := range letters {
		if f&(1<<i) != 0 {
			written += string(letter)
		}
	}
	return written
}

// Pattern is a compiled regular expression. Several goroutines may use it at once.
type Pattern struct {
	Source string
	Flags  Flags

	// Names holds the name of each group from the first, or "". It is nil if none has one.
	Names []string

	// unnamed is Source without those names.
	unnamed string
	groups  int
	// ascii and general are nil if it can't be translated. general is for a text beyond ASCII, in which Java's \b
	// takes an accent as part of a word.
	ascii, general *regex.Regexp
	// onlyWhole says that the translation's groups may differ from JavaScript's, and refers that it has back references.
	onlyWhole, refers bool
	native            func() (*regexp2.Regexp, error)
}

// ErrNamedGroup is the error for a pattern that only goja can run.
var ErrNamedGroup = errors.New("this kind of named group")

// MaxSize is the length of the longest pattern.
const MaxSize = 100_000

// CheckSize panics if a pattern of n characters is too long.
func CheckSize(n int) {
	if n > MaxSize {
		panic(limit.Exceededf("a regular expression would be longer than %d characters", MaxSize))
	}
}

// Compile returns a pattern, or an error that names what is in the way.
func Compile(source string, flags Flags) (*Pattern, error) {
	if text.Len(source) > MaxSize {
		return nil, fmt.Errorf("more than %d characters", MaxSize)
	}
	p := &Pattern{Source: source, Flags: flags}
	if p.dropNames(); p.Names != nil && strings.Contains(source, `\k`) {
		return nil, ErrNamedGroup
	}
	p.native = sync.OnceValues(p.compileNative)
	if p.ascii = p.translate(false); p.ascii != nil && strings.Contains(strings.ToLower(source), `\b`) {
		p.general = p.translate(true)
	} else {
		p.general = p.ascii
	}
	if p.general != nil {
		p.groups = p.general.GroupCount()
		return p, nil
	}
	re, err := p.native()
	if err != nil {
		return nil, errors.New("this syntax")
	}
	for _, name := range re.GetGroupNames() {
		if strings.Trim(name, "0123456789") != "" {
			return nil, ErrNamedGroup
		}
	}
	p.groups = len(re.GetGroupNumbers()) - 1
	return p, nil
}

// syntax finds what may be an escape, a class or the opening of a group, and the name of that.
var syntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?<([A-Za-z_$][\w$]*)>|\?)?`)
})

// dropNames sets Names and unnamed, unless two groups have one name.
func (p *Pattern) dropNames() {
	if p.unnamed = p.Source; !strings.Contains(p.Source, "(?<") {
		return
	}
	var names []string
	repeated := false
	unnamed := syntax().ReplaceAllStringFunc(p.Source, func(part string) string {
		if part[0] != '(' || part == "(?" {
			return part
		}
		name := strings.Trim(part, "(?<>")
		names, repeated = append(names, name), repeated || name != "" && slices.Contains(names, name)
		return "("
	})
	if unnamed != p.Source && !repeated {
		p.Names, p.unnamed = names, unnamed
	}
}

// translate returns nil if Java's matcher could differ from JavaScript's.
func (p *Pattern) translate(spellBoundaries bool) *regex.Regexp {
	t := &translator{Pattern: p, units: text.AppendUnits(nil, p.unnamed), spellBoundaries: spellBoundaries}
	if t.choice(); t.declined || t.more() || p.refers && p.onlyWhole {
		return nil
	}
	var flags regex.Flags
	if p.Flags&IgnoreCase != 0 {
		flags = regex.CaseInsensitive
	}
	re, err := regex.Compile(t.out.String(), flags)
	if err != nil {
		return nil
	}
	return re
}

// Groups returns the number of groups, not counting the whole match.
func (p *Pattern) Groups() int { return p.groups }

// Global reports whether it has the flag g.
func (p *Pattern) Global() bool { return p.Flags&Global != 0 }

// Shown returns the source as it would stand between slashes.
func (p *Pattern) Shown() string {
	if p.Source == "" {
		return "(?:)"
	}
	var shown []byte
	escaped, inClass := false, false
	for _, r := range text.CodePoints(p.Source) {
		spelled, endsLine := map[rune]string{'\n': "n", '\r': "r", '\u2028': "u2028", '\u2029': "u2029"}[r]
		if !escaped && (endsLine || r == '/' && !inClass) {
			shown = append(shown, '\\')
		}
		if shown = append(shown, spelled...); !endsLine {
			shown = text.AppendCodePoint(shown, r)
		}
		inClass = inClass && (escaped || r != ']') || !escaped && r == '['
		escaped = !escaped && r == '\\'
	}
	return string(shown)
}
