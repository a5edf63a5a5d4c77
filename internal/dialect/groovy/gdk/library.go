// Package gdk gathers what Groovy scripts can call: the Java classes, and Groovy's additions to them.
package gdk

import (
	"sync"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gcollect"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gjson"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gkettle"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gnumber"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gobject"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gregex"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gtext"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gtime"
	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jformat"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jregex"
	"github.com/rowsmith/rowsmith/internal/javalib/jstream"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Library returns Groovy's library. It is built on first use.
var Library = sync.OnceValue(func() *rt.Library {
	lib := rt.NewLibrary(nil)
	for _, declare := range []func(*rt.Library){
		gnumber.Declare,
		jformat.Declare,
		jcollect.Declare,
		jstream.Declare,
		jnumber.Declare,
		jtext.Declare,
		jregex.Declare,
		jcodec.Declare,
		jtime.Declare,
		jdate.Declare,
		gtext.Declare,
		gtime.Declare,
		gcollect.Declare,
		gregex.Declare,
		gjson.Declare,
		gkettle.Declare,
		gobject.Declare,
	} {
		declare(lib)
	}
	return lib
})
