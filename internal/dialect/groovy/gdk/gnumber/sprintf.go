package gnumber

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jformat"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Sprintf is Groovy's sprintf of a format and its arguments, where one list stands for all of them.
func Sprintf(e *rt.Env, v []value.Value) string {
	args := v[1:]
	if len(args) == 1 {
		if list, ok := jcollect.AsList(args[0]); ok {
			args = list.Elements(e)
		}
	}
	return jformat.Format(e, v[0].Str(), args)
}

func declareSprintf(lib *rt.Library) {
	lib.Global("sprintf", "What String.format gives. The arguments may be given as one list.", rt.Variadic(Sprintf, rt.String.Type(), rt.Any)).
		Example(`sprintf('%s-%03d', ['A', 7])`, "A-007")
	lib.Global("printf", "Writes what sprintf gives to the log.", rt.Variadic(func(e *rt.Env, v []value.Value) value.Value {
		e.Print(Sprintf(e, v))
		return value.Nil
	}, rt.String.Type(), rt.Any).Returns(rt.Null.Type())).Prints()
}
