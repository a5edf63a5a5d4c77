package builtin

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// replacement is a function, or else a template in which $ stands for parts of the match.
type replacement struct {
	function *rt.Closure
	template string
	plain    bool
}

// found is a match in a text, between two offsets. search is nil if what was looked for is a text.
type found struct {
	in         string
	start, end int
	search     *search
	groups     int
}

func replace(e *rt.Env, in string, sought, with value.Value) string {
	return replaceSome(e, in, sought, with, false)
}

func replaceAll(e *rt.Env, in string, sought, with value.Value) string {
	if re, ok := sought.Object().(*RegExp); ok && !re.Global() {
		panic(js.Errorf(js.TypeError, "String.prototype.replaceAll called with a non-global RegExp argument"))
	}
	return replaceSome(e, in, sought, with, true)
}

func replaceSome(e *rt.Env, in string, sought, with value.Value, all bool) string {
	re, isPattern := sought.Object().(*RegExp)
	var old string
	if !isPattern {
		old = js.ToString(e, sought)
	}
	var r replacement
	if js.TypeOf(with) == "function" {
		r.function = Callable(e, with)
	} else {
		r.template = js.ToString(e, with)
		r.plain = strings.IndexByte(r.template, '$') < 0
	}
	if isPattern {
		return re.replace(e, in, &r)
	}
	if !text.IsASCII(old) && text.HasLoneSurrogate(old) {
		panic(rt.Unsupportedf("replacing half a character"))
	}
	if all && old == "" {
		return NewRegExp(e, patterns.Get(e, "", int(pattern.Global)), false).replace(e, in, &r)
	}
	start := strings.Index(in, old)
	if start < 0 {
		return in
	}
	b, m := e.Buffer(), found{in: in}
	for start >= 0 {
		b = text.Append(b, in[m.end:m.end+start])
		m.start, m.end = m.end+start, m.end+start+len(old)
		if b, start = r.append(e, b, &m), -1; all {
			rt.CheckText(len(b))
			start = strings.Index(in[m.end:], old)
		}
	}
	return e.String(text.Append(b, in[m.end:]))
}

func (re *RegExp) replace(e *rt.Env, in string, r *replacement) string {
	if re.Global() {
		re.lastIndex = number(0)
	}
	s := re.open(e, in)
	if !s.Find() {
		s.close()
		return in
	}
	b, m := e.Buffer(), found{in: in, search: s, groups: re.Groups()}
	for more := true; more; more = re.Global() && s.Find() {
		from := m.end
		m.start, m.end = s.Bounds(0)
		b = r.append(e, regex.AppendSlice(b, in, from, m.start), &m)
		rt.CheckText(len(b))
	}
	s.close()
	return e.String(regex.AppendSlice(b, in, m.end, len(in)))
}

func (r *replacement) append(e *rt.Env, dst []byte, m *found) []byte {
	switch {
	case r.plain:
		return text.Append(dst, r.template)
	case r.function != nil:
		return js.AppendString(e, dst, m.passTo(e, r.function))
	}
	for rest := r.template; ; {
		before, after, more := strings.Cut(rest, "$")
		if dst = text.Append(dst, before); !more {
			return dst
		}
		dst, rest = m.appendPart(dst, after)
		rt.CheckText(len(dst))
	}
}

func (m *found) passTo(e *rt.Env, f *rt.Closure) value.Value {
	whole := value.OfString(regex.Slice(m.in, m.start, m.end))
	if f.Arity == 1 {
		return f.Call1(whole)
	}
	base := e.Push(whole)
	for i := range m.groups {
		e.Push(m.search.group(i + 1))
	}
	if m.search != nil {
		e.Push(m.search.index(e), value.OfString(m.in))
	} else {
		e.Push(number(e.Text.Units(m.in, m.start)), value.OfString(m.in))
	}
	if groups := m.search.named(e); groups != js.Undefined {
		e.Push(groups)
	}
	result := js.Call(e, f, e.Pushed(base)...)
	e.Pop(base)
	return result
}

// appendPart appends what a $ stands for, given the template after it, and returns the rest of that.
func (m *found) appendPart(dst []byte, template string) (_ []byte, rest string) {
	for digits := min(2, text.SkipDigits(template, 0)); digits > 0; digits-- {
		if group, size := js.LeadingInteger(template[:digits], 10); size == digits && group >= 1 && int(group) <= m.groups {
			part, _ := m.search.Group(int(group))
			return text.Append(dst, part), template[digits:]
		}
	}
	switch template[:min(1, len(template))] {
	case "$":
		return append(dst, '$'), template[1:]
	case "<":
		if name, rest, closed := strings.Cut(template[1:], ">"); closed && m.search != nil && m.search.Pattern.Names != nil {
			if i := slices.Index(m.search.Pattern.Names, name); i >= 0 && name != "" {
				part, _ := m.search.Group(i + 1)
				dst = text.Append(dst, part)
			}
			return dst, rest
		}
	case "&":
		return regex.AppendSlice(dst, m.in, m.start, m.end), template[1:]
	case "`":
		return regex.AppendSlice(dst, m.in, 0, m.start), template[1:]
	case "'":
		return regex.AppendSlice(dst, m.in, m.end, len(m.in)), template[1:]
	}
	return append(dst, '$'), template
}
