package kettle

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"Calculator"}, stateless: true, translate: calculator})
}

// calculation is one of the Calculator's functions.
type calculation struct {
	// code has $A, $B and $C for the fields.
	code string
	// takes is the kind that each field is converted to. With unknown, A stays as it is, and B and C get its kind.
	takes [3]kind
	// gives is the kind of the result, or unknown for that of A. usual is the field's type if the step names none.
	gives, usual kind
}

var calculations = sync.OnceValue(func() map[string]calculation {
	all := map[string]calculation{
		"COPY_FIELD":       {code: "$A"},
		"NVL":              {code: "Kettle.nvl($A, $B)"},
		"ADD_TIME_TO_DATE": {"Kettle.addTime($A, $B, $C)", [3]kind{kDate, kString, kString}, kDate, kDate},
		"STRING_LEN":       {"($A?.length() ?: 0)", [3]kind{kString}, kInteger, kInteger},
	}
	for name, code := range map[string]string{
		"ADD": "Kettle.plus($A, $B)", "SUBTRACT": "Kettle.minus($A, $B)", "MULTIPLY": "Kettle.times($A, $B)", "DIVIDE": "Kettle.divide($A, $B)",
		"ADD3": "Kettle.plus(Kettle.plus($A, $B), $C)", "SQUARE": "Kettle.times($A, $A)", "SQUARE_ROOT": "Kettle.sqrt($A)",
		"REMAINDER": "Kettle.remainder($A, $B)", "COMBINATION_1": "Kettle.plus($A, Kettle.times($B, $C))",
		"PERCENT_1":      "Kettle.divide(Kettle.times($A, 100), $B)",
		"PERCENT_2":      "Kettle.minus($A, Kettle.divide(Kettle.times($A, $B), 100))",
		"PERCENT_3":      "Kettle.plus($A, Kettle.divide(Kettle.times($A, $B), 100))",
		"COMBINATION_2":  "Kettle.sqrt(Kettle.plus(Kettle.times($A, $A), Kettle.times($B, $B)))",
		"ROUND_2":        "Kettle.round($A, $B)",
		"ROUND_STD_2":    "Kettle.round($A, $B, 4)",
		"ROUND_CUSTOM_1": "Kettle.round($A, 0, $B)",
		"ROUND_CUSTOM_2": "Kettle.round($A, $B, $C)",
	} {
		all[name] = calculation{code: code, usual: kNumber}
	}
	for name, code := range map[string]string{
		"ROUND_1": "Kettle.round($A, 0)", "ROUND_STD_1": "Kettle.round($A, 0, 4)", "ABS": "Kettle.abs($A)", "CEIL": "Kettle.ceil($A)", "FLOOR": "Kettle.floor($A)",
	} {
		all[name] = calculation{code: code, usual: kInteger}
	}
	for name, part := range map[string]string{
		"YEAR_OF_DATE": "year", "QUARTER_OF_DATE": "quarter", "MONTH_OF_DATE": "month", "WEEK_OF_YEAR": "week", "DAY_OF_MONTH": "day",
		"DAY_OF_YEAR": "dayOfYear", "DAY_OF_WEEK": "dayOfWeek", "HOUR_OF_DAY": "hour", "MINUTE_OF_HOUR": "minute", "SECOND_OF_MINUTE": "second",
		"YEAR_OF_DATE_ISO8601": "isoYear", "WEEK_OF_YEAR_ISO8601": "isoWeek",
	} {
		all[name] = calculation{"Kettle.datePart($A, '" + part + "')", [3]kind{kDate}, kInteger, kInteger}
	}
	for _, unit := range []string{"months", "days", "hours", "minutes", "seconds"} {
		all["ADD_"+strings.ToUpper(unit)] = calculation{"Kettle.dateAdd($A, $B, '" + unit + "')", [3]kind{kDate, kInteger}, kDate, kDate}
	}
	for name, unit := range map[string]string{
		"DATE_DIFF": "days", "DATE_DIFF_HR": "hours", "DATE_DIFF_MN": "minutes", "DATE_DIFF_SEC": "seconds", "DATE_DIFF_MSEC": "milliseconds",
		"DATE_WORKING_DIFF": "workingDays",
	} {
		all[name] = calculation{"Kettle.dateDiff($A, $B, '" + unit + "')", [3]kind{kDate, kDate}, kInteger, kInteger}
	}
	for name, where := range map[string]string{"REMOVE_TIME_FROM_DATE": "midnight", "FIRST_DAY_OF_MONTH": "firstOfMonth", "LAST_DAY_OF_MONTH": "lastOfMonth"} {
		all[name] = calculation{"Kettle.dateAt($A, '" + where + "')", [3]kind{kDate}, kDate, kDate}
	}
	for name, choice := range map[string]string{
		"UPPER_CASE": "upper", "LOWER_CASE": "lower", "INIT_CAP": "yes", "MASK_XML": "escapexml", "USE_CDATA": "cdata", "UNESCAPE_XML": "unescapexml",
		"ESCAPE_SQL": "escapesql", "ESCAPE_HTML": "escapehtml", "UNESCAPE_HTML": "unescapehtml", "GET_ONLY_DIGITS": "digits_only",
		"REMOVE_DIGITS": "remove_digits", "REMOVE_CR": "cr", "REMOVE_LF": "lf", "REMOVE_CRLF": "crlf", "REMOVE_TAB": "tab",
	} {
		for _, edit := range textEdits {
			if code := edit.choices[choice]; code != "" {
				all[name] = calculation{strings.Replace(code, "@", "$A", 1), [3]kind{kString}, kString, kString}
			}
		}
	}
	for name, code := range map[string]string{
		"BASE64_ENCODE":        "$A?.getBytes('UTF-8')?.encodeBase64()?.toString()?.replace('=', '')",
		"BASE64_ENCODE_PADDED": "$A?.getBytes('UTF-8')?.encodeBase64()?.toString()",
		"BASE64_DECODE":        "($A == null ? null : new String(Base64.getDecoder().decode($A), 'UTF-8'))",
	} {
		all[name] = calculation{code, [3]kind{kString}, kString, kString}
	}
	all["COPY_OF_FIELD"] = all["COPY_FIELD"]
	return all
})

