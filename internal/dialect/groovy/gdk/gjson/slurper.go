package gjson

import (
	"fmt"
	"math"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type slurper struct{}

var (
	slurperClass = rt.ClassFor[*slurper]("groovy.json.JsonSlurper").Immutable()
	lazyMapClass = rt.NewClass("org.apache.groovy.json.internal.LazyMap", jcollect.MapClass)
)

func (*slurper) Class() *rt.Class { return slurperClass }

func declareSlurper(lib *rt.Library) {
	c := lib.Class(slurperClass)
	c.New("A parser of JSON.", rt.Fn0(func(*rt.Env) *slurper { return &slurper{} }))
	c.Method("parseText", "The value of a JSON text: maps in the text's order, lists, and Integer, Long or BigDecimal numbers.",
		rt.Fn2(func(e *rt.Env, _ *slurper, s value.Value) value.Value { return slurp(e, s.Str()) }).Takes(1, rt.String.OrNull())).
		Example(`new groovy.json.JsonSlurper().parseText('{"sku": "A1", "prices": [2, 3.50]}').prices.sum()`, "5.50")
	c.Method("parse", "The value of the JSON in an array of characters, or of UTF-8 bytes.",
		rt.Fn2(parseChars).Takes(1, jcollect.CharArrayClass.Type()), rt.Fn2(parseBytes).Takes(1, jcollect.ByteArrayClass.Type())).
		Example(`new groovy.json.JsonSlurper().parse('[1]'.toCharArray())`, "[1]")
	lib.Class(lazyMapClass).Method("toString", "The map as Java shows it, unlike Groovy's other maps.", rt.Fn1(rt.Text)).
		Example(`new groovy.json.JsonSlurper().parseText('{"a": 1}').toString()`, "{a=1}")
}

func parseChars(e *rt.Env, _ *slurper, chars *jcollect.Array) value.Value {
	return slurp(e, rt.Text(e, value.OfObject(chars)))
}

func parseBytes(e *rt.Env, _ *slurper, bytes *jcollect.Array) value.Value {
	s := string(bytes.Bytes())
	if strings.ToValidUTF8(s, "") != s {
		panic(rt.Unsupportedf("JSON in bytes that are not UTF-8"))
	}
	return slurp(e, s)
}

func slurp(e *rt.Env, s string) value.Value {
	if s == "" {
		panic(rt.Errorf(rt.IllegalArgument, "Text must not be null or empty").Explain("the JSON text is null or empty"))
	}
	e.Work(len(s) / 8)
	p := parser{e: e, s: s}
	return p.value()
}

// parser is JsonSlurper's. It ignores whatever follows the first value.
type parser struct {
	e      *rt.Env
	s      string
	at     int
	arrays int // how many enclose the current value
}

// peek passes blanks and control characters, and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.s); p.at++ {
		if c := p.s[p.at]; c > ' ' {
			return c
		}
	}
	return 0
}

func (p *parser) value() value.Value {
	switch c := p.peek(); c {
	case '"':
		return value.OfString(p.string())
	case '{':
		return p.object()
	case '[':
		return p.array()
	case 't':
		return p.word("true", value.OfBool(true), "true not parsed properly")
	case 'f':
		return p.word("false", value.OfBool(false), "false not parsed properly")
	case 'n':
		return p.word("null", value.Nil, "null not parse properly")
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return p.number()
	}
	panic(p.fault("Unable to determine the current character, it is not a string, number, array, or object"))
}

func (p *parser) word(spelling string, v value.Value, complaint string) value.Value {
	if !strings.HasPrefix(p.s[p.at:], spelling) {
		panic(p.fault(complaint))
	}
	p.at += len(spelling)
	return v
}

// object reads an object, in which Groovy allows commas to spare.
func (p *parser) object() value.Value {
	p.e.Enter()
	members := jcollect.MakeMap(p.e, lazyMapClass)
	for p.at++; ; p.at++ {
		if p.at == len(p.s) {
			panic(p.fault("Curly braces do not match"))
		}
		if p.peek() == '"' {
			key := p.string()
			if p.peek() != ':' {
				panic(p.fault("expecting current character to be " + p.current() + "\n"))
			}
			p.at++
			members.Put(p.e, value.OfString(key), p.value())
		}
		switch p.peek() {
		case '}':
			p.at++
			p.e.Leave()
			return value.OfObject(members)
		case ',':
		default:
			panic(p.fault("expecting '}' or ',' but got current char " + p.current()))
		}
	}
}

