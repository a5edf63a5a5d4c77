package jstream

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Collector makes a result of all of a stream's elements. It may keep the slice that it is given.
type Collector struct {
	finish func(e *rt.Env, items []value.Value) value.Value
}

var (
	collectorClass  = rt.ClassFor[*Collector]("java.util.stream.Collector").Immutable()
	collectorsClass = rt.NewClass("java.util.stream.Collectors")
)

// Class implements rt.Instance.
func (*Collector) Class() *rt.Class { return collectorClass }

func (c *Collector) collect(e *rt.Env, items []value.Value) value.Value {
	e.Enter()
	e.Work(len(items))
	result := c.finish(e, items)
	e.Leave()
	return result
}

func fixed(finish func(e *rt.Env, items []value.Value) value.Value) *rt.Impl {
	return rt.Fn0(func(*rt.Env) *Collector { return &Collector{finish} })
}

func frozen(c *Collector) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value { return jcollect.Unmodifiable(e, c.collect(e, items)) }}
}

var toList = &Collector{func(_ *rt.Env, items []value.Value) value.Value { return value.OfObject(jcollect.NewList(items)) }}

func declareCollectors(lib *rt.Library) {
	lib.Class(collectorClass)
	c := lib.Class(collectorsClass)
	collector := func(name, doc, arguments, want string, impls ...*rt.Impl) *rt.Func {
		return c.Static(name, doc, impls...).Keeps().
			Example(`import java.util.stream.Collectors; ['a', 'bb', 'c'].stream().collect(Collectors.`+name+arguments+`)`, want)
	}
	collector("toList", "Collects into an ArrayList.", "()", "[a, bb, c]", fixed(toList.finish))
	collector("toUnmodifiableList", "Collects into a list that can't be changed.", "()", "[a, bb, c]",
		fixed(func(_ *rt.Env, items []value.Value) value.Value { return value.OfObject(jcollect.FrozenList(items)) }))
	collector("toSet", "Collects into a HashSet.", "()", "[bb, a, c]", fixed(toSet))
	c.Static("toUnmodifiableSet", "Collects into a set that can't be changed.",
		fixed(func(e *rt.Env, items []value.Value) value.Value { return jcollect.Unmodifiable(e, toSet(e, items)) }))
	collector("toCollection", "Collects into the collection that a function makes.", " { new TreeSet() }", "[a, bb, c]", rt.Pure1(func(create *rt.Closure) *Collector {
		return &Collector{func(e *rt.Env, items []value.Value) value.Value {
			into := rt.Convert(e, create.Call(nil), jcollect.CollectionClass.Type())
			jcollect.AddAll(e, into.Object().(jcollect.Collection), items)
			return into
		}}
	})).Reaches()
	collector("joining", "Joins texts, with a separator and then a prefix and a suffix if they are given.", "(', ', '<', '>')", "<a, bb, c>",
		rt.Fn0(func(e *rt.Env) *Collector { return joining(e, "", "", "") }),
		rt.Fn1(func(e *rt.Env, separator string) *Collector { return joining(e, separator, "", "") }), rt.Fn3(joining))
	collector("counting", "Counts, as a Long.", "()", "3", fixed(func(_ *rt.Env, items []value.Value) value.Value { return value.OfLong(int64(len(items))) }))
	for _, kind := range jcollect.PrimitiveKinds() {
		over := func(result func(*statistics) value.Value) *rt.Impl {
			return rt.Pure1(func(f *rt.Closure) *Collector {
				return &Collector{func(e *rt.Env, items []value.Value) value.Value {
					return result(summarise(e, Of(items).mapTo(e, kind.Kind, f)))
				}}
			})
		}
		c.Static("summing"+kind.Name, "Sums what a function gives.", over((*statistics).narrowSum)).Keeps()
		collector("averaging"+kind.Name, "Takes the mean of what a function gives.", " { 2 as "+strings.ToLower(kind.Name)+" }", "2.0", over(func(t *statistics) value.Value { return value.OfDouble(t.average()) }))
		c.Static("summarizing"+kind.Name, "Summarises what a function gives.", over(func(t *statistics) value.Value { return value.OfObject(t) })).Keeps()
	}
	collector("minBy", "An Optional of the least element by a comparator.", "(Comparator.naturalOrder())", "Optional[a]", extremeBy(-1))
	collector("maxBy", "An Optional of the greatest element by a comparator.", "(Comparator.naturalOrder())", "Optional[c]", extremeBy(1))
	collector("reducing", "Folds with a function, into an Optional or from a first value, after mapping if two functions are given.", "('') { a, b -> a + b }", "abbc",
		rt.Pure1(func(f *rt.Closure) *Collector {
			return &Collector{func(e *rt.Env, items []value.Value) value.Value {
				v, _ := reduce(e, sliced(items), value.Object, f)
				return value.OfObject(jcollect.NewOptional(v))
			}}
		}),
		rt.Pure2(reducing),
		rt.Fn3(func(_ *rt.Env, first value.Value, each, f *rt.Closure) *Collector {
			return mapped(each, reducing(first, f))
		}))
	collector("mapping", "Passes what a function gives to another collector.", "({ it.size() }, Collectors.toList())", "[1, 2, 1]", rt.Pure2(mapped))
	collector("filtering", "Passes the elements that pass a test to another collector.", "({ it.size() > 1 }, Collectors.toList())", "[bb]",
		rt.Pure2(func(f *rt.Closure, then *Collector) *Collector {
			return then.after(func(e *rt.Env, s *Stream) *Stream { return passing(e, s, f) })
		}))
	collector("flatMapping", "Passes the elements of the streams that a function gives to another collector.", "({ [it, it].stream() }, Collectors.counting())", "6",
		rt.Pure2(func(f *rt.Closure, then *Collector) *Collector {
			return then.after(func(e *rt.Env, s *Stream) *Stream { return s.flatMap(e, value.Object, f) })
		}))
	collector("collectingAndThen", "Applies a function to another collector's result.", "(Collectors.toList()) { it.size() }", "3",
		rt.Pure2(func(first *Collector, f *rt.Closure) *Collector {
			return &Collector{func(e *rt.Env, items []value.Value) value.Value { return f.Call1(first.collect(e, items)) }}
		}))
	collector("groupingBy", "Groups by a key in a HashMap, each group in a list or through a collector.", " { it.size() }", "[1:[a, c], 2:[bb]]",
		rt.Fn1(func(e *rt.Env, key *rt.Closure) *Collector { return groupingBy(e, key, nil, toList) }),
		rt.Fn2(func(e *rt.Env, key *rt.Closure, then *Collector) *Collector { return groupingBy(e, key, nil, then) }))
	c.Static("groupingBy", "Groups by a key in the map that a function makes, each group through a collector.", rt.Fn3(groupingBy)).Keeps().Reaches()
	collector("partitioningBy", "Groups under false and true by a test, each group in a list or through a collector.", " { it.size() > 1 }", "[false:[a, c], true:[bb]]",
		rt.Pure1(func(test *rt.Closure) *Collector { return partitioningBy(test, toList) }), rt.Pure2(partitioningBy))
	collector("toMap", "Collects keys and values in a HashMap. A third function settles repeated keys.", "({ it }, { it.size() })", "[bb:2, a:1, c:1]",
		rt.Fn2(func(e *rt.Env, key, val *rt.Closure) *Collector { return toMap(e, key, val, nil, nil) }),
		rt.Fn3(func(e *rt.Env, key, val, merge *rt.Closure) *Collector { return toMap(e, key, val, merge, nil) }))
	c.Static("toMap", "Collects keys and values in the map that the fourth function makes.", rt.Fn4(toMap)).Keeps().Reaches()
	c.Static("toUnmodifiableMap", "As toMap, but the map can't be changed.",
		rt.Fn2(func(e *rt.Env, key, val *rt.Closure) *Collector { return frozen(toMap(e, key, val, nil, nil)) }),
		rt.Fn3(func(e *rt.Env, key, val, merge *rt.Closure) *Collector { return frozen(toMap(e, key, val, merge, nil)) })).Keeps()
	collector("teeing", "Runs two collectors, and gives what a function makes of their results.", "(Collectors.counting(), Collectors.joining()) { n, s -> s + n }", "abbc3",
		rt.Fn3(func(_ *rt.Env, first, second *Collector, merge *rt.Closure) *Collector {
			return &Collector{func(e *rt.Env, items []value.Value) value.Value {
				return merge.Call2(first.collect(e, slices.Clone(items)), second.collect(e, items))
			}}
		}))

	function := rt.Functional[slices.IndexFunc(rt.Functional, func(c *rt.Class) bool { return c.Simple() == "Function" })]
	lib.Class(function).Static("identity", "The function that gives its argument.", rt.Fn0(func(e *rt.Env) *rt.Closure {
		return rt.NewClosure(e, 1, func(args []value.Value) value.Value {
			if len(args) != 1 {
				panic(rt.NoSuchMethod("apply", args, false))
			}
			return args[0]
		})
	})).Example(`[1].stream().map(java.util.function.Function.identity()).toList()`, "[1]")
}

