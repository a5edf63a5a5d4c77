package kettle

// This file has the steps that set fields to given values.

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() {
	register(translator{types: []string{"Constant"}, stateless: true, translate: addConstants})
	register(translator{types: []string{"IfNull"}, stateless: true, errorCode: "IFNULL001", translate: ifNull})
	register(translator{types: []string{"SetValueConstant"}, stateless: true, errorCode: "SVC001", translate: setValueConstant})
	register(translator{types: []string{"SetValueField"}, stateless: true, errorCode: "SetValueField001", translate: setValueField})
	register(translator{types: []string{"NullIf"}, stateless: true, translate: nullIf})
	register(translator{types: []string{"ValueMapper"}, stateless: true, translate: valueMapper})
	register(translator{types: []string{"NumberRange"}, stateless: true, errorCode: "NumberRange001", translate: numberRange})
}

// counter returns a field as Kettle makes those that count.
func counter(name string) field {
	f := newField(name, kInteger)
	f.length, f.precision = 10, 0
	return f
}

func addConstants(s *step) {
	constants := Map{}
	for _, e := range s.All("fields/field") {
		given, text := s.readField(e), e.Text("nullif")
		f := newField(given.name, cmp.Or(given.kind, kString))
		f.mask, f.length, f.precision = given.mask, given.length, given.precision
		// This step reads its values by rules of its own.
		switch given.kind = f.kind; f.kind {
		case kNumber:
			given.mask, given.lenientNumber = cmp.Or(given.mask, "#,##0.###"), true
		case kDate:
			given.lenient = true
		case kBoolean:
			if text == "1" || strings.EqualFold(text, "yes") {
				text = "N"
			}
		default:
			given = newField(f.name, f.kind)
		}
		var constant any = M("value", Keep(""), "type", "string")
		if empty := e.Bool("set_empty_string"); empty && f.kind == kString {
			f.mayBeEmpty = true
		} else if empty {
			constant = s.literal(given, "")
		} else {
			constant = s.near(e).literal(given, text)
		}
		if f.name != "" {
			constants = constants.Set(s.create(f), constant)
		}
	}
	if len(constants) > 0 {
		s.add("constants", constants)
	}
}

// filling returns an entry of a fill step for a field, whose own mask is the default.
func (s *step) filling(f field, text any, mask string, empty bool) Map {
	spec := M("field", f.name, "value", text)
	if f.lazy = false; empty {
		spec, f.mayBeEmpty = M("field", f.name, "value", Keep("")), true
	} else if mask = cmp.Or(mask, f.mask); f.kind != kString && mask != newField("", f.kind).mask {
		spec = spec.Set("mask", s.expand(mask))
	}
	s.fields.set(f)
	return spec
}

func ifNull(s *step) {
	fillings := List{}
	// each fills the known fields that suit. The others can only be told by their types when the flow runs.
	each := func(k kind, text Raw, mask string, empty bool) {
		unsure := s.fields.open
		for _, f := range slices.Clone(s.fields.list) {
			own := mask
			if k == unknown && !f.kind.isDate() {
				own = ""
			}
			if unsure = unsure || f.kind == unknown; f.kind != unknown && (k == unknown || f.kind == k) {
				fillings = append(fillings, s.filling(f, text, own, empty))
			}
		}
		rest := M("type", k.String(), "value", text, "mask", s.expand(mask))
		if k == unknown {
			rest = M("value", text, "date_mask", s.expand(mask))
		}
		if empty {
			rest = rest.Set("value", Keep(""))
		}
		if unsure && len(rest) > 0 {
			fillings = append(fillings, rest)
		}
	}
	switch {
	case s.Bool("selectFields"):
		for _, e := range s.All("fields/field") {
			fillings = append(fillings, s.filling(s.field(e.Text("name")), s.expand(e.Text("value")), e.Text("mask"), e.Bool("set_empty_string")))
		}
	case s.Bool("selectValuesType"):
		for _, e := range s.All("valuetypes/valuetype") {
			if k := s.kind(e.Text("name")); k != unknown {
				each(k, s.expand(e.Text("value")), e.Text("mask"), e.Bool("set_type_empty_string"))
			}
		}
	default:
		each(unknown, s.expand(s.Text("replaceAllByValue")), s.Text("replaceAllMask"), s.Bool("setEmptyStringAll"))
	}
	if s.Ignore("fields", "valuetypes", "selectValuesType", "replaceAllByValue", "replaceAllMask", "setEmptyStringAll"); len(fillings) > 0 {
		s.add("fill", fillings)
	}
}