// worksheet holds what a Calculator's lines can refer to: the input's fields, then those of earlier lines.
type worksheet struct {
	*step
	computed []operand
}

func calculator(s *step) {
	w := worksheet{step: s}
	s.Ignore("failIfNoFile")
	var lines []string
	for i, e := range s.All("calculation") {
		f := field{
			name: e.Text("field_name"), kind: s.kind(e.Text("value_type")), mask: e.Text("conversion_mask"), length: e.Int("value_length", -1),
			precision: e.Int("value_precision", -1), decimal: e.Text("decimal_symbol"), group: e.Text("grouping_symbol"), currency: e.Text("currency_symbol"),
		}
		if f.name == "" {
			s.refuse("a field with no name", "one of its calculations has no name")
		}
		result := w.calculate(e, f)
		f.kind, f.mayBeEmpty = result.kind, result.kind == kString || result.kind == unknown
		if e.Ignore("field_a", "field_b", "field_c"); e.Bool("remove") {
			variable := fmt.Sprintf("%s_%d", regexp.MustCompile(`^[^A-Za-z]+|\W`).ReplaceAllString(strings.ToLower(f.name), ""), i+1)
			lines, w.computed = append(lines, "def "+variable+" = "+result.code), append(w.computed, operand{variable, f})
		} else {
			name := s.create(f)
			lines, w.computed = append(lines, assignment(name, result.code)), append(w.computed, operand{groovyField(name), f})
		}
	}
	s.groovy(lines...)
}

func (w *worksheet) operand(name string) operand {
	for _, o := range w.computed {
		if strings.EqualFold(o.name, name) && w.in.index(name) < 0 {
			return o
		}
	}
	return w.step.operand(name)
}

// calculate returns a line's value, in the kind of its field.
func (w *worksheet) calculate(e *xmltree.Element, f field) operand {
	name := strings.ToUpper(strings.TrimSpace(e.Text("calc_type")))
	c, known := calculations()[name]
	switch {
	case name == "CONSTANT":
		f.kind = cmp.Or(f.kind, kString)
		return w.constant(f, e.Text("field_a")).operand()
	case name == "-" || name == "":
		return operand{"null", newField("", kString)}.by(conversion(newField("", kString), newField("", cmp.Or(f.kind, kString))))
	case !known:
		w.refuse("the function "+name, "the function %s, for the field %s, is not supported", name, diag.Quote(f.name))
		return operand{"null", f}
	}
	if f.kind = cmp.Or(f.kind, c.usual); name == "REMAINDER" {
		c.takes = [3]kind{f.kind, f.kind}
	} else if strings.HasPrefix(name, "ROUND") {
		c.takes = [3]kind{unknown, kInteger, kInteger}
	}
	var first operand
	var codes []string
	for i, mark := range []string{"$A", "$B", "$C"} {
		if !strings.Contains(c.code, mark) {
			continue
		}
		o := operand{"null", newField("", kString)}
		if field := e.Text("field_" + strings.ToLower(mark[1:])); field != "" || name != "ADD_TIME_TO_DATE" || mark != "$C" {
			o = w.operand(field)
		}
		wanted := c.takes[i]
		switch {
		case name == "MULTIPLY" && (o.kind == kString || first.kind == kString), name == "SUBTRACT" && first.kind.isDate():
		case wanted == kString && o.kind != kString && !strings.HasPrefix(name, "BASE64"):
			o = o.javaText()
		case wanted == unknown && first.kind == kString && o.kind != kString:
			o = operand{o.as(kString).code, newField("", kString)}
		case !o.kind.isDate() || !cmp.Or(wanted, first.kind).isDate():
			o = o.as(cmp.Or(wanted, first.kind))
		}
		if i == 0 {
			first = o
		}
		if codes = append(codes, mark, o.exactly()); name == "MULTIPLY" && o.kind == kString {
			c.gives = kString
		}
	}
	if name == "SUBTRACT" && first.kind != unknown && !first.kind.isNumeric() {
		c.gives = kInteger
	}
	// It is the line's own mask that turns the result into the field's type.
	result := operand{strings.NewReplacer(codes...).Replace(c.code), f}
	result.kind, result.length = cmp.Or(c.gives, first.kind), -1
	switch f.kind = cmp.Or(f.kind, result.kind); {
	case f.kind == unknown, f.kind == result.kind && (c.code == "$A" || c.takes[0] != unknown && c.gives != unknown && name != "STRING_LEN"):
		return result
	case f.kind == kString && result.kind == kString:
		return operand{"(String) " + result.code, f}
	case f.kind == result.kind:
		return operand{call("as"+f.kind.String(), result.code), f}
	}
	return result.by(conversion(result.field, f))
}
