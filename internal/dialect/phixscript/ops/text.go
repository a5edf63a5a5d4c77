package ops

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// AppendText appends a value as + joins it to text: null as nothing, a date as 20120521 or 20120521.172108,
// and anything else as a file spells it.
func AppendText(e *rt.Env, dst []byte, v value.Value) []byte {
	switch v = One(v); v.Kind() {
	case value.String, value.Cell:
		return text.Append(dst, v.Str())
	case value.Date, value.DateTime, value.Moment:
		day, clock := standardDigits(Local(e, v))
		if dst = date.AppendPadded(dst, day, 8); v.Kind() == value.Date {
			return dst
		}
		return date.AppendPadded(append(dst, '.'), clock, 6)
	}
	return AppendSpelled(e, dst, v)
}

// AppendSpelled appends a value as a file spells it.
func AppendSpelled(e *rt.Env, dst []byte, v value.Value) []byte {
	dst, err := value.AppendText(dst, rt.Export(e, v))
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	return dst
}

// String returns the text of any value.
func String(e *rt.Env, v value.Value) string {
	if v.Kind().IsText() {
		return v.Str()
	}
	return e.String(AppendText(e, e.Buffer(), v))
}

// Text returns a single value as a String, or null.
func Text(e *rt.Env, v value.Value) value.Value {
	switch v = One(v); v.Kind() {
	case value.Null, value.String:
		return v
	case value.Object:
		panic(needed(e, "text", v))
	}
	return value.OfString(String(e, v))
}

// Describe shows a value in an error.
func Describe(e *rt.Env, v value.Value) string {
	if v = One(v); v.IsNull() {
		return "_NULL"
	}
	spelled := string(AppendSpelled(e, nil, v))
	if v.Kind().IsText() {
		return diag.Quote(spelled)
	}
	const most = 60
	for i := range spelled {
		if i > most {
			return diag.Printable(spelled[:i]) + "..."
		}
	}
	return diag.Printable(spelled)
}

func needed(e *rt.Env, what string, v value.Value) *rt.Failure {
	return Failf("%s is needed here, not %s", what, Describe(e, v))
}
