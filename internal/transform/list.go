package transform

// This file has Spectrum's transforms of list fields. A null list stays null, and so does a null item.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// list is a list field, and the field of its records that a step is about, if any.
type list struct {
	name, member flow.Text
	// cells reads the numbers that are still text. They may be from any column, so it has the marks of all.
	cells *record.Field
}

func listOf(in Input, name, member flow.Text) list {
	cells := &record.Field{Name: name.Value}
	for _, field := range in.Schema {
		cells.Sample.Style = cells.Sample.Style.Merge(record.Style{Marks: field.Sample.Style.Marks})
	}
	return list{name, member, cells}
}

// lower returns the program that sets a field to what f makes of the items.
func (l list) lower(in Input, to flow.Text, t record.Type, f func([]value.Value) value.Value) (*tree.Program, error) {
	b := newBuilder(in)
	column, err := b.Column(l.name)
	if err != nil {
		return nil, err
	}
	field := b.Schema[column]
	if field.Type != record.List && field.Type != record.Any {
		return nil, diag.Errorf(l.name.At, "field %s is of type %s, and this step needs a list", diag.Quote(field.Name), field.Type).
			Hint("if it holds JSON, cast it to list first")
	}
	b.set(to, record.Field{Type: t}, b.change(column, l.name.At, func(_ *rt.Env, v value.Value) value.Value {
		if v = mustDeclared(&field, v); v.IsNull() {
			return value.Nil
		} else if v.Kind() != value.List {
			panic(failf("field %s is %s, which is not a list", diag.Quote(field.Name), Show(v)))
		}
		return f(v.Items())
	}))
	return b.finish()
}

func (l list) members(item value.Value) []value.Member {
	if item.Kind() != value.Record {
		panic(failf("the list %s has the item %s, which is not a record", diag.Quote(l.name.Value), Show(item)))
	}
	return item.Members()
}

