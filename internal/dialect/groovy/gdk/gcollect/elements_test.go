package gcollect

import (
	"testing"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestEverydayLoopsAllocateOnlyTheirResult(t *testing.T) {
	e := newEnv()
	arena := new(value.Arena)
	e.Borrow(arena)
	one := &rt.Closure{Arity: 1, Call1: func(value.Value) value.Value { return value.OfInt(1) }}
	words := jcollect.OfStrings(e, []string{"a", "b", "c", "d", "e"})
	for name, self := range map[string]value.Value{
		"list": value.OfObject(jcollect.NewList(words.Elements(e))), "array": value.OfObject(words),
		"text": value.OfString("abcde"), "range": value.OfObject(ranges.Ints(e, 1, 5, false, false)),
	} {
		for _, c := range []struct {
			method string
			want   float64
			call   func()
		}{
			{"each", 0, func() { each(e, self, one) }},
			{"every", 0, func() { every(e, self, one) }},
			{"sum", 0, func() { sum(e, self, one) }},
			{"max", 0, func() { extremeBy(e, self, value.OfObject(one), 1) }},
			{"join", 0, func() { join(e, self, ", "); arena.Reset() }},
			{"collect", 1, func() { collect(e, self, one) }},
			{"findAll", 1, func() { findAll(e, self, one) }},
			{"toList", 1, func() { toList(e, self) }},
		} {
			if got := testing.AllocsPerRun(20, c.call); got > c.want {
				t.Errorf("%s over a %s allocates %v times, want %v", c.method, name, got, c.want)
			}
		}
	}
}
