package rowset

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/transform"
	"github.com/rowsmith/rowsmith/internal/value"
)

// join is what the two ways of joining share.
type join struct {
	schema, left, right record.Schema
	leftKeys, rightKeys key.Columns
	// keepsLeft and keepsRight say that a row of that side comes out even if it matches nothing.
	keepsLeft, keepsRight, matchNulls bool
	limit                             memoryLimit

	// added holds the right columns that follow the left ones. A right row that matches nothing gives its keys to the
	// left columns, if they aren't among those: shared has each such pair. A right row is kept with just these columns.
	added  []int
	shared []sharedKey
}

type sharedKey struct{ left, right int }

func newJoin(spec *flow.Join, left, right record.Schema) (j join, err error) {
	kind := spec.Type.Value
	j = join{
		schema: slices.Clone(left), left: left, right: right, limit: limitOf(spec.LimitMB), matchNulls: spec.MatchNulls.Value,
		keepsLeft: kind == "left" || kind == "full", keepsRight: kind == "right" || kind == "full",
	}
	for _, k := range spec.Key {
		if err := j.addKey(k, key.Use(spec.Sorted.Value)); err != nil {
			return j, err
		}
	}
	if err := j.addFields(spec); err != nil {
		return j, err
	}
	for i, k := range j.leftKeys {
		pair := sharedKey{k.At, j.rightKeys[i].At}
		if j.keepsRight && !slices.Contains(j.added, pair.right) && !slices.ContainsFunc(j.shared, func(s sharedKey) bool { return s.left == pair.left }) {
			j.shared, j.schema[k.At] = append(j.shared, pair), engine.Unite(left[pair.left], right[pair.right])
			if j.schema[k.At].Type == record.Any && left[k.At].Type != record.Undeclared && left[k.At].Type != record.Any {
				// A declared type stays, as the left cells are left as they are.
				j.schema[k.At].Type = left[k.At].Type
			}
		}
	}
	for c := range j.schema {
		if c < len(left) && j.keepsRight || c >= len(left) && j.keepsLeft {
			j.schema[c].Spelled = false
		}
	}
	return j, nil
}

func (j *join) addKey(k flow.JoinKey, use key.Use) error {
	l, leftErr := key.Find(j.left, k.Left)
	r, rightErr := key.Find(j.right, k.Right)
	if leftErr != nil {
		return leftErr
	} else if rightErr != nil {
		return diag.WithHint(rightErr, "this is the key's column in the step that with names")
	}
	ours, theirs := key.At(j.left, l, k.Comparison, use), key.At(j.right, r, k.Comparison, use)
	if err := key.Pair(ours, theirs); err != nil {
		return diag.At(k.Left.At, err)
	}
	j.leftKeys, j.rightKeys = append(j.leftKeys, ours), append(j.rightKeys, theirs)
	return nil
}

func (j *join) addFields(spec *flow.Join) (err error) {
	add := func(column int, name flow.Text) error {
		if j.schema, err = addField(j.schema, name, j.right[column]); err != nil {
			return diag.Errorf(name.At, "both inputs have a field %s", diag.Quote(name.Value)).
				Hint("list the right fields that you want, with a new name for this one, as in fields: [{%s: Other}]", j.right[column].Name)
		}
		j.added = append(j.added, column)
		return nil
	}
	for _, pair := range spec.Fields {
		column, err := key.Find(j.right, pair.Key)
		if err == nil && pair.Key == pair.Value {
			pair.Value.Value = j.right[column].Name
		}
		if err == nil {
			err = add(column, pair.Value)
		}
		if err != nil {
			return err
		}
	}
	for column := 0; spec.Fields == nil && column < len(j.right); column++ {
		name := j.right[column].Name
		isSharedKey := false
		for i, k := range j.rightKeys {
			isSharedKey = isSharedKey || k.At == column && (j.leftKeys[i].Field.Name == name || spec.Key[i].Left.Value == spec.Key[i].Right.Value)
		}
		for n := 1; spec.NumberClashes.Value && slices.ContainsFunc(j.schema, func(f record.Field) bool { return strings.EqualFold(f.Name, name) }); n++ {
			name = j.right[column].Name + "_" + strconv.Itoa(n)
		}
		if !isSharedKey || spec.NumberClashes.Value {
			if err := add(column, flow.Text{Value: name, At: spec.With.At}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *join) Schema() record.Schema { return j.schema }

// rightColumns returns what is kept of a right row.
func (j *join) rightColumns() []int {
	columns := slices.Clone(j.added)
	for _, pair := range j.shared {
		columns = append(columns, pair.right)
	}
	return columns
}

// fillRightOnly fills the latest row from a right row that matched nothing.
func (j *join) fillRightOnly(w *builder, d *engine.Decoder) error {
	w.fillNull(0, len(j.left))
	w.fill(d, len(j.left), len(j.schema))
	for _, pair := range j.shared {
		from, to := &j.right[pair.right], &j.schema[pair.left]
		v, err := moved(d.Value(pair.left), from, to)
		if shape := (record.Shape{Type: to.Type}); err == nil && from.Type != to.Type && to.Type != record.Any && !v.IsNull() {
			if shape.Zoned = v.Kind() == value.Moment; to.Type == record.Exact {
				shape.Type = record.Decimal
			}
			// A double is compared with exact numbers by the digits that it is written with.
			if digits, finite := transform.ExactOf(v); finite && v.Kind().IsFloat() && (shape.Type == record.Decimal || shape.Type == record.Integer) {
				v = value.OfDecimal(digits)
			}
			v, err = from.Conform(v, &shape, &w.batch.Arena)
		}
		if err != nil {
			return diag.WithHint(err, "a right row that matches nothing gives its key to field %s; to keep the two apart, name the right one in fields", diag.Quote(to.Name))
		}
		w.set(pair.left, v)
	}
	return nil
}
