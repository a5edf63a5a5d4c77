package rowapi

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// dateMask is how a date is spelled where no mask is given.
const dateMask = "yyyy/MM/dd HH:mm:ss.SSS"

func typeOf(v value.Value) typeCode {
	switch k := v.Kind(); {
	case k == value.Null:
		return none
	case k.IsText():
		return str
	case k.IsInteger():
		return integer
	case k.IsFloat():
		return number
	case k.IsNumber():
		return bigNumber
	case k == value.Bool:
		return boolean
	case rt.ClassOf(v).Is(jdate.DateClass):
		return date
	case rt.ClassOf(v) == jcollect.ByteArrayClass:
		return binary
	}
	return serializable
}

func millisOf(e *rt.Env, v value.Value) int64 { return v.Object().(*jdate.Date).Millis(e) }

// readCell reads an undeclared cell as a type, or throws.
func readCell(e *rt.Env, cell value.Value, as typeCode) value.Value {
	var field record.Field
	switch {
	case as.numeric():
		cell = e.Read(cell, record.Exact)
	case as == boolean:
		cell = e.Read(cell, record.Boolean)
	case as == date:
		cell = e.ReadTemporal(cell)
	default:
		return value.OfString(cell.Str())
	}
	return ToJava(e, &field, cell)
}

// convert is what the getters of a Value do. Text that doesn't fit is 0 or null, as in Kettle.
func convert(e *rt.Env, v value.Value, to typeCode) value.Value {
	if v.Kind() == value.Cell {
		v = readCell(e, v, to)
	}
	switch from := typeOf(v); {
	case from == to || from == none:
		return v
	case from == str:
		return fromText(e, v.Str(), to)
	case from == binary || from == serializable:
		panic(rt.Unsupportedf("getting a %s as a %s", typeNames[from], typeNames[to]))
	case to == str && from == boolean && v.Bool():
		return value.OfString("Y")
	case to == str && from == boolean:
		return value.OfString("N")
	case to == str && from == date:
		return value.OfString(formatDate(e, millisOf(e, v), dateMask))
	case to == str:
		return value.OfString(rt.Text(e, v))
	case from == date && to == boolean:
		return value.OfBool(false)
	case from == date:
		return fromNumber(e, value.OfLong(millisOf(e, v)), to)
	case from == boolean && to == date:
		return value.Nil
	case from == boolean:
		return fromNumber(e, value.OfLong(int64(v.AsDouble())), to)
	}
	return fromNumber(e, v, to)
}

func fromNumber(e *rt.Env, n value.Value, to typeCode) value.Value {
	switch to {
	case number:
		return value.OfDouble(n.AsDouble())
	case integer:
		if n.Kind().IsFloat() {
			return value.OfLong(jnumber.RoundHalfUp(n.Double()))
		}
		return value.OfLong(n.AsLong())
	case bigNumber:
		return value.OfDecimal(rt.AsDecimal(n))
	case boolean:
		return value.OfBool(n.AsLong() != 0 || n.Kind().IsFloat() && n.Double() != 0)
	case date:
		return newDate(e, n.AsLong())
	}
	return value.Nil
}

func fromText(e *rt.Env, s string, to typeCode) value.Value {
	switch to {
	case number:
		if f, ok := numfmt.ParseFloat(s, 64); ok {
			return value.OfDouble(f)
		}
		return value.OfDouble(0)
	case integer:
		if n, ok := numfmt.ParseInt(text.StripLeading(s), 10, 64); ok {
			return value.OfLong(n)
		}
		return value.OfLong(0)
	case bigNumber:
		if s != "" {
			return value.OfDecimal(jnumber.ParseDecimal(s))
		}
	case boolean:
		return value.OfBool(slices.Contains([]string{"Y", "YES", "TRUE", "1"}, strings.ToUpper(s)))
	case date:
		format := jdate.FormatOf(e, dateMask)
		if millis, ok := format.Read(e, s); ok {
			return newDate(e, millis)
		}
	case binary:
		var bytes []byte
		for c := range text.Chars(s) {
			bytes = append(bytes, byte(c))
		}
		return value.OfObject(jcollect.OfBytes(bytes))
	}
	return value.Nil
}

func formatDate(e *rt.Env, millis int64, mask string) string {
	format := jdate.FormatOf(e, mask)
	return format.Text(e, millis)
}
