package sparksql

// This file has the types of expressions, and the conversions between them.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/record"
)

// kind is a class of DuckDB's types that one of Spark's stands for.
type kind uint8

// The numeric kinds are in the order in which they widen. wide is a whole number of up to 38 digits.
const (
	null kind = iota
	integer
	wide
	decimal
	double
	text
	boolean
	date
	timestamp
	instant
	binary
	// foreign is any type that Spark lacks.
	foreign
)

var kindNames = []string{"NULL", "BIGINT", "HUGEINT", "DECIMAL", "DOUBLE", "VARCHAR", "BOOLEAN", "DATE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE", "BLOB", "?"}

func (k kind) String() string  { return kindNames[k] }
func (k kind) isNumeric() bool { return k >= integer && k <= double }
func (k kind) isWhole() bool   { return k == integer || k == wide }

type sqlType struct {
	kind
	scale int
}

// spark returns Spark's name for the type.
func (t sqlType) spark() string {
	if t.kind == wide || t.kind == decimal {
		return fmt.Sprintf("DECIMAL(38, %d)", t.scale)
	}
	return map[kind]string{
		null: "STRING", integer: "BIGINT", double: "DOUBLE", text: "STRING", boolean: "BOOLEAN", date: "DATE",
		timestamp: "TIMESTAMP_NTZ", instant: "TIMESTAMP_LTZ", binary: "BINARY",
	}[t.kind]
}

var narrowIntegers = map[string]string{"TINYINT": "TINYINT", "SMALLINT": "SMALLINT", "INTEGER": "INT", "BIGINT": "BIGINT"}

// typeNamed returns the type that DuckDB spells so.
func typeNamed(name string) sqlType {
	var digits, scale int
	if _, err := fmt.Sscanf(name, "DECIMAL(%d,%d)", &digits, &scale); err == nil {
		return sqlType{decimal, scale}
	}
	if narrowIntegers[name] != "" {
		return sqlType{kind: integer}
	}
	if at := slices.Index(kindNames, strings.Trim(name, `"`)); at >= 0 {
		return sqlType{kind: kind(at)}
	}
	return sqlType{kind: foreign}
}

func typeOf(field *record.Field) sqlType {
	shape, _ := field.Settled()
	k, known := map[record.Type]kind{
		record.String: text, record.Integer: integer, record.Number: double, record.Decimal: decimal, record.Boolean: boolean,
		record.Date: date, record.Timestamp: timestamp, record.Bytes: binary,
	}[shape.Type]
	switch form := shape.Stored.Form; {
	case !known || shape.Nanos || form != 0 && form != record.Enum || k == double && shape.Stored.Bits != 0 && shape.Stored.Bits != 64:
		k = foreign
	case k == timestamp && shape.Zoned:
		k = instant
	}
	return sqlType{k, shape.Scale}
}

// Stored returns a column as Spark is to be given it: with none of the details that a file had.
func Stored(field record.Field) record.Field {
	shape, _ := field.Settled()
	shape.Stored = record.Storage{}
	if typeOf(&field).kind == foreign {
		shape = record.Shape{Type: record.String} // a query that uses it is refused
	}
	field.Settle(shape)
	return field
}

// expr is an expression of Spark SQL, which can stand anywhere with no more brackets.
type expr struct {
	sql string
	sqlType
	// literal is the value of a constant that is text or a whole number. Such text takes the type of what it stands beside.
	literal *string
}

func (e expr) String() string { return e.sql }

func typed(t sqlType, format string, args ...any) expr {
	return expr{sql: fmt.Sprintf(format, args...), sqlType: t}
}

func of(k kind, format string, args ...any) expr { return typed(sqlType{kind: k}, format, args...) }

func textLiteral(s string) expr {
	e := of(text, "CAST(X'%x' AS STRING)", s)
	if regexp.MustCompile(`^[\w .,:%-]*$`).MatchString(s) {
		e.sql = "'" + s + "'"
	}
	e.literal = &s
	return e
}