func toSet(e *rt.Env, items []value.Value) value.Value {
	s := jcollect.MakeSet(e, jcollect.HashSetClass)
	s.AddAll(e, items)
	return value.OfObject(s)
}

func joining(_ *rt.Env, separator, prefix, suffix string) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value {
		b := append(e.Buffer(), prefix...)
		for i, v := range items {
			if class := rt.ClassOf(v); class != rt.Null && class != rt.Cell && !class.Is(rt.CharSequence) {
				panic(rt.Errorf(rt.ClassCast, "class %s cannot be cast to class java.lang.CharSequence", class.Name))
			}
			if i > 0 {
				b = text.Append(b, separator)
			}
			b = rt.AppendText(e, b, v)
			rt.CheckText(len(b))
		}
		return value.OfString(e.String(text.Append(b, suffix)))
	}}
}

// after returns the collector that gives c what a stage makes of the elements.
func (c *Collector) after(stage func(*rt.Env, *Stream) *Stream) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value { return c.collect(e, stage(e, Of(items)).all(e)) }}
}

func mapped(f *rt.Closure, then *Collector) *Collector {
	return then.after(func(e *rt.Env, s *Stream) *Stream { return s.mapTo(e, value.Object, f) })
}

func reducing(first value.Value, f *rt.Closure) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value {
		return fold(e, sliced(items), value.Object, first, f)
	}}
}

