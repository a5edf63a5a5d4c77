package rt

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The costs of passing an argument, by which overloads are chosen.
const (
	costWiden    = 2
	costInherit  = 20
	costAccept   = 60
	costObject   = 80
	costNarrow   = 100 // the value may not fit: a Long for an int
	costNull     = 200 // it will throw, but that says more than "no such method"
	costVariadic = 1000
	// Impossible is the cost of an argument that a parameter doesn't take.
	Impossible = math.MaxInt32
)

// cellReadings lists what an undeclared cell can be passed as, the likeliest first.
var cellReadings = []*Class{
	String, CharSequence, Comparable, Exact, BigDecimal, Number, Double, Temporal, LocalDate, LocalDateTime, LocalTime,
	OffsetDateTime, Boolean,
}

// Cost returns how well a value of exactly the class from suits a parameter.
func Cost(from *Class, to Type) int {
	want := to.Class
	switch {
	case from == want:
		return 0
	case from == Null && to == Any:
		return costWiden
	case from == Null && to.Nullable:
		return costInherit
	case from == Null:
		return costNull
	case want == Object:
		return costObject
	case from.Is(want) && want.kind != value.Object:
		return 1
	case from == Cell && slices.Contains(cellReadings, want):
		return costWiden + slices.Index(cellReadings, want)
	case from == Cell && want.kind.IsNumber():
		return costNarrow + int(value.Double-want.kind)
	case from.Is(want):
		return costInherit + slices.Index(from.ancestors, want)
	case want.takes(from):
		return costAccept
	case want.kind.IsNumber():
		return numberCost(from.kind, want.kind)
	}
	return Impossible
}

func numberCost(from, to value.Kind) int {
	switch {
	case !from.IsNumber():
		return Impossible
	case from.IsFloat() && to == value.Decimal:
		return costAccept
	case from.IsInteger() && to == value.Decimal:
		return costWiden + int(value.Double-from) + 1
	case (from == value.BigInt || from == value.Decimal) && to > from && to != value.Exact:
		return costObject + slices.Index([]value.Kind{value.Decimal, value.Double, value.Float}, to) + 1 // Groovy prefers even an Object
	case to == value.Float && from != value.Double && !from.IsInteger():
		return costWiden + int(value.Double-from) + 1 // a double is preferred, as it loses less
	case from < to:
		return costWiden + int(to-from)
	case from == value.Long && to == value.Int, from == value.Exact:
		return costNarrow + int(from-to)
	}
	return Impossible
}

func (c *Class) takes(from *Class) bool { return slices.ContainsFunc(c.accepts, from.Is) }

// acceptor returns the nearest of c's ancestors that accepts values of the class from.
func (c *Class) acceptor(from *Class) *Class {
	if i := slices.IndexFunc(c.ancestors, func(a *Class) bool { return a.takes(from) }); i >= 0 {
		return c.ancestors[i]
	}
	return nil
}

// Convert returns v as an argument for a parameter, or throws if the parameter doesn't take it.
func Convert(e *Env, v value.Value, to Type) value.Value {
	from, want := ClassOf(v), to.Class
	switch {
	case from == want || want == Object && (to.Nullable || from != Null):
		return v
	case from == Null && to.Nullable:
		return v
	case from == Null:
		panic(NullFor(want))
	case want == String && (from == Cell || from == GString):
		return value.OfString(v.Str())
	case from == Cell:
		return convertCell(e, v, to)
	case want.kind == value.Object && from.Is(want):
		return v
	case want.takes(from):
		return want.accept(e, v)
	case want.kind.IsNumber() && Cost(from, to) != Impossible:
		return convertNumber(v, want)
	}
	x := Errorf(MissingMethod, "a value of type %s was given where the type %s is needed", from.Simple(), want.Simple())
	x.Doubtful = true
	panic(x.Explain("%s", x.Message.Str()))
}

// NullFor returns the exception for null where an instance of a class is needed.
func NullFor(want *Class) *Exception {
	return NewException(NullPointer).Explain("null was given where a value of type %s is needed", want.Simple())
}

func convertCell(e *Env, cell value.Value, to Type) value.Value {
	var v value.Value
	switch want := to.Class; {
	case want == Comparable:
		v = e.Settle(cell)
	case String.Is(want):
		return value.OfString(cell.Str())
	case want.kind.IsNumber() || want == Number:
		if v = e.Read(cell, record.Exact); !v.IsNull() && !fits(v, want.kind) {
			panic(e.Misfit(cell, record.Integer).Explain("field %q is %s, which doesn't fit the type %s", e.Fields[cell.Column()].Name, v.Decimal(), want.Simple()))
		}
	case want == Boolean:
		v = e.Read(cell, record.Boolean)
	case want == LocalDate:
		v = e.Read(cell, record.Date)
	case want == LocalDateTime:
		v = e.Read(cell, record.Timestamp)
	case want.takes(Cell):
		v = want.accept(e, cell)
	case want.Is(Temporal):
		v = e.ReadTemporal(cell)
	default:
		v = value.OfString(cell.Str())
	}
	if v.IsNull() && !to.Nullable {
		panic(e.Blank(cell))
	}
	return Convert(e, v, to)
}

// Blank returns the exception for an empty cell where a value is needed.
func (e *Env) Blank(cell value.Value) *Exception {
	return NewException(NullPointer).Explain("field %q is empty (null) where a value is needed", e.Fields[cell.Column()].Name)
}

// convertNumber widens a number, or narrows one that fits.
func convertNumber(v value.Value, want *Class) value.Value {
	if !fits(v, want.kind) {
		panic(Errorf(Arithmetic, "%s doesn't fit the type %s", v.Decimal(), want.Simple()))
	}
	if v.Kind().IsFloat() && want == BigDecimal {
		AsDecimal(v)                                               // it throws for infinity and NaN
		return value.OfDecimal(decimal.FromFloatExact(v.Double())) // unlike a cast, this keeps every binary digit
	}
	return CastNumber(v, want.kind)
}

// fits reports whether an exact number or a character keeps its value as a kind of integer, or is widened.
func fits(v value.Value, kind value.Kind) bool {
	return kind >= v.Kind() || kind > value.BigInt || CastNumber(v, kind).Decimal().Cmp(v.Decimal()) == 0
}

// CastNumber converts a number or a Char to a numeric kind as a Java cast does, losing what doesn't fit.
// A double becomes a decimal by its shortest digits.
func CastNumber(v value.Value, to value.Kind) value.Value {
	switch to {
	case value.Byte:
		return value.OfByte(int8(v.AsInt()))
	case value.Short:
		return value.OfShort(int16(v.AsInt()))
	case value.Int:
		return value.OfInt(v.AsInt())
	case value.Long:
		return value.OfLong(v.AsLong())
	case value.Float:
		return value.OfFloat(float32(v.AsDouble()))
	case value.Double:
		return value.OfDouble(v.AsDouble())
	}
	d := AsDecimal(v)
	if to == value.BigInt && d.Scale() != 0 {
		d, _ = d.SetScale(0, decimal.Down)
	}
	return value.OfDecimalKind(to, d)
}

// AsDecimal converts any number or Char to a decimal; a double by its shortest digits.
func AsDecimal(v value.Value) decimal.Decimal {
	if !v.Kind().IsFloat() {
		return v.Decimal()
	}
	if f := v.Double(); math.IsNaN(f) || math.IsInf(f, 0) {
		panic(Errorf(NumberFormat, "Infinite or NaN"))
	}
	if v.Kind() == value.Float {
		return decimal.FromFloatShortest(v.Double(), 32)
	}
	return decimal.FromFloatShortest(v.Double(), 64)
}
