package builtin

import (
	"errors"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	// RegExpClass is the class of *RegExp.
	RegExpClass = rt.ClassFor[*RegExp]("RegExp")
	// fixedClass is the class of those without the flag g, which no search changes.
	fixedClass = rt.NewClass("RegExp without the flag g", RegExpClass).Immutable()
)

// RegExp is a regular expression.
type RegExp struct {
	*pattern.Pattern
	lastIndex value.Value
	// remembers says that the script may ask for RegExp.$1 and its kin.
	remembers bool
}

var regExps = rt.NewPool[RegExp]()

// NewRegExp returns a regular expression that hasn't been used.
func NewRegExp(e *rt.Env, p *pattern.Pattern, remembers bool) *RegExp {
	return regExps.Of(e, RegExp{p, number(0), remembers})
}

var patterns = rt.NewMemo(func(e *rt.Env, source string, flags int) *pattern.Pattern {
	pattern.CheckSize(text.Len(source))
	e.Work(100 * len(source))
	p, err := pattern.Compile(source, pattern.Flags(flags))
	if errors.Is(err, pattern.ErrNamedGroup) {
		panic(rt.Unsupportedf("%v in a regular expression that is computed during the run", err))
	} else if err != nil {
		panic(js.Errorf(js.SyntaxError, "Invalid regular expression: /%s/", source))
	}
	return p
})

// PatternOf returns the pattern of new RegExp(source, flags).
func PatternOf(e *rt.Env, source value.Value, flags pattern.Flags) *pattern.Pattern {
	if re, ok := source.Object().(*RegExp); ok {
		return patterns.Get(e, re.Source, int(flags))
	} else if source == js.Undefined {
		return patterns.Get(e, "", int(flags))
	}
	return patterns.Get(e, js.ToString(e, source), int(flags))
}

// AsRegExp returns a regular expression as it is, and makes one of any other value.
func AsRegExp(e *rt.Env, v value.Value, remembers bool) *RegExp {
	if re, ok := v.Object().(*RegExp); ok {
		return re
	}
	return NewRegExp(e, PatternOf(e, v, 0), remembers)
}

// Class implements rt.Instance.
func (re *RegExp) Class() *rt.Class {
	if re.Global() {
		return RegExpClass
	}
	return fixedClass
}

// AppendText implements rt.Texter.
func (re *RegExp) AppendText(_ *rt.Env, dst []byte) []byte {
	return append(append(append(append(dst, '/'), re.Shown()...), '/'), re.Flags.String()...)
}

func (re *RegExp) property(name string) value.Value {
	switch name {
	case "source":
		return value.OfString(re.Shown())
	case "flags":
		return value.OfString(re.Flags.String())
	case "global":
		return value.OfBool(re.Global())
	case "ignoreCase":
		return value.OfBool(re.Flags&pattern.IgnoreCase != 0)
	case "multiline":
		return value.OfBool(re.Flags&pattern.Multiline != 0)
	case "dotAll":
		return value.OfBool(re.Flags&pattern.DotAll != 0)
	case "sticky", "unicode":
		return value.OfBool(false)
	}
	return js.Undefined
}

func declareRegExp(lib *rt.Library) {
	match := js.ArrayClass.OrNull()
	for _, class := range []*rt.Class{fixedClass, RegExpClass} {
		c := lib.Class(class)
		c.Method("test", "Whether there is a match in a text.", rt.Fn2(test)).IsMutator = class == RegExpClass
		c.Method("exec", "The next match in a text, with its groups, or null.", rt.Fn2(exec).Returns(match)).IsMutator = class == RegExpClass
	}
	c := lib.Class(rt.String)
	c.Method("match", "The first match with its groups or, with the flag g, every match; or null.", rt.Fn2(matchIn).Returns(match))
	c.Method("matchAll", "An iterator over every match, each with its groups.", rt.Fn2(matchAll))
	c.Method("search", "Where the first match is, or -1.", rt.Fn2(searchIn))
	c.Method("replace", "The text with its first match, or with the flag g every one, replaced by a text or by what a function gives.",
		rt.Fn3(replace))
	c.Method("replaceAll", "The same as replace, for every occurrence of a text.", rt.Fn3(replaceAll))
	c.Method("split", "The parts around a text or the matches of a pattern, up to a number of them.", rt.Fn2(splitAt), rt.Fn3(split))
}

