package focus

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/syntax"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func isTextItem(item syntax.Item) bool { return item.Quoted || !syntax.IsNumber(item.Text) }

// constants returns the items of a DECODE, all as text or all as numbers.
func constants(items []syntax.Item, asText bool) (operands []operand.Operand) {
	for _, item := range items {
		if asText || !syntax.IsNumber(item.Text) {
			operands = append(operands, operand.Text(item.Text, item.At))
		} else {
			operands = append(operands, operand.Number(item.Text, item.At))
		}
	}
	return operands
}

// decode finds the place of the code, and chooses among the results by it.
func (s *scope) decode(x *syntax.Decode, hint usage.Format) operand.Operand {
	subject := s.operand(x.X)
	if subject.Kind == operand.Open && slices.ContainsFunc(x.Codes, isTextItem) {
		subject = s.AsText(subject)
	}
	items := x.Results
	if x.Else != nil {
		items = append(slices.Clip(items), *x.Else)
	}
	results := constants(items, hint.Kind == usage.Text || !hint.IsNumber() && slices.ContainsFunc(items, isTextItem))
	if x.Else == nil {
		results = append(results, operand.Of(usage.Format{Kind: operand.Nothing}, operand.Null(), x.At))
	}
	s.Unify(results, hint)
	first, index := operand.Hold(s.findCode(subject, x))
	result := results[0]
	result.X, result.At, result.Presence = operand.After(first, pick(index, results, 0)), x.At, s.Combine(subject)
	return result
}

// findCode returns the place of the first code that the subject equals, or the number of codes.
func (s *scope) findCode(subject operand.Operand, x *syntax.Decode) tree.Expr {
	none := int64(len(x.Codes))
	if subject.Kind == usage.Text {
		places := map[string]int64{}
		for i, code := range slices.Backward(x.Codes) {
			places[chars.TrimEnd(code.Text)] = int64(i)
		}
		return s.Apply(x.At, rt.Fn1(func(_ *rt.Env, code string) int64 {
			if i, ok := places[chars.TrimEnd(code)]; ok {
				return i
			}
			return none
		}), subject.X)
	}
	if subject.Kind == operand.Open {
		subject = s.AsNumber(subject)
	}
	codes := constants(x.Codes, false)
	isExact := (subject.Kind == usage.Integer || subject.Kind == usage.Decimal) && !subject.IsLegacyDate()
	if isExact && !slices.ContainsFunc(codes, func(code operand.Operand) bool { return code.Kind != usage.Integer }) {
		return s.findWhole(subject, codes)
	}
	first, again := operand.Hold(subject.X)
	subject.X = again
	place := operand.Long(none)
	for i, code := range slices.Backward(codes) {
		place = operand.Choose(s.Compare(tree.Equal, subject, code, code.At), operand.Long(int64(i)), place)
	}
	return operand.After(first, place)
}

// findWhole is findCode for an exact number among whole ones.
func (s *scope) findWhole(subject operand.Operand, codes []operand.Operand) tree.Expr {
	places := map[int64]int64{}
	for i, code := range slices.Backward(codes) {
		places[code.X.(*tree.Const).Value.Long()] = int64(i)
	}
	return s.Apply(subject.At, rt.Fn1(func(_ *rt.Env, d decimal.Decimal) int64 {
		n, whole := d.Int64()
		if i, ok := places[n]; ok && whole {
			return i
		}
		return int64(len(codes))
	}), s.Decimal(subject))
}

// pick chooses a result by halving. The first of the results has the place from.
func pick(index tree.Expr, results []operand.Operand, from int) tree.Expr {
	half := len(results) / 2
	if half == 0 {
		return results[0].X
	}
	isLow := &tree.Compare{Is: tree.Less, X: index, Y: operand.Long(int64(from + half))}
	return operand.Choose(isLow, pick(index, results[:half], from), pick(index, results[half:], from+half))
}
