package sparksql

// This file has the functions of one row, with arithmetic among them.

import (
	"fmt"
	"slices"
	"strings"
)

// spaces is what DuckDB's trim takes off: Unicode's space separators.
const spaces = " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"

// onTexts holds the functions whose arguments are all text, by name and number of arguments.
var onTexts = map[string]struct {
	result kind
	format string
}{
	"length/1": {integer, "CAST(length(%s) AS BIGINT)"}, "md5/1": {text, "md5(%s)"}, "replace/3": {text, "replace(%s, %s, %s)"},
	"contains/2": {boolean, "contains(%s, %s)"}, "starts_with/2": {boolean, "startswith(%s, %s)"}, "ends_with/2": {boolean, "endswith(%s, %s)"},
	"strpos/2": {integer, "CAST(instr(%s, %s) AS BIGINT)"},
	"trim/2":   {text, "trim(BOTH %[2]s FROM %[1]s)"}, "ltrim/2": {text, "trim(LEADING %[2]s FROM %[1]s)"}, "rtrim/2": {text, "trim(TRAILING %[2]s FROM %[1]s)"},
	// DuckDB's LIKE has no escape character.
	"~~/2": {boolean, "(%s LIKE replace(%s, '!', '!!') ESCAPE '!')"}, "!~~/2": {boolean, "(%s NOT LIKE replace(%s, '!', '!!') ESCAPE '!')"},
	// DuckDB maps each character by itself, and to one other.
	"lower/1": {text, "lower(translate(%s, 'Σİ', 'σi'))"},
	"upper/1": {text, "CASE WHEN length(upper(replace(%s, 'ß', 'ẞ'))) > length(%[1]s) THEN raise_error(concat('upper() of ', %[1]s, " +
		"' would differ from a local run, as it has a ligature or the like')) ELSE upper(replace(%[1]s, 'ß', 'ẞ')) END"},
}

var synonyms = map[string]string{
	"len": "length", "char_length": "length", "character_length": "length", "prefix": "starts_with", "suffix": "ends_with", "instr": "strpos",
	"position": "strpos", "lcase": "lower", "ucase": "upper", "substr": "substring", "ceiling": "ceil", "mod": "%", "mean": "avg", "datepart": "date_part",
}

var dateParts = []string{"year", "quarter", "month", "day", "hour", "minute"}

func functionName(n node) string {
	name := strings.ToLower(n.text("function_name"))
	if schema := n.text("schema"); schema != "" && schema != "main" {
		n.refuse("the function %s.%s", schema, name)
	}
	if same, found := synonyms[name]; found {
		return same
	}
	return name
}

func (s *scope) call(n node) expr {
	name := functionName(n)
	if slices.Contains(aggregates, name) {
		n.only("function_name schema children filter distinct")
		e := s.aggregate(n, name, n.child("filter"), "")
		e.sql = aggregateMark + e.sql
		return e
	}
	if strings.HasPrefix(name, "to_") && strings.HasSuffix(name, "s") {
		n.refuse("INTERVAL")
	}
	args := s.exprs(n.list("children"))
	for _, family := range []func(node, string, []expr) expr{textFunction, numberFunction, dateFunction, generalFunction} {
		if e := family(n, name, args); e.sql != "" {
			n.only("function_name schema children is_operator")
			return e
		}
	}
	kinds := make([]kind, len(args))
	for i, arg := range args {
		kinds[i] = arg.kind
	}
	n.refuse("the function %s(%s)", name, join(kinds, ", "))
	return expr{}
}

// Each family returns the zero expr for a call that isn't one of its own.

func textFunction(n node, name string, args []expr) expr {
	if len(args) == 0 || args[0].kind != text && name != "||" && name != "concat" {
		return expr{}
	}
	if strings.HasSuffix(name, "trim") && len(args) == 1 {
		args = append(args, textLiteral(spaces))
	}
	signature := fmt.Sprintf("%s/%d", name, len(args))
	if f, found := onTexts[signature]; found {
		var texts []any
		for _, arg := range args {
			texts = append(texts, arg.asKind(text, n))
		}
		return of(f.result, f.format, texts...)
	}
	switch signature {
	case "~~*/2", "!~~*/2":
		return textFunction(n, strings.TrimSuffix(name, "*"), []expr{textFunction(n, "lower", args[:1]), textFunction(n, "lower", []expr{args[1].asKind(text, n)})})
	case "substring/2":
		return of(text, "substring(%s, %d)", args[0], args[1].count(1, n, "a start"))
	case "substring/3":
		return of(text, "substring(%s, %d, %d)", args[0], args[1].count(1, n, "a start"), args[2].count(0, n, "a length"))
	case "left/2", "right/2", "repeat/2":
		return of(text, "%s(%s, %d)", name, args[0], args[1].count(0, n, "a length"))
	case "lpad/3", "rpad/3":
		if args[2].isTextLiteral() && *args[2].literal != "" {
			return of(text, "%s(%s, %d, %s)", name, args[0], args[1].count(0, n, "a length"), args[2])
		}
	}
	if name != "||" && name != "concat" {
		return expr{}
	}
	var texts []expr
	for _, arg := range args {
		texts = append(texts, arg.spelled(n))
	}
	if name == "concat" {
		return of(text, "concat_ws('', %s)", join(texts, ", "))
	}
	return of(text, "concat(%s)", join(texts, ", "))
}