// findMember matches a name as a row's fields are matched: exactly first, then ignoring case and outer blanks.
func findMember(members []value.Member, name string) int {
	if i := slices.IndexFunc(members, func(m value.Member) bool { return m.Name == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(members, func(m value.Member) bool {
		return strings.EqualFold(strings.TrimSpace(m.Name), strings.TrimSpace(name))
	})
}

// require fails the row if the list has records and none has the member, which is the only sign of a wrong name.
func (l list) require(items []value.Value) {
	var names []string
	for _, item := range items {
		if !item.IsNull() && findMember(l.members(item), l.member.Value) >= 0 {
			return
		}
	}
	for _, item := range items {
		if !item.IsNull() {
			for _, m := range item.Members() {
				names = append(names, m.Name)
			}
			panic(failf("no record in the list %s has a field %s%s", diag.Quote(l.name.Value), diag.Quote(l.member.Value), diag.DidYouMean(l.member.Value, names)))
		}
	}
}

// valueOf returns an item's member, or the item itself if the step names none. A cell comes as what it spells.
func (l list) valueOf(item value.Value) value.Value {
	if l.member.Value != "" && !item.IsNull() {
		members := l.members(item)
		i := findMember(members, l.member.Value)
		if i < 0 {
			return value.Nil
		}
		item = members[i].Value
	}
	switch {
	case item.Kind() != value.Cell:
		return item
	case item.Str() == "":
		return value.Nil
	case l.cells.Sample.Style.LooksNumeric(item.Str()):
		if n, fits := l.cells.Read(record.Exact, item.Str()); fits {
			return n
		}
	}
	return value.OfString(item.Str())
}

// changeRecords returns the program that changes each record, of whose members change gets a copy.
func (l list) changeRecords(in Input, change func([]value.Member) []value.Member) (*tree.Program, error) {
	return l.lower(in, l.name, record.List, func(items []value.Value) value.Value {
		if l.member.Value != "" {
			l.require(items)
		}
		changed := make([]value.Value, len(items))
		for i, item := range items {
			if !item.IsNull() {
				members := l.members(item)
				changed[i] = value.OfRecord(change(append(make([]value.Member, 0, len(members)+1), members...)))
			}
		}
		return value.OfList(changed)
	})
}

func setMember(members []value.Member, name string, v value.Value) []value.Member {
	if i := findMember(members, name); i >= 0 {
		members[i].Value = v
		return members
	}
	return append(members, value.Member{Name: name, Value: v})
}

// ListCreate sets a field in each record of a list.
func ListCreate(c *flow.ListCreate, in Input) (*tree.Program, error) {
	v := nested(&c.Value)
	if c.Type.Value != "" {
		var err error
		if _, v, err = constantOf(c.Field.Value, c.Constant); err != nil {
			return nil, err
		}
	}
	return listOf(in, c.List, flow.Text{}).changeRecords(in, func(members []value.Member) []value.Member { return setMember(members, c.Field.Value, v) })
}

// ListCopy copies a field in each record of a list.
func ListCopy(c *flow.ListCopy, in Input) (*tree.Program, error) {
	return listOf(in, c.List, c.Field).changeRecords(in, func(members []value.Member) []value.Member {
		v := value.Nil
		if i := findMember(members, c.Field.Value); i >= 0 {
			v = members[i].Value
		}
		return setMember(members, c.To.Value, v)
	})
}

// ListRename renames a field in each record of a list.
func ListRename(r *flow.ListRename, in Input) (*tree.Program, error) {
	return listOf(in, r.List, r.Field).changeRecords(in, func(members []value.Member) []value.Member {
		i := findMember(members, r.Field.Value)
		if i < 0 {
			return members
		}
		if other := slices.IndexFunc(members, func(m value.Member) bool { return m.Name == r.To.Value }); other >= 0 && other != i {
			panic(failf("a record in the list %s already has a field %s", diag.Quote(r.List.Value), diag.Quote(r.To.Value)))
		}
		members[i].Name = r.To.Value
		return members
	})
}

// ListSort orders the items of a list. Equal ones keep their order, and nulls go last.
func ListSort(s *flow.ListSort, in Input) (*tree.Program, error) {
	l := listOf(in, s.List, s.Field)
	return l.lower(in, s.List, record.List, func(items []value.Value) value.Value {
		if l.member.Value != "" {
			l.require(items)
		}
		sorted := slices.Clone(items)
		slices.SortStableFunc(sorted, func(a, b value.Value) int {
			switch a, b = l.valueOf(a), l.valueOf(b); {
			case a.IsNull() || b.IsNull():
				return cmp.Compare(min(b.Kind(), 1), min(a.Kind(), 1))
			case s.Descending.Value:
				return l.compare(b, a)
			}
			return l.compare(a, b)
		})
		return value.OfList(sorted)
	})
}

func (l list) compare(a, b value.Value) int {
	switch x, y := a.Kind(), b.Kind(); {
	case x.IsNumber() && y.IsNumber() && (x.IsFloat() || y.IsFloat()):
		return cmp.Compare(a.AsDouble(), b.AsDouble())
	case x.IsNumber() && y.IsNumber():
		return a.Decimal().Cmp(b.Decimal())
	case x != y:
	case x == value.String:
		return text.Compare(a.Str(), b.Str())
	case x == value.Bool:
		return cmp.Compare(a.Long(), b.Long())
	case x == value.Moment:
		return a.Moment().Compare(b.Moment())
	case x.IsTemporal():
		return wallClock(a).Compare(wallClock(b))
	}
	panic(failf("the list %s has both %s and %s, which can't be put in order", diag.Quote(l.name.Value), Show(a), Show(b)))
}

// ListSum adds up the items of a list exactly, a double by the digits that it is written with. Nulls add nothing.
func ListSum(s *flow.ListSum, in Input) (*tree.Program, error) {
	l := listOf(in, s.List, s.Field)
	return l.lower(in, s.To, record.Exact, func(items []value.Value) value.Value {
		if l.member.Value != "" {
			l.require(items)
		}
		var sum decimal.Decimal
		for _, item := range items {
			given := l.valueOf(item)
			v, fits := given, true
			if v.Kind() == value.String {
				v, fits = l.cells.Read(record.Exact, v.Str())
			}
			if fits && v.IsNull() {
				continue
			}
			d, finite := ExactOf(v)
			if !fits || !finite {
				panic(failf("the list %s has %s, which is not a number", diag.Quote(l.name.Value), Show(given)))
			}
			sum = sum.Add(d)
		}
		return value.OfExact(sum)
	})
}
