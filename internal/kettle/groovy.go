package kettle

// This file has the parts of the Groovy that stands for a step which no ready-made one does.

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// operand is an expression, and what is known of its values.
type operand struct {
	code string
	field
}

// groovy adds a step with these statements, if there are any. The rows that it fails on go to the error hop.
func (s *step) groovy(lines ...string) {
	const mostInline = 12
	switch code := strings.Join(lines, "\n"); {
	case len(lines) > mostInline:
		s.catch(s.add("groovy", s.script("", "groovy", code)))
	case len(lines) > 1:
		s.catch(s.add("groovy", M("code", Code(code+"\n"))))
	case len(lines) == 1:
		s.catch(s.add("groovy", M("code", Code(code))))
	}
}

func (s *step) operand(name string) operand {
	f := s.field(name)
	return operand{groovyField(f.name), f}
}

// exactly returns the code of an operand whose null matters. A script sees an empty cell as empty text.
func (o operand) exactly() string {
	if o.kind == kString && !o.mayBeEmpty && strings.HasPrefix(o.code, "data[") && strings.HasSuffix(o.code, "']") {
		return "(" + o.code + " ?: null)"
	}
	return o.code
}

// as returns the operand converted to another kind, by its own mask.
func (o operand) as(k kind) operand {
	if o.kind == k || k == unknown || o.kind == kDate && k == kTimestamp {
		return o
	}
	return o.by(conversion(o.field, newField(o.name, k)))
}

func (o operand) by(c change) operand {
	arguments := []string{o.code}
	if options, ok := c.spec().(Map); ok {
		for _, option := range options[1:] {
			if text, isText := option.Value.(string); isText {
				arguments = append(arguments, option.Key+": "+scriptQuote(text))
			} else {
				arguments = append(arguments, fmt.Sprintf("%s: %v", option.Key, option.Value))
			}
		}
	}
	return operand{call("as"+c.To.String(), arguments...), c.to}
}

// plainText returns the text that conditions and ValueMapper go by, which for Integers and Numbers has no mask.
func (o operand) plainText() string {
	if o.kind == kInteger || o.kind == kNumber || o.kind == unknown {
		return call("plainText", o.code)
	}
	return o.as(kString).code
}

// javaText returns the operand as Java's toString spells it.
func (o operand) javaText() operand {
	if o.kind == kString {
		return o
	}
	return o.by(change{to: newField(o.name, kString), Rule: convert.Rule{To: convert.String, Was: convert.Type(o.kind), Java: true}})
}

func call(function string, arguments ...string) string {
	return "Kettle." + function + "(" + strings.Join(arguments, ", ") + ")"
}

func assignment(name, code string) string { return groovyField(name) + " = " + code }

// constant is a value that is known now.
type constant struct {
	value.Value
	field
}

// constant reads text by a field's mask.
func (s *site) constant(f field, text string) constant {
	from := f
	from.kind = kString
	return s.convertConstant(constant{value.OfString(text), from}, f)
}

func (s *site) convertConstant(c constant, to field) constant {
	if to.kind == unknown {
		return c
	}
	converter, err := convert.New(conversion(c.field, to).Rule, convert.World{Now: time.Now()})
	if err == nil {
		c.Value, err = converter.Convert(c.Value, new(value.Arena))
	}
	if c.field = to; err != nil {
		s.refuse("a constant that doesn't fit its type", "the value for field %s %v", diag.Quote(to.name), err)
		c.Value = value.Nil
	}
	return c
}

func (c constant) operand() operand {
	spelled, _ := value.AppendText(nil, c.Value)
	code := string(spelled)
	switch kind := c.Kind(); {
	case kind == value.Null:
		code = "null"
	case kind == value.Long:
		code += "L"
	case kind == value.Double && (math.IsNaN(c.Double()) || math.IsInf(c.Double(), 0)):
		code = "Double.valueOf('" + code + "')"
	case kind == value.Double:
		code = string(numfmt.AppendJava(nil, c.Double(), 64)) + "d"
	case kind.IsNumber() && !strings.Contains(code, "."):
		code = "new BigDecimal('" + code + "')"
	case kind.IsTemporal():
		code = call("asTimestamp", scriptQuote(strings.Replace(code, "T", " ", 1)))
	case kind == value.Bytes:
		code = scriptQuote(c.Str()) + ".getBytes('UTF-8')"
	case kind.IsText():
		code = scriptQuote(code)
	}
	return operand{code, c.field}
}

// create adds a field that a script or a constants step is about to set, and returns its name. Where some fields
// aren't known, the flow must first make sure that none has that name, as it would be replaced.
func (s *step) create(f field) string {
	name := s.fields.add(f).name
	if last := len(s.added) - 1; s.fields.open && last >= 0 && s.added[last].kind == "absent" {
		s.added[last].spec = append(s.added[last].spec.([]string), name)
	} else if s.fields.open {
		s.add("absent", []string{name})
	}
	return name
}
