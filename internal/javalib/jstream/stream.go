// Package jstream is Java's streams and collectors. Every stream is lazy and sequential.
package jstream

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The classes of stream. *Stream stands for BaseClass in a signature, which has the methods that all four share.
var (
	BaseClass   = rt.ClassFor[*Stream]("java.util.stream.BaseStream").Consumable()
	Class       = rt.NewClass("java.util.stream.Stream", BaseClass)
	IntClass    = rt.NewClass("java.util.stream.IntStream", BaseClass)
	LongClass   = rt.NewClass("java.util.stream.LongStream", BaseClass)
	DoubleClass = rt.NewClass("java.util.stream.DoubleStream", BaseClass)
)

// source gives the next element, or false at the end.
type source = func() (value.Value, bool)

// Stream is a stream of objects or of one primitive type. It can be used once.
type Stream struct {
	// kind is Int, Long or Double, or Object for a Stream.
	kind value.Kind
	next source
	// counted says that next charges its own step and depth.
	counted bool
}

// New returns a Stream of what next gives.
func New(next func() (value.Value, bool)) *Stream { return &Stream{kind: value.Object, next: next} }

// NewNumbers returns the stream of a primitive kind, Int, Long or Double, of what next gives.
func NewNumbers(kind value.Kind, next func() (value.Value, bool)) *Stream {
	return &Stream{kind: kind, next: next}
}

// Of returns a Stream of items, which it keeps.
func Of(items []value.Value) *Stream { return New(sliced(items)) }

func sliced(items []value.Value) source {
	return func() (v value.Value, ok bool) {
		if ok = len(items) > 0; ok {
			v, items = items[0], items[1:]
		}
		return v, ok
	}
}

func classOf(kind value.Kind) *rt.Class {
	switch kind {
	case value.Int:
		return IntClass
	case value.Long:
		return LongClass
	case value.Double:
		return DoubleClass
	}
	return Class
}

// Class implements rt.Instance.
func (s *Stream) Class() *rt.Class { return classOf(s.kind) }

// Iterate uses up the stream. It implements jcollect.Iterable.
func (s *Stream) Iterate(e *rt.Env) *jcollect.Iterator { return jcollect.NewIterator(s.take(e)) }

func (s *Stream) all(e *rt.Env) []value.Value { return drain(e, s.take(e)) }

// fit converts what a function gave to the type of a stream's elements.
func fit(e *rt.Env, v value.Value, kind value.Kind) value.Value {
	if kind == value.Object {
		return v
	}
	return jcollect.Primitive(e, v, kind)
}

// Declare adds streams and collectors to a library.
func Declare(lib *rt.Library) {
	declareSources(lib)
	declareStages(lib)
	declareResults(lib)
	declareNumeric(lib)
	declareCollectors(lib)
}
