package flow

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Group is a step that computes aggregates. Without keys, all the rows are one group.
type Group struct {
	Gathering
	// The new columns, each with its aggregate.
	Fields Aggregates `json:"fields,omitempty"`
	// The rows that the aggregates are added to: all, or each group's first or last. The default is a row of the keys.
	Keep Text `json:"keep,omitempty"`
	// Whether to give a row when there is no input. The default is true without by and keep, and otherwise false.
	RowIfEmpty Switch `json:"row_if_empty,omitempty"`
}

// Aggregates is a map of new columns, in the order of the file.
type Aggregates []Aggregate

// Aggregate is one function of a column over a group. The words count, row_number and group_number may stand alone.
type Aggregate struct {
	// The sum of this column.
	Sum Text `json:"sum,omitempty" aggregate:"true"`
	// The mean of this column.
	Average Text `json:"average,omitempty" aggregate:"true"`
	// The smallest value of this column.
	Min Text `json:"min,omitempty" aggregate:"true"`
	// The largest value of this column.
	Max Text `json:"max,omitempty" aggregate:"true"`
	// The first value of this column.
	First Text `json:"first,omitempty" aggregate:"true"`
	// The last value of this column.
	Last Text `json:"last,omitempty" aggregate:"true"`
	// How many values this column has.
	Count Text `json:"count,omitempty" aggregate:"true"`
	// The values of this column as one text.
	Concat Text `json:"concat,omitempty" aggregate:"true"`
	// The middle value of this column.
	Median Text `json:"median,omitempty" aggregate:"true"`
	// A percentile of this column.
	Percentile Text `json:"percentile,omitempty" aggregate:"true"`
	// The standard deviation of this column, as a sample.
	StddevSample Text `json:"stddev_sample,omitempty" aggregate:"true"`
	// The standard deviation of this column, as a whole population.
	StddevPopulation Text `json:"stddev_population,omitempty" aggregate:"true"`
	// The sum of this column up to each row. It needs keep: all.
	RunningSum Text `json:"running_sum,omitempty" aggregate:"true"`
	// The mean of this column up to each row. It needs keep: all.
	RunningAverage Text `json:"running_average,omitempty" aggregate:"true"`
	// The mean of this column's latest values, at each row that has one. It needs keep: all.
	MovingAverage Text `json:"moving_average,omitempty" aggregate:"true"`

	// Take only the rows whose columns have these values.
	When Pairs `json:"when,omitempty"`
	// The result where it would be null.
	Default Text `json:"default,omitempty"`
	// Let empty text be null.
	EmptyAsNull Switch `json:"empty_as_null,omitempty"`
	// For concat: pass over empty texts until there has been another.
	SkipLeadingEmpty Switch `json:"skip_leading_empty,omitempty"`
	// For first, last and count: take nulls too.
	WithNulls Switch `json:"with_nulls,omitempty"`
	// For count and concat: take each value once. concat then sorts them.
	Distinct Switch `json:"distinct,omitempty"`
	// For concat: what stands between the values. The default is a comma.
	Separator *FreeText `json:"separator,omitempty"`
	// For percentile: which, from 0 to 100.
	Percent Text `json:"percent,omitempty"`
	// For percentile: linear (the default), nearest_rank or weibull.
	Method Text `json:"method,omitempty"`
	// For the averages of exact numbers: the significant digits, rounded half to even. The default is 10 places or more.
	Digits Count `json:"digits,omitempty"`
	// For moving_average: how many values. With fewer so far, it is null.
	Window Count `json:"window,omitempty"`
	// For min and max: read the values as text, number or date.
	As Text `json:"as,omitempty"`
	// For min and max: let upper and lower case be equal.
	IgnoreCase Switch `json:"ignore_case,omitempty"`

	// Name is the new column. Function is the key that was given, and Of its column, which is empty for a word alone.
	Name     Text   `json:"-"`
	Function string `json:"-"`
	Of       Text   `json:"-"`
}

