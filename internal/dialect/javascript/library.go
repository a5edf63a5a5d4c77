package javascript

import (
	"sync"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Library lists, for the reference, what a script has beyond the language: Kettle's functions and Java's classes.
var Library = sync.OnceValue(func() *rt.Library {
	lib := rt.NewLibrary(java.Classes())
	for _, f := range lib.Funcs() {
		f.Examples = nil // they are written in Groovy
	}
	for _, f := range added.Library().Funcs() {
		var impls []*rt.Impl
		for _, m := range f.Impls {
			impls = append(impls, new(*m))
		}
		lib.Global(f.Name, f.Doc, impls...).Examples = f.Examples
	}
	return lib
})
