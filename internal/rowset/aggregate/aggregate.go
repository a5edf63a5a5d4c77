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
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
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
	// encodes says that the function compares values, and so needs key.
	encodes bool
	// wins is how a new least or greatest value compares with the old one, or 0 for another function.
	wins int

	// The row that is being added is one of from. It has a value, and that as a key, unless counts is false.
	from   *Values
	row    int
	counts bool
	read   value.Value
	key    []byte
	// keyless says that it is an exact number, which is given its key only if it wins.
	keyless bool
	// numbered counts the groups that have had a row.
	numbered int64
	// held is the memory that the states point to.
	held    int
	scratch []byte
}

// Values is what the rows of a batch have for an aggregate.
type Values struct {
	batch *record.Batch
	// read holds each as it was read, or value.Absent if the row doesn't count. It is empty if all count and have none.
	read []value.Value
}

type condition struct {
	column key.Columns
	wanted []byte
}

// state is what a function knows of one group.
type state[S any] interface {
	*S
	// reset makes it ready for a new group, and returns the memory that this frees.
	reset() int
	add(a *Aggregate) error
	// result may borrow the state or a.scratch.
	result(a *Aggregate) (value.Value, error)
}

type states interface {
	open(a *Aggregate, group int)
	warm(groups []int32)
	add(a *Aggregate, group int) error
	result(a *Aggregate, group int) (value.Value, error)
}

type statesOf[S any, P state[S]] struct {
	all paged.List[S]
	// warmth keeps the reads of warm from being left out.
	warmth S
}

func (s *statesOf[S, P]) open(a *Aggregate, group int) {
	if group < s.all.Len() {
		a.held -= P(s.all.At(group)).reset()
		return
	}
	s.all.Add(*new(S))
	a.held += int(reflect.TypeFor[S]().Size())
}

func (s *statesOf[S, P]) warm(groups []int32) {
	for _, group := range groups {
		if uint(group) < uint(s.all.Len()) {
			s.warmth = *s.all.At(int(group))
		}
	}
}

func (s *statesOf[S, P]) add(a *Aggregate, group int) error { return P(s.all.At(group)).add(a) }

func (s *statesOf[S, P]) result(a *Aggregate, group int) (value.Value, error) {
	return P(s.all.At(group)).result(a)
}

// New returns an aggregate over rows with that schema.
func New(spec *flow.Aggregate, schema record.Schema) (_ *Aggregate, err error) {
	a := &Aggregate{spec: spec, Running: spec.IsRunning(), encodes: spec.Distinct.Value, percent: 50}
	how, use := flow.Comparison{As: flow.Text{Value: "number"}}, key.Equality
	switch a.Field.Type = record.Number; spec.Function {
	case "sum", "running_sum", "average", "running_average":
		a.states = &statesOf[total, *total]{}
	case "median", "percentile":
		a.percent, _ = strconv.ParseFloat(cmp.Or(spec.Percent.Value, "50"), 64)
		a.states = &statesOf[ranked, *ranked]{}
	case "moving_average":
		a.states = &statesOf[window, *window]{}
	case "stddev_sample", "stddev_population":
		a.states = &statesOf[spread, *spread]{}
	case "min", "max":
		how, use, a.encodes = flow.Comparison{As: spec.As, IgnoreCase: spec.IgnoreCase}, key.Order, true
		a.wins = map[string]int{"min": -1, "max": 1}[spec.Function]
		a.states = &statesOf[chosen, *chosen]{}
	case "first", "last":
		how, a.states = flow.Comparison{}, &statesOf[chosen, *chosen]{}
	case "group_number":
		a.Field.Type, a.states = record.Integer, &statesOf[ordinal, *ordinal]{}
	case "concat":
		how, a.Field.Type, a.states = flow.Comparison{}, record.String, &statesOf[joined, *joined]{}
	default:
		how, a.Field.Type, a.states = flow.Comparison{}, record.Integer, &statesOf[count, *count]{}
	}
	if how.EmptyAsNull = spec.EmptyAsNull; spec.Of.Value != "" {
		if a.of, err = key.New(schema, spec.Of, how, use); err != nil {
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
func (a *Aggregate) Size() int { return a.held }

// Read takes what a batch has for Add, and tells fail why a row is bad. Several goroutines may call it at once.
func (a *Aggregate) Read(into *Values, b *record.Batch, fail func(row int, bad error)) {
	if into.batch = b; a.of == nil && a.conditions == nil {
		return
	}
	into.read = slices.Grow(into.read[:0], b.Len)[:b.Len]
	var rowKey []byte
	for row := range into.read {
		var err error
		v, counts := value.Nil, true
		for i := 0; i < len(a.conditions) && counts; i++ {
			rowKey, _, err = a.conditions[i].column.Append(rowKey[:0], b, row)
			counts = err == nil && bytes.Equal(rowKey, a.conditions[i].wanted)
		}
		if counts && a.of != nil {
			v, err = a.of.Read(b.Value(row, a.of.At))
			counts = !v.IsNull() || a.spec.WithNulls.Value
		}
		if into.read[row] = v; !counts {
			into.read[row] = value.Absent
		}
		if err != nil {
			fail(row, err)
		}
	}
}

// raw returns the value of the row that is being added, as it stands.
func (a *Aggregate) raw() value.Value {
	if a.read.IsNull() {
		return value.Nil
	}
	return a.from.batch.Value(a.row, a.of.At)
}

// Warm reads the states of some groups, which another core may have had last. No read waits for the one before.
func (a *Aggregate) Warm(groups []int32) { a.states.warm(groups) }

// Open starts a group, whose number is either the next or one to be used again.
func (a *Aggregate) Open(group int) { a.states.open(a, group) }

// Add adds a row that was read to a group.
func (a *Aggregate) Add(group int, from *Values, row int) (err error) {
	if a.from, a.row = from, row; len(from.read) > 0 {
		a.read = from.read[row]
	}
	if a.counts = a.read != value.Absent; !a.counts {
		return nil
	}
	if kind := a.read.Kind(); a.encodes && a.of != nil {
		if a.keyless = a.wins != 0 && (kind == value.Long || kind.IsDecimal()) && !a.of.MayMix(); !a.keyless {
			if a.key, err = a.of.Append(a.key[:0], a.read); err != nil {
				return err
			}
		}
	}
	return a.states.add(a, group)
}

// AppendResult appends the result so far, for an engine.Decoder.
func (a *Aggregate) AppendResult(dst []byte, group int) ([]byte, error) {
	v, err := a.states.result(a, group)
	if err != nil {
		return dst, err
	}
	if v.IsNull() {
		v = a.fallback
	}
	return engine.AppendValue(dst, v)
}
