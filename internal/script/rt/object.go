package rt

import (
	"cmp"
	"hash/maphash"
	"math"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Texter is an Instance with a toString. One that holds other values calls Env.Enter around them.
type Texter interface {
	AppendText(e *Env, dst []byte) []byte
}

// Equaler is an Instance with equals and hashCode of its own.
type Equaler interface {
	Equal(e *Env, other value.Value) bool
	Hash(e *Env) int32
}

// Comparer is an Instance with a compareTo. It throws ClassCast for a value that it can't be compared with.
type Comparer interface {
	Compare(e *Env, other value.Value) int
}

// Spreader is an Instance that is spread when it is the last argument to a variadic function: an array.
type Spreader interface {
	Spread() []value.Value
}

// Stepper is an Instance that gives elements one at a time: an iterator.
type Stepper interface {
	// Next returns the next element, or false at the end.
	Next(e *Env) (value.Value, bool)
}

// AppendText appends Java's String.valueOf(v). An undeclared cell is read as text.
func AppendText(e *Env, dst []byte, v value.Value) []byte {
	switch k := v.Kind(); k {
	case value.Null:
		return append(dst, "null"...)
	case value.String, value.GString, value.Cell:
		return text.Append(dst, v.Str())
	case value.Byte, value.Short, value.Int, value.Long:
		return strconv.AppendInt(dst, v.Long(), 10)
	case value.BigInt, value.Exact, value.Decimal:
		return v.Decimal().Append(dst)
	case value.Float:
		return numfmt.AppendJava(dst, v.Double(), 32)
	case value.Double:
		return numfmt.AppendJava(dst, v.Double(), 64)
	case value.Bool:
		return strconv.AppendBool(dst, v.Bool())
	case value.Char:
		return text.AppendChar(dst, v.Char())
	case value.Date, value.Time, value.DateTime, value.Moment:
		return appendTemporal(dst, v)
	}
	if t, ok := v.Object().(Texter); ok {
		dst = t.AppendText(e, dst)
		CheckText(len(dst))
		return dst
	}
	// Java would give the class and an address, which no two runs agree on.
	panic(Unsupportedf("turning a %s into text", ClassOf(v).Simple()))
}

// Text returns Java's String.valueOf(v).
func Text(e *Env, v value.Value) string {
	if v.Kind().IsText() {
		return v.Str()
	}
	if v.Kind().IsInteger() && uint64(v.Long()) < 100 {
		return strconv.Itoa(int(v.Long())) // which has these ready
	}
	return e.String(AppendText(e, e.Buffer(), v))
}

// Equal is Java's equals, under which 1, 1L and 1.0 all differ, and so do a String and a GString.
// An undeclared cell is read as what it is compared with, and an Exact equals any integer or decimal of its value.
func Equal(e *Env, a, b value.Value) bool {
	ka, kb := a.Kind(), b.Kind()
	switch {
	case ka == value.Cell || kb == value.Cell:
		return e.EqualCell(a, b)
	case ka == value.Exact || kb == value.Exact:
		return isExactNumber(ka) && isExactNumber(kb) && a.Decimal().Cmp(b.Decimal()) == 0
	case ka != kb:
		return false
	case ka.IsText():
		return a.Str() == b.Str()
	case ka.IsDecimal():
		return a.Decimal().Equal(b.Decimal())
	case ka.IsFloat():
		return CompareDoubles(a.Double(), b.Double()) == 0
	case a == b:
		return true
	}
	o, ok := a.Object().(Equaler)
	return ok && o.Equal(e, b)
}

func isExactNumber(k value.Kind) bool { return k.IsInteger() || k.IsDecimal() }

// CompareDoubles is Java's Double.compare: NaN is the greatest, and -0.0 is less than 0.0.
func CompareDoubles(a, b float64) int {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	}
	return cmp.Compare(doubleBits(a), doubleBits(b))
}

func doubleBits(f float64) int64 {
	if math.IsNaN(f) {
		return 0x7ff8000000000000
	}
	return int64(math.Float64bits(f))
}

