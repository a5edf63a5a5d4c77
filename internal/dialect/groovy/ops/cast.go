package ops

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Cast converts v as assigning it to a variable of a class does. Null stays null.
func Cast(e *rt.Env, v value.Value, class *rt.Class) value.Value {
	from, to := rt.ClassOf(v), class.Kind()
	switch {
	case from == class || from == rt.Null || class == rt.Object:
		return v
	case from == rt.Cell && to != value.Char && class.Constants == nil:
		return castCell(e, v, class)
	case to == value.String:
		return value.OfString(Text(e, v))
	case to == value.Bool:
		return value.OfBool(Truth(e, v))
	case to.IsNumber() || to == value.Char:
		if n, ok := asNumeric(v); ok {
			return castNumber(n, to)
		}
	case class == rt.Comparator && from == rt.ClosureClass:
		return value.OfObject(jcollect.NewComparator(jcollect.OrderOf(v)))
	case from.Is(class):
		return v
	default:
		if converted, ok := castObject(e, v, class); ok {
			return converted
		}
	}
	panic(cannotCast(e, v, class.Name))
}

func castCell(e *rt.Env, cell value.Value, class *rt.Class) value.Value {
	if rt.Cost(rt.Cell, class.OrNull()) == rt.Impossible {
		return Cast(e, e.Read(cell, record.String), class)
	}
	return rt.Convert(e, cell, class.OrNull())
}

func castNumber(n value.Value, to value.Kind) value.Value {
	if to == value.Char {
		return value.OfChar(uint16(n.AsInt()))
	}
	return rt.CastNumber(n, to)
}

func castObject(e *rt.Env, v value.Value, class *rt.Class) (value.Value, bool) {
	from := rt.ClassOf(v)
	_, isCollection := v.Object().(jcollect.Collection)
	switch {
	case class.Constants != nil && v.Kind().IsText():
		return EnumValue(class, v.Str()), true
	case class.Is(rt.Array):
		return toArray(e, v, class, CastTo), true
	case isCollection && class == jcollect.HashSetClass:
		return toCollection(e, v, jcollect.LinkedHashSetClass)
	case isCollection && class.Is(jcollect.CollectionClass) && (class != jcollect.ListClass || from.Is(rt.Array)):
		return toCollection(e, v, class)
	case rt.Cost(from, class.Type()) != rt.Impossible:
		return rt.Convert(e, v, class.Type()), true
	case from == rt.ClosureClass && !strings.HasPrefix(class.Name, "java"):
		panic(rt.Unsupportedf("using a closure as a %s", class.Simple()))
	case from.Is(jcollect.MapClass) && class.Is(jcollect.MapClass):
		return toCollection(e, v, class)
	case from.Is(jcollect.MapClass):
		return Construct(e, class, v)
	case from.Is(jcollect.ListClass):
		return Construct(e, class, Elements(e, v)...)
	}
	return v, false
}

// Construct calls the constructor that fits the arguments, and reports whether there is one.
func Construct(e *rt.Env, class *rt.Class, args ...value.Value) (value.Value, bool) {
	impls, calls := e.Overloads(class, rt.Constructor, "new"), constructions.Get(e, "", 0)
	if impls == nil {
		return value.Nil, false
	}
	call := calls[class]
	if call == nil || !slices.Equal(call.Impls, impls) {
		call = &rt.Call{Name: "new", Impls: impls, Otherwise: func(*rt.Env, string, []value.Value) value.Value { return value.Nil }}
		calls[class] = call
	}
	base := e.Push(args...)
	made := call.Do(e, e.Pushed(base))
	e.Pop(base)
	return made, !made.IsNull()
}

var constructions = rt.NewMemo(func(*rt.Env, string, int) map[*rt.Class]*rt.Call { return map[*rt.Class]*rt.Call{} })