func setValueConstant(s *step) {
	fillings, expands := List{}, s.Bool("usevar")
	for _, e := range s.All("fields/field") {
		var text any = e.Text("value")
		if expands {
			text = s.expand(e.Text("value"))
		}
		fillings = append(fillings, s.filling(s.field(e.Text("name")), text, e.Text("mask"), e.Bool("set_empty_string")).Set("always", true))
	}
	if len(fillings) > 0 {
		s.add("fill", fillings)
	}
}

func setValueField(s *step) {
	for _, e := range s.All("fields/field") {
		to, from := s.field(s.now(e.Text("name"))), s.field(s.now(e.Text("replaceby")))
		if to.kind != from.kind && to.kind != unknown && from.kind != unknown {
			s.refuse("fields of different types", "the fields %s and %s have different types", diag.Quote(to.name), diag.Quote(from.name))
		}
		to.kind, to.lazy, to.mayBeEmpty = from.kind, to.lazy && from.lazy, from.mayBeEmpty
		s.fields.set(to)
		s.add("copy", M("field", from.name, "to", to.name))
	}
}

func nullIf(s *step) {
	var lines []string
	for _, e := range s.All("fields/field") {
		o := s.operand(e.Text("name"))
		f := newField(o.name, cmp.Or(o.kind, kString))
		f.mask = o.mask
		t := compared(o, "=", s.constant(f, e.Text("value")).operand(), true)
		lines, o.lazy = append(lines, "if ("+t.code+") "+assignment(o.name, "null")), false
		s.fields.set(o.field)
	}
	s.groovy(lines...)
}

func valueMapper(s *step) {
	source, name, fallback := s.operand(s.Text("field_to_use")), s.Text("target_field"), s.Text("non_match_default")
	target := newField(name, kString)
	if name == "" {
		target, target.lazy = source.field, false
	}
	if k := s.kind(s.Text("target_type")); k != unknown && k != target.kind {
		target = newField(target.name, k)
	}
	keeps := s.BoolOr("keep_original_value_on_non_match", name == "" && fallback == "")
	result := func(text string) string {
		if target.length = max(target.length, len(text)); name == "" {
			target.length = source.length
		}
		switch {
		case text == "":
			return "null"
		case target.kind == unknown:
			return call("like", s.groovyText(text), source.code)
		case hasVariable(text):
			return operand{s.groovyText(text), newField("", kString)}.as(target.kind).code
		}
		return s.constant(newField(target.name, target.kind), text).operand().code
	}
	original, cases, ifEmpty := source.as(target.kind).code, Map{}, ""
	for _, e := range s.All("fields/field") {
		e.Ignore("empty_string_equals_null")
		if key, code := e.Text("source_value"), result(e.Text("target_value")); key != "" {
			cases = cases.Set(key, code)
		} else {
			ifEmpty = code
		}
	}
	otherwise := "null"
	if keeps {
		otherwise = original
	} else if fallback != "" {
		otherwise = result(fallback)
	}
	if name != "" {
		name = s.create(target)
	} else {
		name = source.name
		s.fields.set(target)
	}
	lines := []string{assignment(name, "switch ("+source.plainText()+") {"), "  case null, '' -> " + cmp.Or(ifEmpty, "null")}
	for _, c := range cases {
		lines = append(lines, "  case "+scriptQuote(c.Key)+" -> "+c.Value.(string))
	}
	s.groovy(append(lines, "  default -> "+otherwise, "}")...)
}

func numberRange(s *step) {
	number, fallback := s.operand(s.Text("inputField")).as(kNumber), "null"
	if text := s.Text("fallBackValue"); text != "" {
		fallback = scriptQuote(text)
	}
	f := newField(s.Text("outputField"), kString)
	f.length = 255
	// NaN is in no range, and a double that is never null is compared as Kettle's is.
	lines := []string{"double number = " + call("nvl", number.code, "Double.NaN"), groovyField(s.create(f)) + " ="}
	for _, e := range s.All("rules/rule") {
		bound := func(option string, otherwise float64) string {
			n, err := strconv.ParseFloat(strings.TrimSpace(e.Text(option)), 64)
			if err != nil {
				n = otherwise
			}
			return constant{Value: value.OfDouble(n)}.operand().code
		}
		lines = append(lines, "  number >= "+bound("lower_bound", -math.MaxFloat64)+" && number < "+bound("upper_bound", math.MaxFloat64)+" ? "+scriptQuote(e.Text("value"))+" :")
	}
	s.groovy(append(lines, "  "+fallback)...)
}
