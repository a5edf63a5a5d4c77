package rt

import (
	"reflect"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/value"
)

// Class is a class or an interface. Its functions are not here but in a Library, which differs by dialect.
type Class struct {
	// Name is the full name, with dots for nesting too: java.util.Map.Entry.
	Name string
	// Constants holds an enum's values, in order.
	Constants []value.Value

	kind       value.Kind
	ancestors  []*Class // itself first, every class before its parents, Object last
	immutable  bool
	consumable bool
	accepts    []*Class
	accept     func(*Env, value.Value) value.Value
}

// Instance is what every value of kind value.Object implements. It may also implement Texter, Equaler,
// Comparer, Exporter and Spreader.
type Instance interface{ Class() *Class }

// NewClass returns a class whose instances are of kind value.Object.
func NewClass(name string, parents ...*Class) *Class {
	if len(parents) == 0 {
		parents = []*Class{Object}
	}
	c := &Class{Name: name, kind: value.Object}
	all := []*Class{c}
	for _, parent := range parents {
		all = append(all, parent.ancestors...)
	}
	// Keeping only the last mention of each ancestor puts it after all that inherit from it.
	for i, ancestor := range all {
		if !slices.Contains(all[i+1:], ancestor) {
			c.ancestors = append(c.ancestors, ancestor)
		}
	}
	return c
}

var goClasses = map[reflect.Type]*Class{}

// ClassFor is NewClass for the class that the Go type T stands for in signatures. Call it only to
// initialise a package variable. Subclasses that share T are made with NewClass.
func ClassFor[T any](name string, parents ...*Class) *Class {
	return Represent[T](NewClass(name, parents...))
}

// Represent makes the Go type T stand for c in signatures, and returns c.
func Represent[T any](c *Class) *Class {
	goClasses[reflect.TypeFor[T]()] = c
	return c
}

// InterfaceFor is ClassFor for an interface type. unbox must assert it, as Go does that slowly in generic code.
func InterfaceFor[T any](unbox func(value.Value) T, name string, parents ...*Class) *Class {
	c := NewClass(name, parents...)
	codecs[reflect.TypeFor[T]()] = plain(c, func(x T) value.Value { return value.OfObject(x) }, unbox, false)
	return c
}

// Immutable marks a class whose instances never change, so that the compiler may share them. It returns c.
func (c *Class) Immutable() *Class {
	c.immutable = true
	return c
}

// Consumable marks a class whose instances change when they are merely read, as an iterator does. It returns c.
func (c *Class) Consumable() *Class {
	c.consumable = true
	return c
}

// IsConsumable reports whether c or a class that it inherits from is Consumable.
func (c *Class) IsConsumable() bool {
	return slices.ContainsFunc(c.ancestors, func(a *Class) bool { return a.consumable })
}

// Accept lets a value of the listed classes be passed where c is wanted, and returns c. List Cell to accept
// undeclared cells: convert may then give null, for a blank one.
func (c *Class) Accept(convert func(*Env, value.Value) value.Value, from ...*Class) *Class {
	c.accept, c.accepts = convert, from
	return c
}

// Kind returns the kind of value that every instance has.
func (c *Class) Kind() value.Kind { return c.kind }

// IsImmutable reports whether no instance can change.
func (c *Class) IsImmutable() bool { return c.immutable }

// Is reports whether c is other or inherits from it.
func (c *Class) Is(other *Class) bool { return slices.Contains(c.ancestors, other) }

// Ancestors returns c and all that it inherits from, the nearest first.
func (c *Class) Ancestors() []*Class { return c.ancestors }

// Simple returns the name without its package.
func (c *Class) Simple() string { return c.Name[strings.LastIndexByte(c.Name, '.')+1:] }

// Class makes a class a value, as in String.class.
func (c *Class) Class() *Class { return ClassClass }

// AppendText implements Texter.
func (c *Class) AppendText(_ *Env, dst []byte) []byte {
	return append(append(dst, "class "...), c.Name...)
}

// The classes that have a kind of value to themselves, and those that they inherit from.
var (
	Object       = newRoot()
	Comparable   = NewClass("java.lang.Comparable")
	Number       = NewClass("java.lang.Number")
	CharSequence = NewClass("java.lang.CharSequence")
	Temporal     = NewClass("java.time.temporal.Temporal")
	ClassClass   = ClassFor[*Class]("java.lang.Class").Immutable()

	// Null is the class of null.
	Null       = scalar("org.codehaus.groovy.runtime.NullObject", value.Null, Object)
	Boolean    = scalar("java.lang.Boolean", value.Bool, Comparable)
	Byte       = scalar("java.lang.Byte", value.Byte, Number, Comparable)
	Short      = scalar("java.lang.Short", value.Short, Number, Comparable)
	Integer    = scalar("java.lang.Integer", value.Int, Number, Comparable)
	Long       = scalar("java.lang.Long", value.Long, Number, Comparable)
	BigInteger = scalar("java.math.BigInteger", value.BigInt, Number, Comparable)
	BigDecimal = scalar("java.math.BigDecimal", value.Decimal, Number, Comparable)
	// Exact is the class of value.Exact. Scripts see it as BigDecimal.
	Exact     = scalar("java.math.BigDecimal", value.Exact, BigDecimal)
	Float     = scalar("java.lang.Float", value.Float, Number, Comparable)
	Double    = scalar("java.lang.Double", value.Double, Number, Comparable)
	Character = scalar("java.lang.Character", value.Char, Comparable)
	String    = scalar("java.lang.String", value.String, CharSequence, Comparable)
	// GString inherits from String so that it has String's methods.
	GString = scalar("groovy.lang.GString", value.GString, String)
	// Cell is the class of value.Cell. It has no methods: a cell is first read as the class that has the one called.
	Cell           = scalar("undeclared field", value.Cell, Object)
	LocalDate      = scalar("java.time.LocalDate", value.Date, Temporal, Comparable)
	LocalTime      = scalar("java.time.LocalTime", value.Time, Temporal, Comparable)
	LocalDateTime  = scalar("java.time.LocalDateTime", value.DateTime, Temporal, Comparable)
	OffsetDateTime = scalar("java.time.OffsetDateTime", value.Moment, Temporal, Comparable)
)

var kindClasses [value.Kinds]*Class

func newRoot() *Class {
	c := &Class{Name: "java.lang.Object", kind: value.Object}
	c.ancestors = []*Class{c}
	return c
}

func scalar(name string, kind value.Kind, parents ...*Class) *Class {
	c := NewClass(name, parents...).Immutable()
	c.kind, kindClasses[kind] = kind, c
	return c
}

// KindClass returns the class of a kind other than value.Object.
func KindClass(kind value.Kind) *Class { return kindClasses[kind] }

// ClassOf returns the class of a value.
func ClassOf(v value.Value) *Class {
	if k := v.Kind(); k != value.Object {
		return kindClasses[k]
	}
	return v.Object().(Instance).Class()
}

// ImplementedBy makes classes of this package inherit from c, an interface of a library, and returns c.
// Call it only to initialise a package variable.
func (c *Class) ImplementedBy(classes ...*Class) *Class {
	for _, class := range classes {
		class.ancestors = slices.Insert(class.ancestors, len(class.ancestors)-1, c)
	}
	return c
}
