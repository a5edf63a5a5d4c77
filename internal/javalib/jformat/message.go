package jformat

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// message is a compiled MessageFormat pattern: each placeholder with the text before it, and the text at the end.
type message struct {
	holes []hole
	end   string
}

// hole is a placeholder such as {0,number,#.##}.
type hole struct {
	before      string
	argument    int
	kind, style string
	choices     []choice
}

// choice is one part of a ChoiceFormat: the text for numbers from limit up.
type choice struct {
	limit float64
	text  string
}

func badPattern(format string, args ...any) *rt.Exception {
	return rt.Errorf(rt.IllegalArgument, format, args...)
}

var messages = rt.NewMemo(func(_ *rt.Env, pattern string, _ int) *message {
	var (
		m       message
		literal []byte
		quoted  bool
	)
	for pattern != "" {
		c := pattern[0]
		switch pattern = pattern[1:]; {
		case c == '\'' && strings.HasPrefix(pattern, "'"):
			literal, pattern = append(literal, c), pattern[1:]
		case c == '\'':
			quoted = !quoted
		case c == '{' && !quoted:
			end := closingBrace(pattern)
			m.holes = append(m.holes, parseHole(string(literal), pattern[:end]))
			literal, pattern = nil, pattern[end+1:]
		default:
			literal = append(literal, c)
		}
	}
	m.end = string(literal)
	return &m
})

func closingBrace(s string) int {
	depth, quoted := 0, false
	for i := range len(s) {
		switch {
		case s[i] == '\'':
			quoted = !quoted
		case quoted:
		case s[i] == '{':
			depth++
		case s[i] == '}' && depth == 0:
			return i
		case s[i] == '}':
			depth--
		}
	}
	panic(badPattern("Unmatched braces in the pattern."))
}

func parseHole(before, body string) hole {
	index, rest, _ := strings.Cut(body, ",")
	kind, style, _ := strings.Cut(rest, ",")
	n, ok := numfmt.ParseInt(index, 10, 32)
	if !ok {
		panic(badPattern("can't parse argument number: %s", index))
	}
	if n < 0 {
		panic(badPattern("negative argument number: %d", n))
	}
	h := hole{before: before, argument: int(n), kind: strings.ToLower(text.Trim(kind)), style: style}
	if word := strings.ToLower(text.Trim(style)); slices.Contains(styleWords[h.kind], word) {
		h.style = word
	}
	switch {
	case h.kind == "choice":
		h.choices = parseChoices(style)
	case h.kind == "list" || strings.HasPrefix(h.kind, "dtf_") || strings.HasPrefix(h.kind, "iso_") ||
		h.kind == "number" && strings.HasPrefix(text.Trim(style), "compact_"):
		panic(rt.Unsupportedf("the MessageFormat placeholder {%s}", body))
	case h.kind != "" && styleWords[h.kind] == nil:
		panic(badPattern("unknown format type: %s", kind))
	}
	return h
}

var (
	dateStyles = []string{"full", "long", "medium", "short", ""}
	styleWords = map[string][]string{"number": {"", "integer", "percent", "currency"}, "date": dateStyles, "time": dateStyles}
)

// parseChoices reads a ChoiceFormat pattern such as 0#none|1#one|1<many.
func parseChoices(pattern string) (choices []choice) {
	var (
		part           []byte
		quoted, inText bool
	)
	wrong := badPattern("Choice Pattern incorrect: %s", pattern)
	for rest := pattern + "|"; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case strings.HasPrefix(rest, "''"):
			part, size = append(part, '\''), 2
		case r == '\'':
			quoted = !quoted
		case !quoted && !inText && (r == '#' || r == '<' || r == '≤'):
			limit, ok := numfmt.ParseFloat(strings.Replace(string(part), "∞", "Infinity", 1), 64)
			if r == '<' && !math.IsInf(limit, 0) {
				limit = math.Nextafter(limit, math.Inf(1))
			}
			if !ok || len(choices) > 0 && limit <= choices[len(choices)-1].limit {
				panic(wrong)
			}
			choices, part, inText = append(choices, choice{limit: limit}), nil, true
		case !quoted && r == '|':
			if inText {
				choices[len(choices)-1].text = string(part)
			}
			part, inText = nil, false
		default:
			part = append(part, rest[:size]...)
		}
		rest = rest[size:]
	}
	if len(choices) == 0 {
		panic(wrong)
	}
	return choices
}