// usualClass names what Groovy makes for an interface.
var usualClass = map[string]string{
	"Collection": "ArrayList", "List": "ArrayList", "Set": "LinkedHashSet", "SortedSet": "TreeSet",
	"NavigableSet": "TreeSet", "Queue": "LinkedList", "Deque": "LinkedList", "SortedMap": "TreeMap",
	"NavigableMap": "TreeMap",
}

func toCollection(e *rt.Env, v value.Value, class *rt.Class) (value.Value, bool) {
	switch class {
	case jcollect.ListClass:
		class = jcollect.ArrayListClass
	case jcollect.SetClass:
		class = jcollect.LinkedHashSetClass
	default:
		if name, ok := usualClass[class.Simple()]; ok {
			class = e.Lib.Lookup("java.util." + name)
		}
	}
	if _, isMap := v.Object().(*jcollect.Map); isMap {
		return Construct(e, class, v)
	}
	elements := Elements(e, v)
	list := jcollect.ListWithRoom(e, len(elements))
	list.Items = append(list.Items, elements...)
	items := value.OfObject(list)
	if class == jcollect.ArrayListClass {
		return items, true
	}
	if made, ok := Construct(e, class, items); ok {
		return made, true
	}
	made, ok := Construct(e, class)
	if ok {
		e.Invoke(made, "addAll", items)
	}
	return made, ok
}

func toArray(e *rt.Env, v value.Value, class *rt.Class, convert func(*rt.Env, value.Value, rt.Type) value.Value) value.Value {
	element, primitive := jcollect.ElementOf(class)
	items := jcollect.CopyList(e, Elements(e, v)).Items
	for i, item := range items {
		items[i] = convert(e, item, rt.Type{Class: element, Nullable: !primitive})
	}
	return value.OfObject(jcollect.NewArray(element, primitive, items))
}

// CastTo is Cast for a declared type, which is not nullable if it is primitive.
func CastTo(e *rt.Env, v value.Value, t rt.Type) value.Value {
	converted := Cast(e, v, t.Class)
	switch {
	case t.Nullable || !converted.IsNull():
		return converted
	case t.Class == rt.Boolean:
		return value.OfBool(false)
	case v.Kind() == value.Cell:
		panic(e.Blank(v))
	}
	panic(NullPrimitive(t.Class))
}

// NullPrimitive returns the exception for null where a primitive is wanted.
func NullPrimitive(class *rt.Class) *rt.Exception {
	if class == rt.Character {
		return rt.NullFor(class)
	}
	name := strings.TrimSuffix(strings.ToLower(class.Simple()), "eger")
	return rt.Errorf(rt.GroovyCast, "Cannot cast object 'null' with class 'null' to class '%s'. Try '%s' instead", name, class.Name).
		Explain("null can't be stored in a variable of type %s", name)
}

func cannotCast(e *rt.Env, v value.Value, class string) *rt.Exception {
	return rt.Errorf(rt.GroovyCast, "Cannot cast object '%s' with class '%s' to class '%s'", shown(e, v), rt.ClassOf(v).Name, class)
}

// shown returns v's text for a message, or its class if it has none.
func shown(e *rt.Env, v value.Value) string {
	own, isScripts := v.Object().(interface{ HasText() bool })
	if _, texter := v.Object().(rt.Texter); v.Kind() == value.Object && !texter || isScripts && !own.HasText() {
		return rt.ClassOf(v).Name
	}
	return Text(e, v)
}

// EnumValue is an enum's valueOf.
func EnumValue(class *rt.Class, name string) value.Value {
	for _, constant := range class.Constants {
		if own, _ := constant.Object().(rt.Enumerated).Constant(); own == name {
			return constant
		}
	}
	panic(rt.Errorf(rt.IllegalArgument, "No enum constant %s.%s", class.Name, name))
}

