// Package aggregate computes sums, counts and the like over numbered groups of rows. Values are added in the order of
// the rows, so even a sum of doubles doesn't depend on the number of workers.
package aggregate

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/paged"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Aggregate is one new column of a group step.
type Aggregate struct {
	// Field is the column, but for its name. Running says that its result is taken after each row.
	Field   record.Field
	Running bool

	spec       *flow.Aggregate
	of         *key.Column
	conditions []condition
	fallback   value.Value
	percent    float64
	states     states
	stateSize  int
	// encodes says that the function compares values, and so needs their keys.
	encodes bool
	// keepsFirst says that a later value never wins.
	keepsFirst bool
	// wins is how a new least or greatest value compares with the old one, or 0 for another function.
	wins int

	// from has the rows that are being added, and counts says whether the last of them did.
	from   *Values
	counts bool
	// numbered counts the groups that have had a row.
	numbered int64
	// held is the memory that the states point to.
	held int
	// kept has those of the groups' chosen values that are too long for their states.
	kept paged.Shelf
	// seen has the distinct values of group 0, which may be opened again, and those of the others.
	seen [2]keyed.Index
	// resumed is the group that group 0 goes on from, or 0.
	resumed int
	scratch []byte
}

// Values is what the rows of a batch have for an aggregate.
type Values struct {
	batch *record.Batch
	// read holds each as it was read, or value.Absent if the row doesn't count. It is empty if all count and have none.
	read []value.Value
	// keys holds their keys, each of which ends at one of ends, if the function needs them.
	keys []byte
	ends []int
}

// key is empty for a number that is compared by its value.
func (v *Values) key(row int) []byte { return v.keys[v.ends[row]:v.ends[row+1]] }

type condition struct {
	column key.Columns
	wanted []byte
}

// state is what a function knows of one group.
type state[S any] interface {
	*S
	// reset makes it ready for a new group, and returns the memory that this frees.
	reset() int
	add(a *Aggregate, v value.Value, group, row int) error
	// result may borrow the state or the arena. Those of several groups may be taken at once.
	result(a *Aggregate, group int, arena *value.Arena) (value.Value, error)
}

type states interface {
	open(a *Aggregate, group int)
	resume(group int)
	add(a *Aggregate, groups []int32, first int) (row int, _ error)
	result(a *Aggregate, group int, arena *value.Arena) (value.Value, error)
}

type statesOf[S any, P state[S]] struct{ all paged.List[S] }

func (s *statesOf[S, P]) open(a *Aggregate, group int) {
	if group < s.all.Len() {
		a.held -= P(s.all.At(group)).reset()
		return
	}
	var empty S
	s.all.Add(empty)
	a.held += a.stateSize
}

func (s *statesOf[S, P]) resume(group int) {
	var empty S
	*s.all.At(0), *s.all.At(group) = *s.all.At(group), empty
}

func (s *statesOf[S, P]) add(a *Aggregate, groups []int32, first int) (row int, _ error) {
	// warmRun is enough rows to keep memory busy, and few enough for the nearest cache.
	const warmRun = 64
	read, v := a.from.read, value.Nil
	for row := first; row < len(groups); row++ {
		if row%warmRun == 0 {
			s.all.Warm(groups[row:min(row+warmRun, cap(groups))]) // those past the end are for the next call
		}
		if read != nil {
			v = read[row]
		}
		group := int(groups[row])
		if a.counts = group >= 0 && v != value.Absent; !a.counts {
			continue
		}
		if err := P(s.all.At(group)).add(a, v, group, row); err != nil {
			return row, err
		}
	}
	return 0, nil
}

func (s *statesOf[S, P]) result(a *Aggregate, group int, arena *value.Arena) (value.Value, error) {
	return P(s.all.At(group)).result(a, group, arena)
}

// use makes S the state of each group.
func use[S any, P state[S]](a *Aggregate) {
	a.states, a.stateSize = &statesOf[S, P]{}, int(reflect.TypeFor[S]().Size())
}

// New returns an aggregate over rows with that schema.
func New(spec *flow.Aggregate, schema record.Schema) (_ *Aggregate, err error) {
	a := &Aggregate{spec: spec, Running: spec.IsRunning(), encodes: spec.Distinct.Value, percent: 50}
	how, purpose := flow.Comparison{}, key.Equality
	switch a.Field.Type = record.Number; spec.Function {
	case "sum", "running_sum", "average", "running_average":
		how.As.Value = "number"
		use[total](a)
	case "median", "percentile":
		how.As.Value = "number"
		a.percent, _ = strconv.ParseFloat(cmp.Or(spec.Percent.Value, "50"), 64)
		use[ranked](a)
	case "moving_average":
		how.As.Value = "number"
		use[window](a)
	case "stddev_sample", "stddev_population":
		how.As.Value = "number"
		use[spread](a)
	case "min", "max":
		how, purpose, a.encodes = flow.Comparison{As: spec.As, IgnoreCase: spec.IgnoreCase}, key.Order, true
		a.wins = map[string]int{"min": -1, "max": 1}[spec.Function]
		use[chosen](a)
	case "first", "last":
		a.keepsFirst = spec.Function == "first"
		use[chosen](a)
	case "group_number":
		a.Field.Type = record.Integer
		use[ordinal](a)
	case "concat":
		a.Field.Type = record.String
		use[joined](a)
	default:
		a.Field.Type = record.Integer
		use[count](a)
	}
	if how.EmptyAsNull = spec.EmptyAsNull; spec.Of.Value != "" {
		if a.of, err = key.New(schema, spec.Of, how, purpose); err != nil {
			return nil, err
		}
	}
	switch a.states.(type) {
	case *statesOf[total, *total]:
		a.Field.Type = a.typeOfTotal()
	case *statesOf[chosen, *chosen]:
		a.Field = *a.of.Field
		a.Field.Spelled = false
	}
	if err := a.readConditions(schema); err != nil {
		return nil, err
	}
	return a, a.readDefault()
}

