package rt

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/value"
)

// The exceptions that more than one library throws. Others are made with NewClass(name, parent) and given
// to Library.Class; every subclass of Throwable has its constructors and methods without declaring them.
var (
	Throwable              = ClassFor[*Exception]("java.lang.Throwable")
	Error                  = NewClass("java.lang.Error", Throwable)
	AssertionError         = NewClass("java.lang.AssertionError", Error)
	CheckedException       = NewClass("java.lang.Exception", Throwable)
	IOException            = NewClass("java.io.IOException", CheckedException)
	ParseException         = NewClass("java.text.ParseException", CheckedException)
	RuntimeException       = NewClass("java.lang.RuntimeException", CheckedException)
	Arithmetic             = NewClass("java.lang.ArithmeticException", RuntimeException)
	ClassCast              = NewClass("java.lang.ClassCastException", RuntimeException)
	ConcurrentModification = NewClass("java.util.ConcurrentModificationException", RuntimeException)
	IllegalArgument        = NewClass("java.lang.IllegalArgumentException", RuntimeException)
	IllegalState           = NewClass("java.lang.IllegalStateException", RuntimeException)
	IndexOutOfBounds       = NewClass("java.lang.IndexOutOfBoundsException", RuntimeException)
	ArrayIndexOutOfBounds  = NewClass("java.lang.ArrayIndexOutOfBoundsException", IndexOutOfBounds)
	StringIndexOutOfBounds = NewClass("java.lang.StringIndexOutOfBoundsException", IndexOutOfBounds)
	NegativeArraySize      = NewClass("java.lang.NegativeArraySizeException", RuntimeException)
	NoSuchElement          = NewClass("java.util.NoSuchElementException", RuntimeException)
	NullPointer            = NewClass("java.lang.NullPointerException", RuntimeException)
	NumberFormat           = NewClass("java.lang.NumberFormatException", IllegalArgument)
	UnsupportedOperation   = NewClass("java.lang.UnsupportedOperationException", RuntimeException)
	DateTimeException      = NewClass("java.time.DateTimeException", RuntimeException)
	DateTimeParse          = NewClass("java.time.format.DateTimeParseException", DateTimeException)
	GroovyRuntime          = NewClass("groovy.lang.GroovyRuntimeException", RuntimeException)
	GroovyCast             = NewClass("org.codehaus.groovy.runtime.typehandling.GroovyCastException", ClassCast)
	MissingMethod          = NewClass("groovy.lang.MissingMethodException", GroovyRuntime)
	MissingProperty        = NewClass("groovy.lang.MissingPropertyException", GroovyRuntime)
	ReadOnlyProperty       = NewClass("groovy.lang.ReadOnlyPropertyException", MissingProperty)
)

// Exceptions lists the classes above.
var Exceptions = []*Class{
	Throwable, Error, AssertionError, CheckedException, IOException, ParseException, RuntimeException, Arithmetic,
	ClassCast, ConcurrentModification, IllegalArgument, IllegalState, IndexOutOfBounds, ArrayIndexOutOfBounds,
	StringIndexOutOfBounds, NegativeArraySize, NoSuchElement, NullPointer, NumberFormat, UnsupportedOperation,
	DateTimeException, DateTimeParse, GroovyRuntime, GroovyCast, MissingMethod, MissingProperty, ReadOnlyProperty,
}

// Exception is a Java exception: a value to scripts, and what Go code panics with to throw it.
type Exception struct {
	// Message and Cause are what getMessage and getCause give; each may be null.
	Message, Cause value.Value
	// Fields holds the fields of an exception class that a script defines, or a library's extra facts.
	Fields []value.Value
	// Doubtful marks an exception that may come from a gap in rowsmith, where the real engine would have
	// given a value. Only a catch that names its exact class takes it.
	Doubtful bool

	class       *Class
	explanation string
	explain     func() string
}

// NewException returns an exception with no message.
func NewException(class *Class) *Exception { return &Exception{class: class} }

// Errorf returns an exception to panic with. Give it Java's own message where scripts might read it.
func Errorf(class *Class, format string, args ...any) *Exception {
	return Thrown(class, fmt.Sprintf(format, args...))
}

// Thrown is Errorf for a message that is ready.
func Thrown(class *Class, message string) *Exception {
	return &Exception{class: class, Message: value.OfString(message)}
}

// Explain gives a clearer text than Java's message, for when no script catches x. It returns x.
func (x *Exception) Explain(format string, args ...any) *Exception {
	x.explanation = fmt.Sprintf(format, args...)
	return x
}

// ExplainLater is Explain for an exception that scripts often catch. explain must use no borrowed string.
func (x *Exception) ExplainLater(explain func() string) *Exception {
	x.explanation, x.explain = "", explain
	return x
}

// Class implements Instance.
func (x *Exception) Class() *Class { return x.class }

// Slots returns the fields of an exception whose class a script defines.
func (x *Exception) Slots(*Env) []value.Value { return x.Fields }

// AppendText implements Texter.
func (x *Exception) AppendText(e *Env, dst []byte) []byte {
	overrides := func(name string) bool {
		methods := e.Methods(x.class, name)
		return len(methods) > 0 && methods[0].Source != nil
	}
	if overrides("toString") {
		return AppendText(e, dst, e.Invoke(value.OfObject(x), "toString"))
	}
	message := x.Message
	if overrides("getMessage") {
		message = e.Invoke(value.OfObject(x), "getMessage")
	}
	if dst = append(dst, x.class.Name...); !message.IsNull() {
		dst = AppendText(e, append(dst, ": "...), message)
	}
	return dst
}

func (x *Exception) Error() string {
	switch {
	case x.explanation != "":
		return x.explanation
	case x.explain != nil:
		return x.explain()
	case x.Message.IsNull():
		return x.class.Simple()
	}
	return x.class.Simple() + ": " + x.Message.Str()
}

// Failure is any other error of the row that scripts can't catch.
type Failure struct{ Err error }

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// Unsupported is the row's error when a script needs what rowsmith lacks. Scripts can't catch it.
type Unsupported struct{ What string }

// Unsupportedf returns the value to panic with. It is given the name of the thing: `the locale "tr"`.
func Unsupportedf(format string, args ...any) *Unsupported {
	return &Unsupported{What: fmt.Sprintf(format, args...)}
}

func (u *Unsupported) Error() string { return u.What + " is not supported" }
