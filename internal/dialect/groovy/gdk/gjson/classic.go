package gjson

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type classicSlurper struct{}

var classicClass = rt.ClassFor[*classicSlurper]("groovy.json.JsonSlurperClassic").Immutable()

func (*classicSlurper) Class() *rt.Class { return classicClass }

func declareClassic(lib *rt.Library) {
	c := lib.Class(classicClass)
	c.New("Groovy's older parser of JSON.", rt.Fn0(func(*rt.Env) *classicSlurper { return &classicSlurper{} }))
	c.Method("parseText", "The value of a JSON object or array. Its maps are HashMaps, and its integers may be BigIntegers.",
		rt.Fn2(parseClassic).Takes(1, rt.String.OrNull())).
		Example(`new groovy.json.JsonSlurperClassic().parseText('{"b": 1, "a": 2}')`, "[a:2, b:1]")
}

// classicParser is JsonSlurperClassic's. It allows a comma before a closing bracket, and ignores whatever
// follows the last one.
type classicParser struct {
	lexer
	e *rt.Env
}

func parseClassic(e *rt.Env, _ *classicSlurper, s value.Value) value.Value {
	if s.Str() == "" {
		panic(rt.Errorf(rt.IllegalArgument, "The JSON input text should neither be null nor empty."))
	}
	e.Work(len(s.Str()) / 8)
	p := classicParser{lexer{s: s.Str()}, e}
	switch token := p.next(); token {
	case "{", "[":
		return p.value(token)
	case "":
		panic(explain(rt.NewException(rt.NullPointer), p.s, p.at))
	default:
		line, column := p.place()
		panic(rt.Errorf(jsonException, "A JSON payload should start with an opening curly brace '{' or an opening square bracket '['.\n"+
			"Instead, '%s' was found on line: %d, column: %d", token, line, column))
	}
}

func (p *classicParser) value(token string) value.Value {
	switch token {
	case "{":
		return p.object()
	case "[":
		return p.array()
	case "true", "false":
		return value.OfBool(token == "true")
	case "null":
		return value.Nil
	case "", "}", "]", ",", ":":
		panic(p.expected("a value, an array, or an object", token))
	}
	if token[0] == '"' {
		return value.OfString(unquoted(p.e, token))
	}
	d, ok := decimal.Parse(token)
	n, fits := d.Int64()
	switch {
	case !ok:
		panic(rt.Errorf(rt.NumberFormat, "Exponent overflow."))
	case strings.ContainsAny(token, ".eE"):
		return value.OfDecimal(d)
	case !fits:
		return value.OfBigInt(d)
	case n != int64(int32(n)):
		return value.OfLong(n)
	}
	return value.OfInt(int32(n))
}

// unquoted returns the text of a string token.
func unquoted(e *rt.Env, token string) string {
	body := token[1 : len(token)-1]
	if strings.IndexByte(body, '\\') < 0 {
		return body
	}
	return e.String(appendUnescaped(e.Buffer(), body))
}

// elements calls read with the first token of each element, up to the closing bracket.
func (p *classicParser) elements(closing string, read func(token string)) {
	p.e.Enter()
	for token := p.next(); token != closing; {
		read(token)
		if token = p.next(); token == "," {
			token = p.next()
		} else if token != closing {
			panic(p.expected("a comma or '"+closing+"'", token))
		}
	}
	p.e.Leave()
}

func (p *classicParser) array() value.Value {
	list := jcollect.NewList(nil)
	p.elements("]", func(token string) { list.Add(p.e, p.value(token)) })
	return value.OfObject(list)
}

func (p *classicParser) object() value.Value {
	members := jcollect.MakeMap(p.e, jcollect.HashMapClass)
	p.elements("}", func(key string) {
		if !strings.HasPrefix(key, `"`) {
			panic(p.expected("a string key", key))
		}
		if token := p.next(); token != ":" {
			panic(p.expected("a colon ':'", token))
		}
		members.Put(p.e, value.OfString(unquoted(p.e, key)), p.value(p.next()))
	})
	return value.OfObject(members)
}

func (p *classicParser) expected(what, token string) *rt.Exception {
	got := "'" + token + "' instead"
	if token == "" {
		got = "the end of the text"
	}
	line, column := p.place()
	return explain(rt.Errorf(jsonException, "Expected %s on line: %d, column: %d.\nBut got %s.", what, line, column, got), p.s, p.start)
}
