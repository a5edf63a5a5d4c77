package java

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/rowapi"
	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jfile"
	"github.com/rowsmith/rowsmith/internal/javalib/jformat"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jobject"
	"github.com/rowsmith/rowsmith/internal/javalib/jregex"
	"github.com/rowsmith/rowsmith/internal/javalib/jstream"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Classes returns the Java classes that scripts can reach. It is built on first use.
var Classes = sync.OnceValue(func() *rt.Library {
	lib := rt.NewLibrary(nil)
	for _, declare := range []func(*rt.Library){
		jformat.Declare, jcollect.Declare, jstream.Declare, jnumber.Declare, jtext.Declare, jregex.Declare, jcodec.Declare,
		jtime.Declare, jdate.Declare, jfile.Declare, rowapi.Declare, declareSystem, declareReflection,
	} {
		declare(lib)
	}
	jobject.Declare(lib, rt.Text)
	for _, class := range rt.Functional {
		lib.Class(class)
	}
	declareImplied(lib)
	return lib
})

func declareSystem(lib *rt.Library) {
	c := lib.Class(lib.Lookup("java.lang.System"))
	c.Static("getProperty", "A property that a script has set, one of the separators, or user.dir; otherwise null, or a default.",
		rt.Fn1(func(e *rt.Env, name string) value.Value { return property(e, name, value.Nil) }),
		rt.Fn2(property).Takes(1, rt.String.OrNull())).Volatile()
	c.Static("setProperty", "Sets a property for the rest of the step, and gives what a script had set before.",
		rt.Fn2(func(e *rt.Env, name, to string) (before value.Value) {
			if s, ok := added.SettingsOf(e).Properties[name]; ok {
				before = value.OfString(s)
			}
			added.SetProperty(e, name, to)
			return before
		})).Volatile()
}

func property(e *rt.Env, name string, otherwise value.Value) value.Value {
	s, ok := added.SettingsOf(e).Properties[name]
	switch family, _, _ := strings.Cut(name, "."); {
	case ok:
	case name == "line.separator":
		s = "\n"
	case name == "file.separator":
		s = string(filepath.Separator)
	case name == "path.separator":
		s = string(filepath.ListSeparator)
	case name == "user.dir":
		s = e.Host.Abs("")
	case slices.Contains([]string{"java", "os", "user", "file", "sun"}, family):
		panic(rt.Unsupportedf("the system property %s", diag.Quote(name)))
	default:
		return otherwise
	}
	return value.OfString(s)
}

var (
	reflectArray = rt.NewClass("java.lang.reflect.Array")
	// primitives holds the class that each TYPE constant stands for.
	primitives = map[*rt.Class]*rt.Class{}
)

// declareReflection has only what scripts need to make a Java array, for which JavaScript has no syntax.
func declareReflection(lib *rt.Library) {
	for _, boxed := range []*rt.Class{rt.Boolean, rt.Byte, rt.Short, rt.Integer, rt.Long, rt.Float, rt.Double, rt.Character} {
		unboxed := rt.NewClass(strings.TrimSuffix(jcollect.ArrayClass(boxed, true).Name, "[]"))
		primitives[unboxed] = boxed
		lib.Class(boxed).Constant("TYPE", "The primitive type, for Array.newInstance.", value.OfObject(unboxed))
	}
	lib.Class(reflectArray).Static("newInstance", "An array of a class and a length.", rt.Fn2(func(e *rt.Env, element *rt.Class, n int32) *jcollect.Array {
		if boxed, ok := primitives[element]; ok {
			return jcollect.MakeArray(e, boxed, true, int(n))
		}
		return jcollect.MakeArray(e, element, false, int(n))
	}))
	lib.Class(rt.ClassClass).Method("isInstance", "Whether a value is an instance of the class.",
		rt.Pure2(func(c *rt.Class, v value.Value) bool { return !v.IsNull() && rt.ClassOf(v).Is(c) }))
}

// declareImplied adds what every exception and every enum has without declaring it.
func declareImplied(lib *rt.Library) {
	for _, name := range lib.ClassNames() {
		switch class := lib.Lookup(name); {
		case class.Name != name:
		case class.Is(rt.Throwable) && lib.Overloads(class, rt.Constructor, "new") == nil:
			declareThrowable(lib.Class(class), class)
		case class.Constants != nil:
			declareEnum(lib.Class(class), class)
		}
	}
}

