package regex

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Flags change how a pattern is read. They have the values of java.util.regex.Pattern's constants.
type Flags int

// The flags, with the letters that set them inside a pattern.
const (
	UnixLines             Flags = 1 << iota // d: only \n ends a line
	CaseInsensitive                         // i: ASCII letters match in either case
	Comments                                // x: blanks and # comments are ignored
	Multiline                               // m: ^ and $ match at each line
	Literal                                 // the pattern is plain text
	DotAll                                  // s: the dot also matches line terminators
	UnicodeCase                             // u: CaseInsensitive covers all letters
	CanonEq                                 // c: not supported
	UnicodeCharacterClass                   // U: \w, \d, \s, \b and the POSIX classes cover Unicode

	AllFlags = UnicodeCharacterClass<<1 - 1
)

// maxPatternSize is the length in bytes of the longest pattern.
const maxPatternSize = 256 << 10

// A mode is a way to apply a pattern to a text.
type mode uint8

const (
	search      mode = iota // anywhere from a position on
	searchAfter             // anywhere after the position, where an empty match has been found
	prefix                  // at the start
	whole                   // from the start to the end
	modeCount
)

// A Regexp is a compiled pattern. Several goroutines may use it at once, each with its own [Matcher].
type Regexp struct {
	source     string
	flags      Flags
	tree       *node
	names      []string
	doubts     []string // for each group, why it can't be read; nil if all can
	wholePairs bool
	// seesHalves is whether Java's counting in UTF-16 units can show, in a text with surrogate pairs.
	seesHalves bool

	openPlan  *plan // for a match that may end anywhere; nil if it needs an engine
	wholePlan *plan // likewise for a match that must end with the text

	refusal func(*UnsupportedError) any

	engines atomic.Pointer[engines]
	partial atomic.Pointer[Regexp]
}

// Compile parses a pattern. An error is a *SyntaxError or an *UnsupportedError.
// The result keeps a reference to source.
func Compile(source string, flags Flags) (*Regexp, error) {
	if len(source) > maxPatternSize {
		start, _ := new(text.Cursor).Slice(source, 0, 20)
		return nil, &UnsupportedError{Construct: fmt.Sprintf("more than %d bytes", maxPatternSize), Pattern: start + "..."}
	}
	if flags&UnicodeCharacterClass != 0 {
		flags |= UnicodeCase
	}
	re := &Regexp{source: source}
	if err := re.parse(flags); err != nil {
		return nil, err
	}
	re.findDoubtfulGroups(re.tree, place{required: true, last: true})
	if err := re.checkBackrefs(); err != nil {
		return nil, err
	}
	re.seesHalves = re.tree.canBeEmpty() || re.tree.containsOp(opBehind, opBackref) ||
		!re.wholePairs && re.tree.contains(func(n *node) bool { return n.anchor == wordBoundary && n.negated })
	re.openPlan = makePlan(re.tree, true)
	re.wholePlan = makePlan(toTheEnd(re.tree), false)
	return re, nil
}

// toTheEnd returns a tree that matches what n does, provided that the text ends there.
func toTheEnd(n *node) *node {
	if n.op != opChoice {
		return wrap(opSequence, n, &node{op: opAnchor, anchor: textEnd})
	}
	options := make([]*node, len(n.subs))
	for i, option := range n.subs {
		options[i] = toTheEnd(option)
	}
	return wrap(opChoice, options...)
}

// RefuseWith makes matchers panic with what convert makes of an *UnsupportedError, in place of the error itself.
// Call it before re is used.
func (re *Regexp) RefuseWith(convert func(*UnsupportedError) any) { re.refusal = convert }

// refuse stops a match that can't be faithful.
func (re *Regexp) refuse(construct string) {
	if re.refusal != nil {
		panic(re.refusal(re.unsupported(construct)))
	}
	panic(re.unsupported(construct))
}

func (re *Regexp) unsupported(construct string) *UnsupportedError {
	return &UnsupportedError{Construct: construct, Pattern: re.source}
}

// String returns the pattern as it was given.
func (re *Regexp) String() string { return re.source }

// Flags returns the flags in force at the end of the pattern, as Java's Pattern.flags does.
func (re *Regexp) Flags() Flags { return re.flags }

// GroupCount returns the number of groups, not counting the whole match.
func (re *Regexp) GroupCount() int { return len(re.names) - 1 }

// GroupName returns the name of a group, or "" if it has none.
func (re *Regexp) GroupName(group int) string { return re.names[group] }

// GroupNumber returns the number of the group with a name, or -1.
func (re *Regexp) GroupNumber(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(re.names, name)
}

// Quote returns a pattern that matches exactly s.
func Quote(s string) string { return `\Q` + strings.ReplaceAll(s, `\E`, `\E\\E\Q`) + `\E` }
