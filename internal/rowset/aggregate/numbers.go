package aggregate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// total is a sum or an average. It is exact until it meets a double.
type total struct {
	sum   value.Value
	count int64
}

func (a *Aggregate) averages() bool { return strings.HasSuffix(a.spec.Function, "average") }

func (a *Aggregate) typeOfTotal() record.Type {
	switch t := a.of.Field.Type; {
	case t == record.Integer && a.averages():
		return record.Decimal
	case t == record.Integer || t == record.Number || t == record.Decimal || t == record.Any:
		return t
	}
	return record.Exact
}

func (t *total) reset() int { *t = total{}; return 0 }

func (t *total) add(_ *Aggregate, v value.Value, _, _ int) error {
	switch {
	case t.count == 0:
		t.sum = v
	case v.Kind() == value.Long && t.sum.Kind() == value.Long && (t.sum.Long()+v.Long() < t.sum.Long()) == (v.Long() < 0):
		t.sum = value.OfLong(t.sum.Long() + v.Long())
	case v.Kind() == value.Double && t.sum.Kind() == value.Double:
		t.sum = value.OfDouble(t.sum.Double() + v.Double())
	case v.Kind().IsFloat() || t.sum.Kind().IsFloat():
		t.sum = value.OfDouble(t.sum.AsDouble() + v.AsDouble())
	default:
		// The kinds are in the order in which they widen. A sum of integers may pass 64 bits on its way.
		t.sum = value.OfDecimalKind(max(t.sum.Kind(), v.Kind(), value.BigInt), t.sum.Decimal().Add(v.Decimal()))
	}
	t.count++
	return nil
}

func (t *total) result(a *Aggregate, _ int, _ *value.Arena) (_ value.Value, err error) {
	kind := t.sum.Kind()
	switch {
	case t.count == 0 || !a.averages() && kind != value.BigInt:
		return t.sum, nil
	case kind.IsFloat():
		return value.OfDouble(t.sum.Double() / float64(t.count)), nil
	case !a.averages():
		sum, fits := t.sum.Decimal().Int64()
		if !fits {
			err = fmt.Errorf("the sum of field %s is %s, which is more than 64 bits hold", diag.Quote(a.of.Field.Name), t.sum.Decimal())
			err = diag.WithHint(err, "declare the field as a decimal")
		}
		return value.OfLong(sum), err
	case kind != value.Exact:
		kind = value.Decimal
	}
	sum, count := t.sum.Decimal(), decimal.New(t.count, 0)
	if digits := a.spec.Digits; digits.Set {
		sum, err = sum.DivPrecision(count, int(digits.Value), decimal.HalfEven)
	} else {
		sum, err = sum.DivOrRound(count, 30, max(sum.Scale(), 10))
	}
	return value.OfDecimalKind(kind, sum), err
}

// spread is a standard deviation, by Welford's method.
type spread struct{ count, mean, squares float64 }

func (s *spread) reset() int { *s = spread{}; return 0 }

func (s *spread) add(_ *Aggregate, v value.Value, _, _ int) error {
	x := v.AsDouble()
	delta := x - s.mean
	s.count++
	s.mean += delta / s.count
	s.squares += float64(delta * (x - s.mean)) // the conversion keeps the two from being fused on some processors
	return nil
}

func (s *spread) result(a *Aggregate, _ int, _ *value.Arena) (value.Value, error) {
	count := s.count
	if a.spec.Function == "stddev_sample" {
		count--
	}
	if count < 1 {
		return value.Nil, nil
	}
	return value.OfDouble(math.Sqrt(s.squares / count)), nil
}

// ranked is a percentile.
type ranked []float64

func (r *ranked) reset() int {
	freed := 8 * len(*r)
	*r = (*r)[:0]
	return freed
}

func (r *ranked) add(a *Aggregate, v value.Value, _, _ int) error {
	*r, a.held = append(*r, v.AsDouble()), a.held+8
	return nil
}

func (r *ranked) result(a *Aggregate, _ int, _ *value.Arena) (value.Value, error) {
	numbers, count, share := *r, float64(len(*r)), a.percent/100
	if count == 0 {
		return value.Nil, nil
	}
	slices.Sort(numbers)
	rank := 1 + float64(share*(count-1))
	switch a.spec.Method.Value {
	case "nearest_rank":
		rank = math.Ceil(share * count)
	case "weibull":
		rank = float64(share * (count + 1))
	}
	below, part := math.Modf(min(max(rank, 1), count))
	result := numbers[int(below)-1]
	if part > 0 {
		result += float64(part * (numbers[int(below)] - result))
	}
	return value.OfDouble(result), nil
}

// window is a moving average. It is summed afresh for each row, as taking a value away again would leave its rounding.
type window struct{ ranked }

func (w *window) add(a *Aggregate, v value.Value, _, _ int) error {
	if int64(len(w.ranked)) == a.spec.Window.Value {
		w.ranked, a.held = slices.Delete(w.ranked, 0, 1), a.held-8
	}
	return w.ranked.add(a, v, 0, 0)
}

func (w *window) result(a *Aggregate, _ int, _ *value.Arena) (value.Value, error) {
	if !a.counts || int64(len(w.ranked)) < a.spec.Window.Value {
		return value.Nil, nil
	}
	sum := 0.0
	for _, x := range w.ranked {
		sum += x
	}
	return value.OfDouble(sum / float64(len(w.ranked))), nil
}
