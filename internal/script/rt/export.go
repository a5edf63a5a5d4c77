package rt

import (
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Exporter is an Instance that can be stored in a field.
type Exporter interface {
	// Export returns the instance as a value of a row. A collection gives value.OfList or value.OfRecord of its
	// elements, each passed through Export.
	Export(e *Env) value.Value
}

// Export turns what a script left in a field into a value of a row.
func Export(e *Env, v value.Value) value.Value {
	if k := v.Kind(); e.exporting == e.row && (k.IsText() || k == value.Bytes) {
		e.Grow(4 * len(v.Str())) // a list may hold one text any number of times, and each is written out
	}
	switch v.Kind() {
	case value.Byte, value.Short, value.Int:
		return value.OfLong(v.Long())
	case value.BigInt:
		return value.OfDecimal(v.Decimal())
	case value.Float:
		// A float keeps the digits that it prints with: 23.1, not 23.100000381469727.
		return value.OfDouble(decimal.Widen(float32(v.Double())))
	case value.Char:
		return value.OfString(text.Char(v.Char()))
	case value.GString:
		return value.OfString(v.Str())
	case value.Object:
		return exportObject(e, v)
	}
	return v
}

func exportObject(e *Env, v value.Value) value.Value {
	switch o := v.Object().(type) {
	case Exporter:
		e.Enter()
		outer := e.exporting
		e.exporting = e.row
		v = o.Export(e)
		e.exporting = outer
		e.Leave()
		return v
	case Texter:
		return value.OfString(Text(e, v))
	}
	panic(Errorf(IllegalArgument, "").Explain("a %s can't be stored in a field", ClassOf(v).Simple()))
}
