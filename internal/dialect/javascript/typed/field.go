package typed

import (
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/rowapi"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// reading is a field that is read in one way. present marks a text that must not be null.
type reading struct {
	column  int
	as      front.Reading
	present bool
}

// field lowers a use of a field that the script hasn't assigned.
func (l *lowerer) field(read *front.Read) tree.Expr {
	if l.script.Compatible {
		return l.withRows(read.At, l.javaType(rowapi.ValueClass.Type()),
			func(r *java.Rows) value.Value { return r.Field(read.Column) })
	}
	x := read.Expr(l.Site(read.At))
	switch {
	case l.script.Quirks:
		return l.wrapped(read, x)
	case l.script.ChangesField && read.As == front.AsDate:
		return l.once(read, x)
	case l.script.ChangesField && read.As == front.AsItIs: // a cell among its values is still read as each use needs
		var s infer.Sequence
		x = s.Hold(x)
		return s.Then(infer.Cond(l.Apply(read.At, rt.Pure1(js.IsObject), x), l.once(read, x), x))
	case l.loops > 0 && read.As == front.AsText && !read.Settled && l.root == l.Main:
		x = l.once(read, x)
		l.repeated[x] = read
		return x
	}
	l.fields[x] = read
	return x
}

// once returns what evaluates x once for each row, for all the uses that read a field alike.
func (l *lowerer) once(read *front.Read, x tree.Expr) tree.Expr {
	return l.perRow.Share(reading{read.Column, read.As, !x.Type().Nullable}, x, true)
}

// wrapped returns a field as Kettle binds it: a wrapper object or a Java date.
func (l *lowerer) wrapped(read *front.Read, x tree.Expr) tree.Expr {
	l.Learn(&l.known.wraps)
	m := rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return js.Wrap(e, java.WrapDate(e, v)) })
	switch read.As {
	case front.AsDate:
		return l.once(read, l.Apply(read.At, fresh(m.Returns(l.javaType(jdate.DateClass.OrNull()))), x))
	case front.AsItIs:
		return l.once(read, l.Apply(read.At, fresh(m.Returns(l.javaType(rt.Any))), x))
	}
	wrapper := l.once(read, l.Apply(read.At, fresh(m.Returns(js.WrapperClass.OrNull())), x))
	if read.Settled { // each such use checks the cell, even if another has made the wrapper
		wrapper = infer.Sequence(infer.Do(read.Expr(l.Site(read.At)))).Then(wrapper)
	}
	l.unwrapped[wrapper], l.fields[x] = x, read
	return wrapper
}

// plain returns the value inside a wrapper object that is made on the spot, and otherwise x. It is for the uses
// that can't tell the two apart.
func (l *lowerer) plain(x tree.Expr) tree.Expr {
	if inside := l.unwrapped[x]; inside != nil {
		return inside
	}
	return x
}