// search is a search on loan from the Env.
type search struct {
	pattern.Search
	idle **search
	// last, if not nil, is where it leaves each match.
	last *lastMatch
	// row is the one in which a search that may be resumed was opened.
	row uint64
}

var idleSearches = rt.NewMemo(func(*rt.Env, string, int) **search { return new(*search) })

func (re *RegExp) borrowSearch(e *rt.Env, shelf int) *search {
	idle := idleSearches.Get(e, "", shelf)
	s := *idle
	if s == nil {
		s = &search{idle: idle}
	}
	if *idle, s.last = nil, nil; re.remembers {
		s.last = lastMatches.Get(e, "", 0)
	}
	return s
}

func (re *RegExp) open(e *rt.Env, in string) *search {
	s := re.borrowSearch(e, 0)
	e.Work(len(in) / 8)
	s.Reset(re.Pattern, in)
	return s
}

// resume is open for next. A loop over the matches in a text keeps its search, and so goes over the text once.
func (re *RegExp) resume(e *rt.Env, in string) *search {
	if !re.Global() {
		return re.open(e, in)
	}
	s := re.borrowSearch(e, 1)
	if s.Pattern != re.Pattern || s.row != e.Row() || s.Text != in {
		e.Work(len(in) / 8)
		s.row = e.Row()
		s.Reset(re.Pattern, in)
	}
	return s
}

// close gives the search back. It needs no defer.
func (s *search) close() { *s.idle = s }

// next finds the first match, or with the flag g the one from lastIndex on, and moves that.
func (re *RegExp) next(e *rt.Env, s *search) bool {
	if !re.Global() {
		return s.Find()
	}
	from := within(js.ToNumber(e, re.lastIndex), mostUnits)
	if re.lastIndex = number(0); from > e.Text.Len(s.Text) {
		return false
	}
	start := s.Offset(&e.Text, from)
	if s.Seek(start); !s.Find() {
		e.Work((len(s.Text) - start) / 8)
		return false
	}
	_, end := s.Bounds(0)
	e.Work((end - start) / 8)
	re.lastIndex = number(s.Units(&e.Text, end))
	return true
}

func (s *search) group(i int) value.Value {
	if found, ok := s.Group(i); ok {
		return value.OfString(found)
	}
	return js.Undefined
}

func (s *search) index(e *rt.Env) value.Value {
	start, _ := s.Bounds(0)
	return number(s.Units(&e.Text, start))
}

func test(e *rt.Env, re *RegExp, in string) bool {
	s := re.resume(e, in)
	found := re.next(e, s)
	s.close()
	return found
}

func exec(e *rt.Env, re *RegExp, in string) value.Value {
	s := re.resume(e, in)
	defer s.close()
	if !re.next(e, s) {
		return value.Nil
	}
	return s.match(e)
}

// match returns the last match as an array of its groups.
func (s *search) match(e *rt.Env) value.Value {
	match := js.MakeArray(e, 1+s.Pattern.Groups())
	for i := range 1 + s.Pattern.Groups() {
		match.Items = append(match.Items, s.group(i))
	}
	e.Grow(rt.ItemBytes * (len(match.Items) + 6))
	match.Named = js.ObjectOf(e,
		value.Member{Name: "index", Value: s.index(e)}, value.Member{Name: "input", Value: value.OfString(s.Text)}, value.Member{Name: "groups", Value: s.named(e)})
	return value.OfObject(match)
}

// named returns the groups of the last match by their names, or undefined if none has one.
func (s *search) named(e *rt.Env) value.Value {
	if s == nil || s.Pattern.Names == nil {
		return js.Undefined
	}
	groups := js.MakeObject(e)
	groups.Bare = true
	for i, name := range s.Pattern.Names {
		if name != "" {
			groups.Add(e, name, s.group(i+1))
		}
	}
	return value.OfObject(groups)
}

