// Package rt is what library functions are written against: classes, static types, the declaration of a
// function, exceptions, closures and the Env that one worker runs in. It knows no dialect.
//
// # Declaring
//
// A class is a package variable, and its functions are declared once, on a Library:
//
//	var BuilderClass = rt.ClassFor[*Builder]("java.lang.StringBuilder", rt.CharSequence)
//
//	func (*Builder) Class() *rt.Class { return BuilderClass }
//
//	func Declare(lib *rt.Library) {
//		c := lib.Class(BuilderClass)
//		c.New("An empty builder, or one that starts with a text.", rt.Fn0(newBuilder), rt.Fn1(builderOf))
//		c.Method("setLength", "Cuts or pads the text.", rt.Proc2(setLength)).Mutates().
//			Example(`def b = new StringBuilder('abc'); b.setLength(1); b`, "a")
//	}
//
//	func setLength(e *rt.Env, b *Builder, n int32) { ... }
//
// A method's first parameter is its receiver. Declaring a name again adds overloads. Scripts reach getX()
// and isX() as the property x, and setX(v) by assigning it, so properties need no declaration.
//
// # Go types
//
// A function's signature comes from its Go type:
//
//	bool int8 int16 int32 int64     boolean byte short int long
//	uint16 float32 float64          char float double
//	string                          String; as a parameter also GString and undeclared cells
//	decimal.Decimal                 BigDecimal; BigInteger or Exact with Impl.Takes and Impl.Returns
//	date.Date Time DateTime Moment  LocalDate LocalTime LocalDateTime OffsetDateTime
//	a type given to ClassFor        that class (a pointer; InterfaceFor takes an interface that several share)
//	value.Value                     anything, null included; narrow it with Impl.Takes and Impl.Returns
//
// Arguments arrive converted: numbers are widened, an undeclared cell is read as the parameter's type, and
// null for anything but a plain value.Value is a NullPointerException. Only a value.Value can be null, so a
// function that may give null returns one and says Returns(String.OrNull()). The compiler trusts declared
// results, and a precise one makes the code around the call faster.
//
// A value.Value parameter, or an element of a collection, may be a value.Cell. Equal, Compare, Hash and
// AppendText handle cells; otherwise use Env.Read, Env.Beside or Env.Settle, by how the value is used.
//
// # Failing
//
// Panic with Errorf for an exception that scripts can catch, with Unsupportedf for what real Java would
// do but rowsmith doesn't, and with limit.Exceededf past a limit. Never recover from other panics.
//
// # Effects
//
// The compiler folds, hoists and runs in parallel on the strength of four marks, so leaving one out gives
// wrong results: Func.Mutates, Func.Reaches, Func.Volatile and Func.Keeps.
//
// # Memory
//
// Build a string with Env.Buffer and Env.String, and a collection with Env.Values, a Pool or a Slab, which allocate
// nothing and last as long as the row's other objects. A string argument may borrow a
// batch's memory: it can go into any object that a script sees, but anything that outlives the row by
// another way (a cache) needs strings.Clone; Memo does that for its keys. Charge work that a script can make
// large with Env.Work, Env.Grow, CheckText and CheckItems, before doing it.
package rt
