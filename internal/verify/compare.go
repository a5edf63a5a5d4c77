package verify

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostShown is how many differences of each sort a comparison keeps.
const mostShown = 10

// Comparison is how the rows that came out differ from the wanted ones.
type Comparison struct {
	// Got and Wanted count the rows of each side, and Differing the pairs in which some cell differs.
	Got, Wanted, Differing int64
	// MissingColumns were wanted and didn't come out. ExtraColumns came out and weren't wanted.
	MissingColumns, ExtraColumns []string
	// Columns counts the cells that differ, for each column that has any.
	Columns []ColumnCount
	// Cells holds the first of those, and the first of each column.
	Cells []CellDifference
	// Missing and Extra are rows that have no partner. The others are rows whose key an earlier one has.
	Missing, Extra, RepeatedWanted, RepeatedGot Rows
	Keyed                                       bool
}

// ColumnCount is how many cells of a column differ.
type ColumnCount struct {
	Name  string
	Cells int64
}

// CellDifference is a cell that isn't the wanted one. Its texts are fit to be shown.
type CellDifference struct{ Row, Column, Want, Got string }

// Rows counts some rows, and describes the first of them.
type Rows struct {
	Count int64
	First []string
}

func (r *Rows) add(describe func() string) {
	if r.Count++; len(r.First) < mostShown {
		r.First = append(r.First, describe())
	}
}

// Equal reports whether there is no difference.
func (c *Comparison) Equal() bool {
	return len(c.MissingColumns)+len(c.ExtraColumns) == 0 && c.Differing+c.Missing.Count+c.Extra.Count+c.RepeatedWanted.Count+c.RepeatedGot.Count == 0
}

// comparer makes a comparison as the rows come.
type comparer struct {
	Comparison
	schema  record.Schema
	wanted  *wanted
	columns []*column
	// pairing is nil if rows pair up in order.
	pairing *pairing
	row     []value.Value
}

func newComparer(ctx context.Context, trial *plan.Trial, test *flow.TestCase) (_ *comparer, err error) {
	c := &comparer{schema: trial.Schema(), row: make([]value.Value, len(trial.Schema()))}
	if c.wanted, err = openWanted(ctx, trial, test.Want); err != nil {
		return nil, err
	}
	for _, name := range test.Ignore {
		if known := append(c.schema.Names(), c.wanted.schema.Names()...); !slices.Contains(known, name.Value) {
			return nil, diag.Errorf(name.At, "neither side has a column %s%s", diag.Quote(name.Value), diag.DidYouMean(name.Value, known))
		}
	}
	c.matchColumns(test)
	if err := c.tolerate(test.Tolerance); err != nil {
		return nil, err
	}
	return c, c.pairBy(test)
}

func (c *comparer) matchColumns(test *flow.TestCase) {
	wanted, ignored, file := c.wanted.schema, test.Ignore.Values(), test.Want.Read
	if file != nil && file.Header.Off() && file.Widths == nil && file.Master.Value == "" {
		wanted = slices.Clone(wanted)
		for i := range min(len(wanted), len(c.schema)) {
			wanted[i].Name = c.schema[i].Name
		}
		c.wanted.schema = wanted
	}
	matched := make([]bool, len(wanted))
	for gotAt, wantAt := range plan.Places(c.schema, wanted) {
		switch field := &c.schema[gotAt]; {
		case slices.Contains(ignored, field.Name):
		case wantAt < 0:
			c.ExtraColumns = append(c.ExtraColumns, field.Name)
		default:
			matched[wantAt] = true
			c.columns = append(c.columns, &column{
				gotAt: gotAt, wantAt: wantAt, got: field, want: &wanted[wantAt], inline: file == nil, ownNull: file != nil && file.Null.Value != "",
			})
		}
	}
	for at, field := range wanted {
		if !matched[at] && !slices.Contains(ignored, field.Name) {
			c.MissingColumns = append(c.MissingColumns, field.Name)
		}
	}
}