func numberFunction(n node, name string, args []expr) expr {
	if len(args) == 0 || slices.ContainsFunc(args, func(e expr) bool { return !e.isNumeric() }) {
		return expr{}
	}
	x := args[0]
	switch signature := fmt.Sprintf("%s/%d", name, len(args)); signature {
	case "+/1", "-/1", "abs/1":
		return typed(x.sqlType, "(%s(%s))", name, x)
	case "+/2", "-/2", "*/2", "//2", "///2", "%/2":
		return arithmetic(n, name, x, args[1])
	case "round/1":
		return round(x, 0)
	case "round/2":
		return round(x, args[1].count(0, n, "a number of digits"))
	case "floor/1", "ceil/1":
		if x.kind == decimal {
			return of(decimal, "%s(%s)", name, x)
		}
		// Spark's would give an integer.
		const floor = "if(rint(%s) > %[1]s, rint(%[1]s) - 1, rint(%[1]s))"
		if x = x.asKind(double, n); name == "floor" {
			return of(double, floor, x)
		}
		return of(double, "(-"+floor+")", of(double, "(-%s)", x))
	case "sqrt/1":
		return of(double, "if(%s < 0, raise_error('cannot take square root of a negative number'), sqrt(%[1]s))", x.asKind(double, n))
	}
	return expr{}
}

func arithmetic(n node, operator string, x, y expr) expr {
	both := unify(n, x, y)
	switch t := both[0].sqlType; {
	case operator == "/":
		// Spark refuses a zero, where DuckDB gives infinity or NaN.
		return of(double, "if(%[2]s = 0, %[1]s * power(%[2]s, -1), %[1]s / %[2]s)", x.asKind(double, n), y.asKind(double, n))
	case operator == "*" && t.kind == decimal:
		return typed(sqlType{decimal, x.scale + y.scale}, "(%s * %s)", x, y)
	case operator == "//" && t.isWhole():
		return typed(t, "CAST(%s div nullif(%s, 0) AS %s)", both[0], both[1], t.spark())
	case operator == "%" && t.isWhole():
		return typed(t, "(%s %% nullif(%s, 0))", both[0], both[1])
	case operator == "//" || operator == "%":
		return expr{}
	default:
		return typed(t, "(%s %s %s)", both[0], operator, both[1])
	}
}

func round(x expr, digits int) expr {
	const mostDigits = 22 // the powers of ten that a double holds exactly
	switch {
	case x.kind != double && digits >= x.scale:
		return expr{sql: x.sql, sqlType: x.sqlType}
	case x.kind != double:
		return typed(sqlType{decimal, digits}, "round(%s, %d)", x, digits)
	case digits > mostDigits:
		return expr{}
	}
	// DuckDB scales the double and rounds that, where Spark would round its decimal digits.
	return of(double, "if(abs(%s * 1e%dD) < double('inf'), signum(%[1]s) * round(abs(%[1]s * 1e%[2]dD)) / 1e%[2]dD, %[1]s)", x, digits)
}

func dateFunction(n node, name string, args []expr) expr {
	if len(args) == 2 && args[0].isTextLiteral() && (name == "date_part" || name == "date_trunc") {
		part := strings.ToLower(*args[0].literal)
		if name == "date_part" {
			return dateFunction(n, part, args[1:])
		}
		if slices.Contains(dateParts, part) && (args[1].kind == date || args[1].kind == timestamp) {
			return of(timestamp, "CAST(date_trunc('%s', %s) AS TIMESTAMP_NTZ)", part, args[1])
		}
	}
	switch {
	case len(args) == 1 && slices.Contains(dateParts, name) && (args[0].kind == date || args[0].kind == timestamp):
		return of(integer, "CAST(%s(%s) AS BIGINT)", name, args[0])
	case len(args) != 2 || args[0].kind != date:
	case name == "-" && args[1].kind == date:
		return of(integer, "CAST(datediff(%s, %s) AS BIGINT)", args[0], args[1])
	case (name == "+" || name == "-") && args[1].kind == integer:
		return of(date, "date_add(%s, CAST(%s%s AS INT))", args[0], name, args[1])
	}
	return expr{}
}

func generalFunction(n node, name string, args []expr) expr {
	switch {
	case name == "nullif" && len(args) == 2:
		both := unify(n, args...)
		return typed(args[0].sqlType, "if(%s = %s, NULL, %s)", both[0], both[1], args[0])
	case (name == "greatest" || name == "least") && len(args) > 1:
		args = unify(n, args...)
		return typed(args[0].sqlType, "%s(%s)", name, join(args, ", "))
	}
	return expr{}
}