// Compare is Java's compareTo, which takes only values of one class.
func Compare(e *Env, a, b value.Value) int {
	a, b = e.PairToOrder(a, b)
	ka, kb := a.Kind(), b.Kind()
	switch {
	case ka == value.Null || kb == value.Null:
		panic(Errorf(NullPointer, "null can't be compared"))
	case ka.IsText() && kb.IsText():
		return text.Compare(a.Str(), b.Str())
	case (ka == value.Exact || kb == value.Exact || ka == kb && ka.IsDecimal()) && isExactNumber(ka) && isExactNumber(kb):
		return a.Decimal().Cmp(b.Decimal())
	case ka == value.Object:
		if o, ok := a.Object().(Comparer); ok {
			return o.Compare(e, b)
		}
		if o, ok := a.Object().(Enumerated); ok && ClassOf(b).Enum() == o.Class().Enum() {
			_, first := o.Constant()
			_, second := b.Object().(Enumerated).Constant()
			return first - second
		}
	case ka != kb:
	case ka.IsFloat():
		return CompareDoubles(a.Double(), b.Double())
	case ka == value.Char || ka == value.Byte || ka == value.Short:
		return int(a.Long() - b.Long())
	case ka.IsTemporal():
		return compareTemporal(a, b)
	default:
		return cmp.Compare(a.Long(), b.Long())
	}
	panic(Errorf(ClassCast, "class %s cannot be cast to class %s", ClassOf(b).Name, ClassOf(a).Name))
}

// Hash is Java's hashCode. An object that has none of its own gives 0, where Java's is arbitrary.
func Hash(e *Env, v value.Value) int32 {
	switch k := v.Kind(); k {
	case value.Null:
		return 0
	case value.String, value.Cell:
		return text.Hash(v.Str())
	case value.GString:
		return 37 + text.Hash(v.Str())
	case value.Bool:
		return 1237 - 6*v.Int()
	case value.Byte, value.Short, value.Int, value.Char:
		return v.Int()
	case value.Long:
		return HashLong(v.Long())
	case value.Double:
		return HashLong(doubleBits(v.Double()))
	case value.Float:
		return int32(math.Float32bits(float32(v.Double())))
	case value.BigInt, value.Exact, value.Decimal:
		if v.IsIntegral() {
			return v.Decimal().Hash() * inverseOf31
		}
		return v.Decimal().Hash()
	case value.Date, value.Time, value.DateTime, value.Moment:
		return hashTemporal(v)
	}
	if o, ok := v.Object().(Equaler); ok {
		return o.Hash(e)
	}
	return 0
}

// inverseOf31 undoes the multiplication by which a BigDecimal's hash comes from its BigInteger's.
const inverseOf31 = -1108378657

// HashLong is Java's Long.hashCode.
func HashLong(n int64) int32 { return int32(n ^ int64(uint64(n)>>32)) }

// TextMarks is the number of marks.
const TextMarks = 64

// TextMark is a hash of a few bytes of a text, which tells most of a script's keys and labels apart.
func TextMark(s string) uint {
	if s == "" {
		return 0
	}
	return (uint(len(s)) + 3*uint(s[0]) + 5*uint(s[len(s)/2]) + 11*uint(s[len(s)-1])) % TextMarks
}

var keySeed = maphash.MakeSeed()

// KeyHash is a quick hash for tables, and differs from run to run. Values that are Equal have the same one,
// except for an undeclared cell, which hashes as text and may also equal a number, a date or null.
func KeyHash(e *Env, v value.Value) uint64 {
	switch k := v.Kind(); {
	case k.IsText():
		return maphash.String(keySeed, v.Str())
	case k.IsDecimal():
		d := v.Decimal()
		if n, ok := d.Int64(); ok {
			return maphash.Comparable(keySeed, n)
		}
		return maphash.Comparable(keySeed, d.StripZeros().Hash())
	case k.IsFloat():
		return maphash.Comparable(keySeed, doubleBits(v.Double()))
	case k != value.Object:
		return maphash.Comparable(keySeed, v.Long())
	}
	if o, ok := v.Object().(interface{ HashesByIdentity() bool }); ok && o.HashesByIdentity() {
		return maphash.Comparable(keySeed, v)
	}
	if o, ok := v.Object().(Equaler); ok {
		return maphash.Comparable(keySeed, o.Hash(e))
	}
	return maphash.Comparable(keySeed, v)
}
