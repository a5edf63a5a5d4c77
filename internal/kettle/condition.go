package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/value"
)

// test is a Groovy expression that is true or false, with its outermost logical operator, if it has one.
type test struct{ code, operator string }

func (t test) within(operator string) string {
	if t.operator == "" || t.operator == operator {
		return t.code
	}
	return "(" + t.code + ")"
}

func (t test) joined(operator string, other test) test {
	if operator == "^" {
		return test{"(" + t.code + ") ^ (" + other.code + ")", operator}
	}
	return test{t.within(operator) + " " + operator + " " + other.within(operator), operator}
}

func (t test) not() test { return test{code: "!(" + t.code + ")"} }

// condition translates one of Kettle's conditions, whose operators all bind alike, from left to right.
func (s *step) condition(e *xmltree.Element) test {
	parts, negated := e.All("conditions/condition"), e.Bool("negated")
	var t test
	for i, part := range parts {
		switch operator, next := strings.ToUpper(part.Text("operator")), s.condition(part); {
		case i == 0:
			t = next
		case operator == "AND":
			t = t.joined("&&", next)
		case operator == "OR":
			t = t.joined("||", next)
		case operator == "AND NOT":
			t = t.joined("&&", next.not())
		case operator == "OR NOT":
			t = t.joined("||", next.not())
		case operator == "XOR":
			t = t.joined("^", next)
		}
	}
	switch function := cmp.Or(strings.ToUpper(e.Text("function")), "="); {
	case len(parts) > 0:
	case function == "TRUE":
		t = test{code: "true"}
	case e.Text("leftvalue") == "":
		t, negated = test{code: "false"}, false
	default:
		t = s.comparison(e, function)
	}
	if e.Ignore("operator", "leftvalue", "rightvalue", "value"); negated {
		return t.not()
	}
	return t
}

func (o operand) isNull() test {
	switch o.kind {
	case unknown:
		return test{code: call("isNull", o.code)}
	case kString:
		return test{code: "!" + o.code}
	}
	return test{code: o.code + " == null"}
}

func (o operand) isNotNull() test {
	if o.kind == unknown || o.kind == kString {
		return test{code: "!" + call("isNull", o.code)}
	}
	return test{code: o.code + " != null"}
}

func (s *step) comparison(e *xmltree.Element, function string) test {
	left := s.operand(e.Text("leftvalue"))
	switch function {
	case "IS NULL":
		return left.isNull()
	case "IS NOT NULL":
		return left.isNotNull()
	}
	var fixed *constant
	var right operand
	if name := e.Text("rightvalue"); name != "" {
		right = s.operand(name)
	} else if e.Has("value") {
		fixed = new(s.conditionValue(e.Child("value")))
		right = fixed.operand()
	} else {
		s.refuse("a condition with nothing to compare", "its condition on %s has nothing to compare with", diag.Quote(left.name))
	}
	if !slices.Contains([]string{"=", "<>", "<", "<=", ">", ">="}, function) {
		return s.search(function, left, right, fixed)
	}
	switch {
	case left.kind == kInteger && right.kind == kNumber:
	case fixed != nil:
		right = s.convertConstant(*fixed, newField(left.name, left.kind)).operand()
	default:
		right = right.as(left.kind)
	}
	t := compared(left, function, right, fixed != nil)
	if function == "<" || function == "<=" {
		return left.isNotNull().joined("&&", t)
	}
	return t
}

// compared uses Groovy's own operators where they agree with Kettle.
func compared(left operand, function string, right operand, fixed bool) test {
	operator := cmp.Or(map[string]string{"=": "==", "<>": "!="}[function], function)
	if left.descending {
		operator = strings.NewReplacer("<", ">", ">", "<").Replace(operator)
	}
	switch alike := left.kind == right.kind; {
	case left.caseInsensitive && (left.kind == kString || left.kind == unknown):
		return test{code: call("compareIgnoreCase", left.code, right.code) + " " + operator + " 0"}
	case alike && (left.kind == kInteger || left.kind == kBigNumber || left.kind == kNumber), alike && left.kind == kBoolean && operator[0] != '<' && operator[0] != '>',
		alike && left.kind == kString && fixed && right.code != "null":
		return test{code: left.code + " " + operator + " " + right.code}
	}
	return test{code: call("compare", left.code, right.code) + " " + operator + " 0"}
}

func (s *step) conditionValue(e *xmltree.Element) constant {
	f := newField(e.Text("name"), cmp.Or(s.kind(e.Text("type")), kString))
	f.mask, f.length, f.precision = e.Text("mask"), e.Int("length", -1), e.Int("precision", -1)
	text, spelled := e.Text("text"), f
	if e.Bool("isnull") {
		return constant{value.Nil, f}
	}
	// The file has most values in a fixed form, whatever their mask.
	if f.kind != kString {
		text, spelled.mask = strings.TrimSpace(text), ""
		plain, err := convert.New(reading(spelled).Rule, convert.World{})
		if err == nil {
			_, err = plain.Convert(value.OfString(text), new(value.Arena))
		}
		if err != nil || s.hop && f.kind.isDate() && f.mask != "" {
			spelled.mask = f.mask
		}
	} else if s.hop && hasVariable(text) {
		text = s.now(text)
	}
	return constant{s.constant(spelled, text).Value, f}
}

// search translates the functions that go by text.
func (s *step) search(function string, left, right operand, fixed *constant) test {
	text, wanted := left.plainText(), right.plainText()
	if function == "IN LIST" {
		return test{code: call("inList", operand{text, left.field}.exactly(), right.as(kString).code)}
	}
	var t test
	switch method := map[string]string{"CONTAINS": "contains", "STARTS WITH": "startsWith", "ENDS WITH": "endsWith"}[function]; {
	case fixed != nil && fixed.IsNull():
		return test{code: "false"}
	case method != "":
		t.code = text + "." + method + "(" + wanted + ")"
	case function != "REGEXP" && function != "LIKE":
		s.refuse("the condition "+function, "")
	case fixed != nil && fixed.kind == kString:
		pattern := fixed.Str()
		if function == "LIKE" {
			pattern = strings.NewReplacer("%", ".*", "?", ".").Replace(pattern)
		}
		t.code = text + ".matches(" + s.pattern(pattern) + ")"
	case function == "LIKE":
		t.code = text + ".matches(" + wanted + ".replace('%', '.*').replace('?', '.'))"
	default:
		t.code = text + ".matches(" + wanted + ")"
	}
	if fixed == nil {
		return left.isNotNull().joined("&&", right.isNotNull()).joined("&&", t)
	}
	return left.isNotNull().joined("&&", t)
}

// pattern returns a regular expression as a Groovy string.
func (s *site) pattern(source string) string {
	if _, err := regex.Compile(source, 0); err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		s.refuse("a regular expression that can't be used", "the regular expression %s can't be used: %s", diag.Quote(source), reason)
	}
	return scriptQuote(source)
}