func matchIn(e *rt.Env, in string, v value.Value) value.Value {
	re := AsRegExp(e, v, false)
	if !re.Global() {
		return exec(e, re, in)
	}
	re.lastIndex = number(0)
	s, all := re.open(e, in), js.MakeArray(e, 0)
	for s.Find() {
		all.Push(e, s.group(0))
	}
	if s.close(); len(all.Items) == 0 {
		return value.Nil
	}
	return value.OfObject(all)
}

func matchAll(e *rt.Env, in string, v value.Value) *js.Iterator {
	re, ok := v.Object().(*RegExp)
	if !ok {
		re = NewRegExp(e, PatternOf(e, v, pattern.Global), false)
	} else if !re.Global() {
		panic(js.Errorf(js.TypeError, "RegExp doesn't have global flag set"))
	}
	all := js.MakeArray(e, 0)
	if from := within(js.ToNumber(e, re.lastIndex), mostUnits); from <= e.Text.Len(in) {
		s := re.open(e, in)
		for s.Seek(s.Offset(&e.Text, from)); s.Find(); {
			all.Push(e, s.match(e))
		}
		s.close()
	}
	it := js.Iterate(e, all, js.Values)
	it.Tag = "RegExp String Iterator"
	return it
}

func searchIn(e *rt.Env, in string, v value.Value) float64 {
	s := AsRegExp(e, v, false).open(e, in)
	defer s.close()
	if !s.Find() {
		return -1
	}
	return s.index(e).Double()
}

func splitAt(e *rt.Env, in, separator string) *js.Array {
	if separator == "" {
		parts := js.MakeArray(e, min(len(in), 1<<10))
		for c := range text.Chars(in) {
			parts.Push(e, value.OfString(char(e, c)))
		}
		return parts
	}
	if !text.IsASCII(separator) && text.HasLoneSurrogate(separator) {
		panic(rt.Unsupportedf("splitting at half a character"))
	}
	if len(separator) == 1 && len(in) <= shortText {
		return splitShort(e, in, separator[0])
	}
	count := strings.Count(in, separator) + 1
	rt.CheckItems(count)
	e.Grow(rt.ItemBytes * count)
	parts := js.MakeArray(e, count)
	for part := range strings.SplitSeq(in, separator) {
		parts.Items = append(parts.Items, value.OfString(part))
	}
	return parts
}

// shortText is the size up to which a loop finds a byte sooner than the calls that search many at a time.
const shortText = 64

func splitShort(e *rt.Env, in string, separator byte) *js.Array {
	var ends [shortText + 1]uint8
	count := 0
	for i := range len(in) {
		if ends[count] = uint8(i); in[i] == separator {
			count++
		}
	}
	ends[count] = uint8(len(in))
	e.Grow(rt.ItemBytes * (count + 1))
	parts, from := js.MakeArray(e, count+1), uint8(0)
	for _, end := range ends[:count+1] {
		parts.Items, from = append(parts.Items, value.OfString(in[from:end])), end+1
	}
	return parts
}

func split(e *rt.Env, in string, separator, limit value.Value) (parts *js.Array) {
	most := int(uint32(js.ToInt32(optional(e, limit, -1))))
	switch re, ok := separator.Object().(*RegExp); {
	case ok:
		parts = re.split(e, in)
	case separator == js.Undefined:
		parts = js.NewArray([]value.Value{value.OfString(in)})
	default:
		parts = splitAt(e, in, js.ToString(e, separator))
	}
	parts.Items = parts.Items[:min(most, len(parts.Items))]
	return parts
}

func (re *RegExp) split(e *rt.Env, in string) *js.Array {
	s, parts, from := re.open(e, in), js.MakeArray(e, 0), 0
	defer s.close()
	for s.Find() {
		start, end := s.Bounds(0)
		if in == "" {
			return parts
		}
		if end == from || start == len(in) {
			continue
		}
		parts.Push(e, value.OfString(regex.Slice(in, from, start)))
		for i := range re.Groups() {
			part, _ := s.Group(i + 1) // in Rhino, a group that took no part is empty here
			parts.Push(e, value.OfString(part))
		}
		from = end
	}
	parts.Push(e, value.OfString(regex.Slice(in, from, len(in))))
	return parts
}