func extremeBy(sign int) *rt.Impl {
	return rt.Pure1(func(comparator value.Value) *Collector {
		return &Collector{func(e *rt.Env, items []value.Value) value.Value {
			best, _ := jcollect.OrderOf(comparator).Extreme(e, items, sign)
			return value.OfObject(jcollect.NewOptional(best))
		}}
	}).Takes(0, rt.Comparator.Type())
}

// newMap returns the map that create makes, or a HashMap if that is nil.
func newMap(e *rt.Env, create *rt.Closure) *jcollect.Map {
	if create == nil {
		return jcollect.MakeMap(e, jcollect.HashMapClass)
	}
	return rt.Convert(e, create.Call(nil), jcollect.MapClass.Type()).Object().(*jcollect.Map)
}

func groupingBy(_ *rt.Env, key, create *rt.Closure, then *Collector) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value {
		groups := newMap(e, create)
		for _, v := range items {
			k := key.Call1(v)
			if k.IsNull() {
				panic(rt.Errorf(rt.NullPointer, "element cannot be mapped to a null key"))
			}
			group := jcollect.ComputeIfAbsent(e, groups, k, func(value.Value) value.Value { return value.OfObject(jcollect.ListWithRoom(e, 0)) })
			asGroup(group).Add(e, v)
		}
		return then.eachGroup(e, groups)
	}}
}

func asGroup(v value.Value) *jcollect.List {
	group, ok := v.Object().(*jcollect.List)
	if !ok {
		panic(rt.Unsupportedf("grouping into a map that isn't empty"))
	}
	return group
}

func (c *Collector) eachGroup(e *rt.Env, groups *jcollect.Map) value.Value {
	for group := range groups.Entries(e) {
		group.Value = c.collect(e, asGroup(group.Value).Items)
	}
	return value.OfObject(groups)
}

func partitioningBy(test *rt.Closure, then *Collector) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value {
		groups := jcollect.MakeMap(e, jcollect.LinkedHashMapClass)
		for _, passed := range []bool{false, true} {
			groups.Put(e, value.OfBool(passed), value.OfObject(jcollect.ListWithRoom(e, 0)))
		}
		for _, v := range items {
			asGroup(jcollect.ValueOf(e, groups, value.OfBool(jcollect.Holds(e, test.Call1(v))))).Add(e, v)
		}
		return then.eachGroup(e, groups)
	}}
}

func toMap(_ *rt.Env, key, val, merge, create *rt.Closure) *Collector {
	return &Collector{func(e *rt.Env, items []value.Value) value.Value {
		m := newMap(e, create)
		for _, item := range items {
			k, v := key.Call1(item), jcollect.NotNull(val.Call1(item))
			if merge != nil {
				jcollect.Merge(e, m, k, v, merge)
			} else if old := m.Put(e, k, v); !old.IsNull() {
				panic(rt.Errorf(rt.IllegalState, "Duplicate key %s (attempted merging values %s and %s)", rt.Text(e, k), rt.Text(e, old), rt.Text(e, v)))
			}
		}
		return value.OfObject(m)
	}}
}