func (a *Aggregate) readConditions(schema record.Schema) error {
	for _, pair := range a.spec.When {
		column, err := key.New(schema, pair.Key, flow.Comparison{}, key.Equality)
		if err != nil {
			return err
		}
		if column.Field.Type == record.Any {
			column = key.At(schema, column.At, flow.Comparison{As: flow.Text{Value: "text"}}, key.Equality)
		}
		var wanted []byte
		v, err := column.Read(value.OfCell(pair.Value.Value, column.At))
		if err == nil {
			wanted, err = column.Append(nil, v)
		}
		if err != nil {
			return diag.At(pair.Value.At, err)
		}
		a.conditions = append(a.conditions, condition{key.Columns{column}, wanted})
	}
	return nil
}

func (a *Aggregate) readDefault() (err error) {
	given, field := a.spec.Default, record.Field{Name: a.spec.Name.Value, Type: a.Field.Type}
	switch {
	case given.Value == "":
	case field.Type == record.Undeclared || field.Type == record.Any:
		a.fallback = value.OfCell(given.Value, 0)
		a.Field.Sample.Add(given.Value)
	case field.Type == record.List || field.Type == record.Record:
		return diag.Errorf(given.At, "a %s can't have a default", field.Type)
	default:
		if a.fallback, err = field.AsDeclared(given.Value); err != nil {
			return diag.At(given.At, err)
		}
		a.Field.Shape = nil
	}
	return nil
}

// Size returns the memory that the groups take.
func (a *Aggregate) Size() int { return a.held + a.kept.Size() + a.seen[0].Bytes() + a.seen[1].Bytes() }

// Read takes what a batch has for Add, and tells fail why a row is bad. Several goroutines may call it at once.
func (a *Aggregate) Read(into *Values, b *record.Batch, fail func(row int, bad error)) {
	if into.batch = b; a.of == nil && a.conditions == nil {
		return
	}
	into.read = slices.Grow(into.read[:0], b.Len)[:b.Len]
	for row := range into.read {
		v, counts, err := value.Nil, true, error(nil)
		for i := 0; i < len(a.conditions) && counts; i++ {
			into.keys, _, err = a.conditions[i].column.Append(into.keys[:0], b, row)
			counts = err == nil && bytes.Equal(into.keys, a.conditions[i].wanted)
		}
		if counts && a.of != nil {
			var plain bool
			if v, plain = a.of.Plain(b, row); !plain {
				v, err = a.of.Read(b.Value(row, a.of.At))
				counts = !v.IsNull() || a.spec.WithNulls.Value
			}
		}
		if into.read[row] = v; !counts {
			into.read[row] = value.Absent
		}
		if err != nil {
			into.read[row] = value.Absent
			fail(row, err)
		}
	}
	if a.encodes {
		a.readKeys(into, fail)
	}
}

func (a *Aggregate) readKeys(into *Values, fail func(row int, bad error)) {
	byValue := a.wins != 0 && !a.of.MayMix()
	into.keys, into.ends = into.keys[:0], append(into.ends[:0], 0)
	for row, v := range into.read {
		if v != value.Absent && (!byValue || !v.Kind().IsNumber()) {
			var err error
			if into.keys, err = a.of.Append(into.keys, v); err != nil {
				fail(row, err)
			}
		}
		into.ends = append(into.ends, len(into.keys))
	}
}

// raw returns, as it stands, the value of a row that was read as v.
func (a *Aggregate) raw(v value.Value, row int) value.Value {
	if v.IsNull() {
		return value.Nil
	}
	return a.from.batch.Value(row, a.of.At)
}

// Open starts a group, whose number is either the next, or 0 again.
func (a *Aggregate) Open(group int) {
	a.states.open(a, group)
	if a.resumed = 0; group == 0 && a.seen[0].Len() > 0 {
		a.seen[0].Reset()
	}
}

// Resume has group 0, which has just been opened, go on from another. That one is then used up, so that its memory is
// freed with group 0's.
func (a *Aggregate) Resume(group int) {
	a.states.resume(group)
	if a.resumed = group; group < a.kept.Len() {
		a.kept.Set(0, a.kept.At(group))
	}
}

// Add adds each row that was read, from first on, to the group that groups has for it, unless that is negative. It
// returns the row at which it failed.
func (a *Aggregate) Add(from *Values, groups []int32, first int) (row int, _ error) {
	a.from = from
	return a.states.add(a, groups, first)
}

// Result returns a group's result so far, which may borrow the arena, and lasts only until the group is changed.
// Those of several groups may be taken at once.
func (a *Aggregate) Result(group int, arena *value.Arena) (value.Value, error) {
	v, err := a.states.result(a, group, arena)
	if v.IsNull() {
		v = a.fallback
	}
	return v, err
}
