package exec

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// slot is the memory of one variable.
type slot struct {
	typ  rt.Type
	form form
	// arg is an rt.Arg that reads it.
	arg any
	// box, for a Boxed variable, points at the place that holds its current box.
	box **value.Value
	// flag, for a Tracked variable, says whether this row has assigned it.
	flag *bool
	// store assigns a boxed value; save and restore keep the value across a recursive call.
	store         func(value.Value)
	save, restore func()
}

// form is the Go type that values of a static type are held in, with the operations that are the same for all.
type form interface {
	newSlot(w *Worker, t rt.Type) *slot
	assign(to *slot, x rt.Code) step
	after(first step, x rt.Code) rt.Code
	choose(t rt.Type, cond rt.Arg[bool], then, otherwise rt.Code) rt.Code
	ifNull(t rt.Type, tested *value.Value, then, otherwise rt.Code) rt.Code
	// once gives a Tracked variable, which it first assigns x unless this row has assigned it.
	once(v *slot, x rt.Code) rt.Code
	pick(t rt.Type, index rt.Arg[int32], options []rt.Code) rt.Code
	relabel(t rt.Type, x rt.Code) rt.Code
	discard(x rt.Code) step
	finish(fn *function, body step, last rt.Code)
	call(fn *function, site *callSite) rt.Code
}

type formOf[T any] struct{}

func formFor(t rt.Type) form {
	switch k := t.Kind(); {
	case k == value.Bool:
		return formOf[bool]{}
	case k == value.Int:
		return formOf[int32]{}
	case k == value.Long:
		return formOf[int64]{}
	case k == value.Char:
		return formOf[uint16]{}
	case k == value.Double:
		return formOf[float64]{}
	case k.IsDecimal():
		return formOf[decimal.Decimal]{}
	case k == value.String || k == value.GString:
		return formOf[string]{}
	}
	return formOf[value.Value]{}
}

// slabs keeps a worker's variables together, and off the cache lines of other workers.
type slabs map[reflect.Type]any

func allocate[T any](w *Worker) *T {
	if w.slabs == nil {
		w.slabs = slabs{}
	}
	free, _ := w.slabs[reflect.TypeFor[T]()].([]T)
	if len(free) == 0 {
		free = make([]T, 128)
	}
	w.slabs[reflect.TypeFor[T]()] = free[1:]
	return &free[0]
}

// stacked returns the functions that save and restore *p.
func stacked[T any](p *T) (save, restore func()) {
	var saved []T
	return func() { saved = append(saved, *p) }, func() { *p, saved = saved[len(saved)-1], saved[:len(saved)-1] }
}

func (f formOf[T]) newSlot(w *Worker, t rt.Type) *slot {
	p, unbox := allocate[T](w), rt.Unboxer[T]()
	s := &slot{typ: t, form: f, arg: rt.Arg[T]{Ptr: p}}
	kind := t.Kind()
	s.store = func(v value.Value) {
		if v.Kind() != kind {
			wrongType(t, v)
		}
		*p = unbox(v)
	}
	if direct, ok := any(p).(*value.Value); ok {
		s.store = func(v value.Value) { *direct = v }
	}
	s.save, s.restore = stacked(p)
	return s
}

// wrongType stops a value that breaks a function's declared type from being read as that type.
func wrongType(want rt.Type, v value.Value) {
	panic(fmt.Sprintf("a %s where a %s was promised", rt.ClassOf(v).Type(), want))
}

func newBoxedSlot(w *Worker, t rt.Type) *slot {
	box := allocate[*value.Value](w)
	s := &slot{typ: t, box: box, arg: rt.Arg[value.Value]{Eval: func() value.Value { return **box }}}
	s.save, s.restore = stacked(box)
	return s
}

func (formOf[T]) assign(to *slot, x rt.Code) step {
	p, from, flag := to.arg.(rt.Arg[T]).Ptr, rt.As[T](x), to.flag
	switch eval := from.Eval; {
	case flag != nil && eval != nil:
		return func() jump { *p = eval(); *flag = true; return onward }
	case flag != nil:
		return func() jump { *p = from.Get(); *flag = true; return onward }
	case eval != nil:
		return func() jump { *p = eval(); return onward }
	}
	source := from.Ptr
	return func() jump { *p = *source; return onward }
}