func (p *parser) array() value.Value {
	p.e.Enter()
	p.arrays++
	base := p.e.Push()
	p.at++
	for n, done := 1, p.peek() == ']'; !done; n++ {
		rt.CheckItems(n)
		if p.at >= len(p.s)-1 {
			panic(p.fault("Did not find end of Json Array"))
		}
		p.e.Push(p.value())
		switch p.peek() {
		case ',':
			p.at++
		case ']':
			done = true
		case 0:
			panic(p.fault("Did not find end of Json Array"))
		default:
			panic(p.fault(fmt.Sprintf("expecting a ',' or a ']',  but got \nthe current character of  %s  on array index of %d \n", p.current(), n)))
		}
	}
	p.at++
	list := jcollect.CopyList(p.e, p.e.Pushed(base))
	p.e.Pop(base)
	p.arrays--
	p.e.Leave()
	return value.OfObject(list)
}

// string reads a string, which the end of the text also closes.
func (p *parser) string() string {
	body, escaped := stringBody(p.s[p.at+1:])
	p.at = min(p.at+len(body)+2, len(p.s))
	if !escaped {
		return body
	}
	b, fault := appendDecoded(p.e.Buffer(), body)
	if fault != nil {
		panic(p.inArray(fault))
	}
	return p.e.String(b)
}

// number reads a number. Like Groovy it allows leading zeros, and nothing before or after the point.
func (p *parser) number() value.Value {
	start, digits, point := p.at, 0, false
	var whole int64
	if p.s[p.at] == '-' {
		p.at++
	}
	for ; p.at < len(p.s) && isDigit(p.s[p.at]); p.at++ {
		whole = whole*10 + int64(p.s[p.at]-'0')
		digits++
	}
	end := p.at
	for ; p.at < len(p.s); p.at++ {
		c := p.s[p.at]
		if c <= ' ' || c == ',' || c == '}' || c == ']' {
			break
		}
		if !isDigit(c) && (strings.IndexByte(".eE+-", c) < 0 || c == '.' && point) {
			r, _ := text.Decode(p.s[p.at:])
			panic(p.explained(rt.Errorf(internalException, "unexpected character %c", r)))
		}
		point = point || c == '.'
	}
	spelling := p.s[start:p.at]
	switch {
	case p.at > end:
		d, ok := decimal.Parse(spelling)
		if !ok {
			panic(p.inArray(rt.Errorf(rt.NumberFormat, "%s is not a number", spelling)))
		}
		return value.OfDecimal(d)
	case digits == 0:
		panic(p.explained(rt.Errorf(internalException, "died")))
	case digits > 18:
		return longNumber(spelling)
	case spelling[0] == '-':
		whole = -whole
	}
	if digits <= 10 && whole >= math.MinInt32 && whole <= math.MaxInt32 {
		return value.OfInt(int32(whole))
	}
	return value.OfLong(whole)
}

// longNumber refuses an integer that doesn't fit a Long, of which Groovy silently keeps the low 64 bits.
func longNumber(spelling string) value.Value {
	d, _ := decimal.Parse(spelling)
	n, ok := d.Int64()
	if !ok {
		panic(rt.Unsupportedf("the integer %.40s in JsonSlurper, which would overflow a Long (JsonSlurperClassic reads it exactly),", spelling))
	}
	return value.OfLong(n)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// inArray returns a fault as Groovy reports it, which inside an array is always as a JsonException.
func (p *parser) inArray(fault *rt.Exception) *rt.Exception {
	if p.arrays > 0 && fault.Class() != jsonException {
		return p.fault("issue parsing JSON array")
	}
	return p.explained(fault)
}

// current describes the character at the position, or else the last one, in Groovy's words.
func (p *parser) current() string {
	r, size := text.Decode(p.s[p.at:])
	if size == 0 {
		r, _ = text.DecodeLast(p.s)
	}
	unit, _ := text.Halves(r)
	name := "'" + text.Char(unit) + "'"
	if i := strings.IndexRune(" \t\n", r); i >= 0 {
		name = []string{"[SPACE]", "[TAB]", "[NEWLINE]"}[i]
	}
	return fmt.Sprintf("%s with an int value of %d", name, unit)
}

// fault returns a JsonException whose message is laid out as Groovy's is.
func (p *parser) fault(complaint string) *rt.Exception {
	before := p.s[:p.at]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	line, _, _ := strings.Cut(p.s[lineStart:], "\n")
	return p.explained(rt.Errorf(jsonException, "%s\n\nThe current character read is %s\n%[1]s\nline number %[3]d\nindex number %d\n%s\n%s^",
		complaint, p.current(), strings.Count(before, "\n")+1, text.Len(before), line, strings.Repeat(".", text.Len(before[lineStart:]))))
}

func (p *parser) explained(x *rt.Exception) *rt.Exception { return explain(x, p.s, p.at) }

// explain says where a text stops being JSON, for when no script catches x.
func explain(x *rt.Exception, s string, at int) *rt.Exception {
	if at >= len(s) {
		return x.Explain("the text is not valid JSON: it ends too early")
	}
	return x.Explain("the text is not valid JSON at or just before character %d: %.20q", text.Len(s[:at])+1, s[at:])
}