// TextParsers names the method by which `as` reads text as each kind of number.
var TextParsers = [value.Kinds]string{
	value.Short: "toShort", value.Int: "toInteger", value.Long: "toLong", value.Float: "toFloat",
	value.Double: "toDouble", value.BigInt: "toBigInteger", value.Decimal: "toBigDecimal",
}

// As is `v as class`. Unlike Cast it parses text, and makes any kind of collection.
func As(e *rt.Env, v value.Value, class *rt.Class) value.Value {
	from, to := rt.ClassOf(v), class.Kind()
	isText := from == rt.Cell || from == rt.String || from.Is(rt.CharSequence)
	switch {
	case from == class || from == rt.Null:
		return v
	case from == rt.Cell && to.IsNumber():
		return CellAsNumber(e, v, class)
	case isText && to == value.Byte:
		return parseByte(e, rt.Text(e, v))
	case isText && to.IsNumber():
		return rt.CastNumber(e.Invoke(value.OfString(rt.Text(e, v)), TextParsers[to]), to)
	case isText && to == value.Char:
		return firstChar(rt.Text(e, v))
	case from == rt.Float && to == value.Double:
		return rt.Export(e, v)
	case from.Is(class):
		return Cast(e, v, class)
	case class.Is(rt.Array) && !isText:
		return toArray(e, v, class, func(e *rt.Env, item value.Value, t rt.Type) value.Value { return CastTo(e, As(e, item, t.Class), t) })
	case class.Is(jcollect.CollectionClass) && (isText || from.Is(jcollect.IterableClass) || from.Is(jcollect.IteratorClass)):
		if made, ok := toCollection(e, v, class); ok {
			return made
		}
	case v.Kind() == value.Object && convertsItself(e, from):
		return e.Invoke(v, "asType", value.OfObject(class))
	}
	return Cast(e, v, class)
}

// convertsItself reports whether a class has an asType of its own.
func convertsItself(e *rt.Env, class *rt.Class) bool {
	m := rt.Pick(e.Methods(class, "asType"), []*rt.Class{class, rt.ClassClass})
	return m != nil && m.Func.Class != rt.Object
}

// CellAsNumber is an explicit cast of an undeclared cell: a fraction is dropped as asked, but a number that is
// out of range is an exception.
func CellAsNumber(e *rt.Env, cell value.Value, class *rt.Class) value.Value {
	if class == rt.Integer {
		if n, ok := digits(cell.Str()); ok && e.Fields[cell.Column()].Sample.Style.Patterns == nil {
			return value.OfInt(n)
		}
	}
	n := e.Read(cell, record.Exact)
	if !n.IsNull() && n.Decimal().Scale() == 0 {
		if whole, fits := n.Decimal().Int64(); fits && class == rt.Long {
			return value.OfLong(whole)
		} else if fits && class == rt.Integer && whole == int64(int32(whole)) {
			return value.OfInt(int32(whole))
		}
	}
	if !n.IsNull() && class.Kind() <= value.BigInt {
		whole, _ := n.Decimal().SetScale(0, decimal.Down)
		n = value.OfExact(whole)
	}
	return rt.Convert(e, n, class.OrNull())
}

// digits reads one to nine digits.
func digits(s string) (n int32, ok bool) {
	if s == "" || len(s) > 9 {
		return 0, false
	}
	for _, c := range []byte(s) {
		if c -= '0'; c > 9 {
			return 0, false
		}
		n = 10*n + int32(c)
	}
	return n, true
}

func parseByte(e *rt.Env, s string) value.Value {
	n := e.Invoke(value.OfString(s), "toInteger").Int()
	if n != int32(int8(n)) {
		panic(rt.Errorf(rt.NumberFormat, "Value out of range. Value:\"%s\" Radix:10", s))
	}
	return value.OfByte(int8(n))
}

func firstChar(s string) value.Value {
	for c := range text.Chars(s) {
		return value.OfChar(c)
	}
	panic(rt.Errorf(rt.StringIndexOutOfBounds, "Index 0 out of bounds for length 0"))
}