func declareThrowable(c rt.Decl, class *rt.Class) {
	build := func(e *rt.Env, args []value.Value) *rt.Exception {
		x := rt.NewException(class)
		for _, arg := range args {
			if arg.Kind() == value.Object {
				x.Cause = arg
			}
		}
		if len(args) > 0 && !args[0].IsNull() {
			x.Message = value.OfString(rt.Text(e, args[0]))
		}
		return x
	}
	message, cause := rt.String.OrNull(), rt.Throwable.OrNull()
	c.New("An exception with a message, a cause, both or neither.", rt.FnN(build), rt.FnN(build, message), rt.FnN(build, cause), rt.FnN(build, message, cause))
}

func declareEnum(c rt.Decl, class *rt.Class) {
	c.Static("values", "The constants, in order.", rt.Fn0(func(*rt.Env) *jcollect.Array {
		return jcollect.NewArray(class, false, slices.Clone(class.Constants))
	}))
	c.Static("valueOf", "The constant of a name.", rt.Pure1(func(name string) value.Value {
		for _, constant := range class.Constants {
			if own, _ := constant.Object().(rt.Enumerated).Constant(); own == name {
				return constant
			}
		}
		panic(rt.Errorf(rt.IllegalArgument, "No enum constant %s.%s", class.Name, name))
	}))
}

// ClassesIn returns the names, without the package, of the classes in a package.
func ClassesIn(pkg string) (names []string) {
	for _, name := range Classes().ClassNames() {
		if simple, ok := strings.CutPrefix(name, pkg+"."); ok && !strings.Contains(simple, ".") {
			names = append(names, simple)
		}
	}
	return names
}

func isClassName(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }

// Roots lists the globals from which the names of packages start.
var Roots = []string{"Packages", "java", "javax", "org", "com", "edu", "net"}

// UnknownClass returns the error for a member of a package, or nil if it may be another package.
func UnknownClass(pkg, name string) error {
	if !isClassName(name) {
		return nil
	}
	return fmt.Errorf("the Java class %s is not supported%s", strings.TrimPrefix(pkg+"."+name, "."), diag.DidYouMean(name, ClassesIn(pkg)))
}

// UnknownStatic returns the error for a static member that a class lacks.
func UnknownStatic(class *rt.Class, name string) error {
	var names []string
	for _, f := range Classes().Funcs() {
		if (f.Role == rt.Static || f.Role == rt.Constant) && class.Is(f.Class) {
			names = append(names, f.Name)
		}
	}
	return fmt.Errorf("%s.%s doesn't exist, or is not supported%s", class.Name, name, diag.DidYouMean(name, names))
}

// ClassObject is the property by which Rhino gives the java.lang.Class of a class.
const ClassObject = "__javaObject__"

// CheckPath refuses a dotted name such as java.util.Calendar.MONTH or Packages.java.text, if it names a package, a
// class or a static member that isn't supported. Whatever follows the member is left to the run.
func CheckPath(path string) error {
	if path == "Packages" {
		return nil
	}
	lib, known := Classes(), ""
	for name := range strings.SplitSeq(strings.TrimPrefix(path, "Packages."), ".") {
		full := strings.TrimPrefix(known+"."+name, ".")
		switch class := lib.Lookup(known); {
		case lib.Lookup(full) != nil:
		case class != nil && name != ClassObject && lib.Overloads(class, rt.Static, name) == nil && lib.Overloads(class, rt.Constant, name) == nil:
			return UnknownStatic(class, name)
		case class != nil:
			return nil
		case isClassName(name):
			return UnknownClass(known, name)
		}
		known = full
	}
	if lib.Lookup(known) == nil && !slices.ContainsFunc(lib.ClassNames(), func(name string) bool { return strings.HasPrefix(name, known+".") }) {
		return fmt.Errorf("the Java package %s is not supported", known)
	}
	return nil
}

// CheckImported refuses a name that no class has, in any package. It may be a slip for one of the fields.
func CheckImported(name string, fields []string) error {
	var simple []string
	for _, full := range Classes().ClassNames() {
		simple = append(simple, full[strings.LastIndexByte(full, '.')+1:])
	}
	if slices.Contains(simple, name) {
		return nil
	}
	return fmt.Errorf("there is no field, variable or supported Java class %s%s", diag.Quote(name), diag.DidYouMean(name, append(simple, fields...)))
}