// find returns the compared column of that name, or nil if only the rows that came out have it.
func (c *comparer) find(name flow.Text) (*column, error) {
	if i := slices.IndexFunc(c.columns, func(col *column) bool { return col.got.Name == name.Value }); i >= 0 {
		return c.columns[i], nil
	}
	if !slices.Contains(c.schema.Names(), name.Value) && !slices.Contains(c.MissingColumns, name.Value) {
		return nil, diag.At(name.At, c.schema.Unknown(name.Value))
	}
	return nil, nil
}

func (c *comparer) tolerate(given flow.Tolerance) error {
	for _, pair := range given {
		text, relative := strings.CutSuffix(pair.Value.Value, "%")
		amount, ok := value.ParseNumber(text)
		if !ok || amount.Sign() < 0 {
			return diag.Errorf(pair.Value.At, "tolerance takes a number such as 0.005 or 0.1%%, not %s", diag.Quote(pair.Value.Value))
		}
		if relative {
			amount = amount.MovePoint(-2)
		}
		t := &tolerance{amount, relative, pair.Key.At.Source != nil}
		if !t.named {
			for _, col := range c.columns {
				col.tolerance = t
			}
		} else if col, err := c.find(pair.Key); err != nil {
			return err
		} else if col != nil {
			col.tolerance = t
		}
	}
	return nil
}

func (c *comparer) pairBy(test *flow.TestCase) error {
	var key []*column
	for _, name := range test.Key {
		col, err := c.find(name)
		switch {
		case err != nil:
			return err
		case slices.Contains(test.Ignore.Values(), name.Value):
			return diag.Errorf(name.At, "%s can't be both a key and ignored", diag.Quote(name.Value))
		case col != nil:
			key = append(key, col)
		}
	}
	// A key that one side lacks has already been found to be a difference.
	if c.Keyed = len(key) > 0 && len(key) == len(test.Key); c.Keyed {
		c.pairing = newPairing(c, key)
	}
	return nil
}

func (c *comparer) take(b *record.Batch) error {
	for row := range b.Len {
		for at := range c.row {
			c.row[at] = b.Value(row, at)
		}
		c.Got++
		want, more := c.wanted.pull()
		if more {
			c.Wanted++
		}
		switch {
		case c.pairing != nil:
			c.pairing.add(c.row, want)
		case more:
			c.compare(c.row, want, c.Got)
		default:
			c.Extra.add(func() string { return describeRow(c.Got, c.row, c.schema) })
		}
	}
	return c.wanted.err
}

func (c *comparer) finish() error {
	for want, more := c.wanted.pull(); more; want, more = c.wanted.pull() {
		if c.Wanted++; c.pairing != nil {
			c.pairing.add(nil, want)
		} else {
			c.Missing.add(func() string { return describeRow(c.Wanted, want, c.wanted.schema) })
		}
	}
	if c.pairing != nil {
		c.pairing.finish()
	}
	for _, col := range c.columns {
		if col.differences > 0 {
			c.Columns = append(c.Columns, ColumnCount{col.got.Name, col.differences})
		}
	}
	// No rows, as [] or an empty file says it, can't name their columns.
	if len(c.wanted.schema) == 0 && c.Wanted == 0 {
		c.ExtraColumns = nil
	}
	return c.wanted.err
}

func (c *comparer) compare(got, want []value.Value, number int64) {
	differs := false
	for _, col := range c.columns {
		if col.equal(got[col.gotAt], want[col.wantAt]) {
			continue
		}
		differs = true
		if col.differences++; len(c.Cells) < mostShown || col.differences == 1 && len(c.Cells) < 5*mostShown {
			d := describeCell(col, got[col.gotAt], want[col.wantAt])
			if d.Row = counted(number); c.pairing != nil {
				d.Row = c.pairing.describe(got, gotSide)
			}
			c.Cells = append(c.Cells, d)
		}
	}
	if differs {
		c.Differing++
	}
}