func (formOf[T]) after(first step, x rt.Code) rt.Code {
	then := rt.As[T](x)
	return rt.Computed(x.Type, func() T { first(); return then.Get() })
}

func (formOf[T]) choose(t rt.Type, cond rt.Arg[bool], then, otherwise rt.Code) rt.Code {
	a, b := rt.As[T](then), rt.As[T](otherwise)
	return rt.Computed(t, func() T {
		if cond.Get() {
			return a.Get()
		}
		return b.Get()
	})
}

func (formOf[T]) ifNull(t rt.Type, tested *value.Value, then, otherwise rt.Code) rt.Code {
	a, b := rt.As[T](then), rt.As[T](otherwise)
	return rt.Computed(t, func() T {
		if tested.IsNull() {
			return a.Get()
		}
		return b.Get()
	})
}

func (formOf[T]) once(v *slot, x rt.Code) rt.Code {
	p, flag, first := v.arg.(rt.Arg[T]).Ptr, v.flag, rt.As[T](x)
	return rt.Computed(v.typ, func() T {
		if !*flag {
			*p = first.Get()
			*flag = true
		}
		return *p
	})
}

func (formOf[T]) pick(t rt.Type, index rt.Arg[int32], options []rt.Code) rt.Code {
	args := make([]rt.Arg[T], len(options))
	for i, option := range options {
		args[i] = rt.As[T](option)
	}
	return rt.Computed(t, func() T { return args[index.Get()].Get() })
}

func (formOf[T]) relabel(t rt.Type, x rt.Code) rt.Code { return rt.Code{Type: t, Arg: rt.As[T](x)} }

func (formOf[T]) discard(x rt.Code) step {
	arg := rt.As[T](x)
	return func() jump { arg.Get(); return onward }
}

// slot returns the memory of v, as the function being compiled sees it.
func (c *compiler) slot(v *tree.Var) *slot {
	table := c.frame.vars
	if v.Storage == tree.Global || v.Storage == tree.State {
		table = c.globals
	}
	if s, ok := table[v]; ok {
		return s
	}
	var s *slot
	switch v.Storage {
	case tree.Local:
		s = c.temporary(v.Type)
	case tree.Boxed:
		s = newBoxedSlot(c.Worker, v.Type)
		c.frame.slots = append(c.frame.slots, s)
	default:
		s = formFor(v.Type).newSlot(c.Worker, v.Type)
	}
	if v.Tracked {
		s.flag = &c.flags[c.tracked]
		c.tracked++
	}
	table[v] = s
	return s
}

// temporary returns a new slot in the frame being compiled.
func (c *compiler) temporary(t rt.Type) *slot {
	s := formFor(t).newSlot(c.Worker, t)
	c.frame.slots = append(c.frame.slots, s)
	return s
}

// code reads the slot, whose value is known to be of type t.
func (s *slot) code(t rt.Type) rt.Code { return retype(rt.Code{Type: s.typ, Arg: s.arg}, t) }

func (c *compiler) set(x *tree.Set) step {
	to := c.slot(x.Var)
	if fused := c.fusedSet(to, x); fused != nil {
		return fused
	}
	from := c.expr(x.X)
	if x.Var.Storage == tree.State && !c.program.Keeps {
		from = owned(from)
	}
	if to.box == nil {
		return to.form.assign(to, from)
	}
	e, box, v := c.env, to.box, rt.As[value.Value](from)
	if x.Declares {
		// The box is made first, as the value may be a closure that captures it.
		return func() jump {
			fresh := &append(e.Values(1), value.Nil)[0]
			*box = fresh
			*fresh = v.Get()
			return onward
		}
	}
	return func() jump { assigned := v.Get(); **box = assigned; return onward }
}

// owned returns code whose text, if it gives any, doesn't borrow the batch's memory.
func owned(x rt.Code) rt.Code {
	switch {
	case x.Type.Never() || !x.Type.Class.Kind().IsText():
		return x
	case x.Type.Kind() == value.String || x.Type.Kind() == value.GString:
		s := rt.As[string](x)
		return rt.Computed(x.Type, func() string { return strings.Clone(s.Get()) })
	}
	v := rt.As[value.Value](x)
	return rt.Computed(x.Type, func() value.Value { return v.Get().Clone() })
}