func appendMessage(e *rt.Env, dst []byte, l *jnumber.Locale, pattern string, args []value.Value) []byte {
	m := messages.Get(e, pattern, 0)
	e.Enter()
	for i := range m.holes {
		dst = m.holes[i].append(e, text.Append(dst, m.holes[i].before), l, args)
		rt.CheckText(len(dst))
	}
	e.Leave()
	return text.Append(dst, m.end)
}

func (h *hole) append(e *rt.Env, dst []byte, l *jnumber.Locale, args []value.Value) []byte {
	if h.argument >= len(args) {
		return append(strconv.AppendInt(append(dst, '{'), int64(h.argument), 10), '}')
	}
	v := args[h.argument]
	if h.kind == "number" || h.kind == "choice" {
		v = e.Read(v, record.Exact)
	}
	switch {
	case v.IsNull():
		return append(dst, "null"...)
	case h.kind == "choice" && v.Kind().IsNumber():
		chosen := h.choices[0].text
		for _, c := range h.choices {
			if v.AsDouble() >= c.limit {
				chosen = c.text
			}
		}
		if strings.Contains(chosen, "{") {
			return appendMessage(e, dst, l, chosen, args)
		}
		return text.Append(dst, chosen)
	case h.kind == "choice" || h.kind == "" && v.Kind().IsNumber():
		return jnumber.AppendFormatted(e, dst, jnumber.StandardFormat(e, "", l), v)
	case h.kind == "number":
		return jnumber.AppendFormatted(e, dst, jnumber.StandardFormat(e, h.style, l), v)
	case h.kind != "" || isDate(v):
		return h.appendDate(e, dst, l, v)
	}
	return rt.AppendText(e, dst, v)
}

// messageFormat is a java.text.MessageFormat.
type messageFormat struct {
	pattern string
	locale  *jnumber.Locale
}

var messageFormatClass = rt.ClassFor[*messageFormat]("java.text.MessageFormat").Immutable()

func (*messageFormat) Class() *rt.Class { return messageFormatClass }

func newMessageFormat(e *rt.Env, pattern string, l *jnumber.Locale) *messageFormat {
	messages.Get(e, pattern, 0)
	return &messageFormat{pattern, l}
}

func declareMessageFormat(lib *rt.Library) {
	c := lib.Class(messageFormatClass)
	c.Static("format", "A pattern with each {0}, {1,number,#.##} or {2,choice,..} replaced by an argument.",
		rt.Variadic(func(e *rt.Env, v []value.Value) string {
			return e.String(appendMessage(e, e.Buffer(), jnumber.DefaultLocale(e), v[0].Str(), v[1:]))
		}, rt.String.Type(), rt.Any)).
		Example(`java.text.MessageFormat.format('{0} has {1} {1,choice,1#item|1<items}', 'Box', 1200)`, "Box has 1,200 items")
	c.New("A format of a pattern, in the flow's locale or another.", rt.Fn2(newMessageFormat),
		rt.Fn1(func(e *rt.Env, pattern string) *messageFormat {
			return newMessageFormat(e, pattern, jnumber.DefaultLocale(e))
		}))
	c.Method("format", "The pattern with its placeholders replaced by the elements of an array.",
		rt.Fn2(func(e *rt.Env, f *messageFormat, args *jcollect.Array) string {
			return e.String(appendMessage(e, e.Buffer(), f.locale, f.pattern, args.Elements(e)))
		})).Example(`new java.text.MessageFormat('{0,number,percent}').format([0.25] as Object[])`, "25%")
}