func (e expr) isTextLiteral() bool { return e.kind == text && e.literal != nil }

// as converts to a type that holds all of e's values, or that a literal is plainly spelled as.
func (e expr) as(t sqlType, at node) expr {
	if e.sqlType == t {
		return e
	}
	const day = `\d{4}-\d\d-\d\d`
	spellings := map[kind]string{
		integer: `-?\d+`, wide: `-?\d+`, decimal: fmt.Sprintf(`-?\d+(\.\d{0,%d})?`, t.scale), double: `-?\d+(\.\d+)?([eE][-+]?\d+)?`,
		boolean: `t|f|true|false`, date: day, timestamp: day + `([ T]\d\d:\d\d:\d\d(\.\d{1,6})?)?`,
	}
	switch {
	case e.isTextLiteral():
		if spellings[t.kind] == "" || !regexp.MustCompile(`^(`+spellings[t.kind]+`)$`).MatchString(*e.literal) {
			at.refuse("reading '%s' as a %s", *e.literal, t.kind)
		}
	case e.kind == null, e.isNumeric() && t.isNumeric() && e.kind <= t.kind, e.kind == date && t.kind == timestamp:
	default:
		at.refuse("using a %s as a %s", e.kind, t.kind)
	}
	return typed(t, "CAST(%s AS %s)", e, t.spark())
}

func (e expr) asKind(k kind, at node) expr { return e.as(sqlType{kind: k}, at) }

// spelled converts to text what both engines spell alike.
func (e expr) spelled(at node) expr {
	switch e.kind {
	case text:
		return e
	case null, integer, wide, boolean, date:
		return of(text, "CAST(%s AS STRING)", e)
	}
	at.refuse("turning a %s into text", e.kind)
	return e
}

// unify converts some expressions to the one type that DuckDB would.
func unify(at node, all ...expr) []expr {
	var common sqlType
	for _, e := range all {
		if !e.isTextLiteral() {
			common = sqlType{max(common.kind, e.kind), max(common.scale, e.scale)}
		}
	}
	if common.kind == null && slices.ContainsFunc(all, expr.isTextLiteral) {
		common.kind = text
	}
	if common.kind != decimal {
		common.scale = 0
	}
	unified := make([]expr, len(all))
	for i, e := range all {
		unified[i] = e.as(common, at)
	}
	return unified
}

func join[T any](all []T, separator string) string {
	parts := make([]string, len(all))
	for i, item := range all {
		parts[i] = fmt.Sprint(item)
	}
	return strings.Join(parts, separator)
}

func (s *scope) cast(n node) expr {
	n.only("child cast_type")
	e, name, info := s.expr(n.child("child")), n.child("cast_type").text("id"), n.child("cast_type").child("type_info")
	if digits, _ := info.number("width"); name == "DECIMAL" {
		scale, _ := info.number("scale")
		name = fmt.Sprintf("DECIMAL(%d,%d)", digits, scale)
	}
	switch to := typeNamed(name); {
	case to.kind == foreign:
		n.refuse("a cast to %s", name)
	case to.kind == text && e.isTextLiteral():
		return e
	case to.kind == text:
		return e.spelled(n)
	case to.kind == integer && (e.isNumeric() || e.kind == boolean || e.kind == text):
		// Spark would cut a fraction off. DuckDB rounds a decimal away from zero, and a double to even.
		whole := of(integer, "CAST(CAST(%s(%s) AS %s) AS BIGINT)", map[kind]string{decimal: "round", double: "rint"}[e.kind], e, narrowIntegers[name])
		whole.literal = e.literal
		return whole
	case to.kind == decimal && e.kind != double && (e.isNumeric() || e.kind == text):
		return typed(to, "CAST(%s AS %s)", e, name)
	case e.kind == text && (to.kind == double || to.kind == date), e.kind == timestamp && to.kind == date:
		return typed(to, "CAST(%s AS %s)", e, to.spark())
	}
	return e.as(typeNamed(name), n)
}