func (a *Aggregates) decode(p *params, n *node, what string) error {
	if err := n.expect(mapping, what); err != nil {
		return err
	}
	for _, e := range n.entries {
		var one Aggregate
		if err := p.decode(e.key, "a name in "+what, &one.Name); err != nil {
			return err
		}
		if e.value.shape == scalar && (e.value.text == "count" || e.value.text == "row_number" || e.value.text == "group_number") {
			one.Function = e.value.text
		} else if err := p.decode(e.value, diag.Quote(one.Name.Value), &one); err != nil {
			return err
		} else if err := one.findFunction(); err != nil {
			return err
		}
		*a = append(*a, one)
	}
	return nil
}

func (a *Aggregate) findFunction() error {
	v := reflect.ValueOf(a).Elem()
	var names []string
	for _, k := range keysOf(v.Type()) {
		if v.Type().FieldByIndex(k.index).Tag.Get("aggregate") == "" {
			continue
		}
		names = append(names, k.name)
		if of := v.FieldByIndex(k.index).Interface().(Text); of.Value != "" && a.Function != "" {
			return diag.Errorf(of.At, "%s has both %s and %s", diag.Quote(a.Name.Value), a.Function, k.name)
		} else if of.Value != "" {
			a.Function, a.Of = k.name, of
		}
	}
	if a.Function == "" {
		return diag.Errorf(a.Name.At, "%s has no aggregate", diag.Quote(a.Name.Value)).Hint("give it one of %s", strings.Join(names, ", "))
	}
	return nil
}

// IsRunning reports whether the aggregate differs from row to row of a group.
func (a *Aggregate) IsRunning() bool {
	return a.Function == "row_number" || a.Function == "moving_average" || strings.HasPrefix(a.Function, "running_")
}

func (a *Aggregate) check() error {
	for _, option := range []struct {
		given           bool
		name, functions string
	}{
		{a.WithNulls.Set, "with_nulls", "first last count"}, {a.Distinct.Set, "distinct", "count concat"},
		{a.Separator != nil, "separator", "concat"}, {a.Percent.Value != "", "percent", "percentile"},
		{a.Method.Value != "", "method", "percentile"}, {a.Digits.Set, "digits", "average running_average"},
		{a.As.Value != "", "as", "min max"}, {a.IgnoreCase.Set, "ignore_case", "min max"},
		{a.SkipLeadingEmpty.Set, "skip_leading_empty", "concat"}, {a.Window.Set, "window", "moving_average"},
	} {
		if option.given && !strings.Contains(" "+option.functions+" ", " "+a.Function+" ") {
			return diag.Errorf(a.Name.At, "%s doesn't apply to %s", option.name, a.Function)
		}
	}
	if percent, err := strconv.ParseFloat(a.Percent.Value, 64); a.Function == "percentile" && (err != nil || !(percent >= 0 && percent <= 100)) {
		return diag.Errorf(a.Name.At, "percentile needs percent, a number from 0 to 100")
	}
	if a.Function == "moving_average" && (a.Window.Value < 1 || a.Window.Value > 10_000) {
		return diag.Errorf(a.Name.At, "moving_average needs window, a number from 1 to 10000")
	}
	if a.Digits.Set && (a.Digits.Value < 1 || a.Digits.Value > 1000) {
		return diag.Errorf(a.Name.At, "digits takes a number from 1 to 1000")
	}
	order := Comparison{As: a.As, IgnoreCase: a.IgnoreCase}
	return cmp.Or(order.check(a.Name.At, true), a.Method.among("method", "linear", "nearest_rank", "weibull"))
}

func (g *Group) check(at diag.Span) error {
	switch {
	case g.By == nil && g.Fields == nil && g.Keep.Value == "":
		return diag.Errorf(at, "group needs by, fields or both")
	case g.RowIfEmpty.Value && g.Keep.Value != "":
		return diag.Errorf(g.Keep.At, "row_if_empty doesn't go with keep, as there would be no row to keep")
	}
	for i := range g.Fields {
		a := &g.Fields[i]
		if err := a.check(); err != nil {
			return err
		}
		if a.IsRunning() && g.Keep.Value != "all" {
			return diag.Errorf(a.Name.At, "%s differs from row to row, so it needs keep: all", a.Function)
		}
	}
	return cmp.Or(g.Keep.among("keep", "all", "first", "last"), g.By.check(false))
}
