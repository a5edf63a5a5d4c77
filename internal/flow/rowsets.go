package flow

import (
	"github.com/rowsmith/rowsmith/internal/diag"
)

// RowSets holds the kinds of step that sort, group or join rows.
type RowSets struct {
	// Sort the rows. Those with equal keys keep their order.
	Sort *Sort `json:"sort,omitempty" kind:"step"`
	// Keep the first of the rows that have equal keys.
	Unique *Unique `json:"unique,omitempty" kind:"step"`
	// Compute totals and other aggregates over the rows that have equal keys.
	Group *Group `json:"group,omitempty" kind:"step"`
	// Pair each row with the matching rows of another step.
	Join *Join `json:"join,omitempty" kind:"step"`
	// Make a row for each part of a field's text.
	Split *Split `json:"split,omitempty" kind:"step"`
	// Make a row for each of several columns.
	Unpivot *Unpivot `json:"unpivot,omitempty" kind:"step"`
	// Make a column of each part of a field's text.
	SplitColumns *SplitColumns `json:"split_columns,omitempty" kind:"step"`
	// Put a value in the place of null, read by Kettle's rules as each field's own type.
	Fill *Fill `json:"fill,omitempty" kind:"step"`
	// Refuse to run if the rows have any of these fields, in any case, so that a later step can't replace one unawares.
	Absent *Absent `json:"absent,omitempty" kind:"step"`
	// Number the rows.
	Sequence *Sequence `json:"sequence,omitempty" kind:"step"`
}

// RowKey is a column that rows are compared by. Its name alone may stand for it.
type RowKey struct {
	// The column.
	Field Text `json:"field"`
	Comparison
}

// Comparison says how the values of a key compare.
type Comparison struct {
	// Read the values as text, number or date. The default is the column's own type.
	As Text `json:"as,omitempty"`
	// Let upper and lower case be equal.
	IgnoreCase Switch `json:"ignore_case,omitempty"`
	// Let empty text be null.
	EmptyAsNull Switch `json:"empty_as_null,omitempty"`
	// Put the largest first.
	Descending Switch `json:"descending,omitempty"`
	// Where nulls go: first or last. By default null is the smallest value.
	Nulls Text `json:"nulls,omitempty"`
}

// RowKeys is a list of keys. One key may stand for a list of one.
type RowKeys []RowKey

func (k *RowKeys) decode(p *params, n *node, what string) error {
	if n.shape != sequence {
		n = &node{shape: sequence, items: []*node{n}}
	}
	return p.decode(n, what, (*[]RowKey)(k))
}

func (k *RowKey) decode(p *params, n *node, what string) error {
	if n.shape == scalar {
		return p.decode(n, what, &k.Field)
	}
	type keys RowKey
	return p.decode(n, what, (*keys)(k))
}

// Fields returns the keys' columns.
func (k RowKeys) Fields() (fields List) {
	for _, key := range k {
		fields = append(fields, key.Field)
	}
	return fields
}

func (k RowKeys) check(ordered bool) error {
	for _, key := range k {
		if err := key.check(key.Field.At, ordered); err != nil {
			return err
		}
	}
	return nil
}

func (c *Comparison) check(at diag.Span, ordered bool) error {
	switch {
	case !ordered && (c.Descending.Set || c.Nulls.Value != ""):
		return diag.Errorf(at, "descending and nulls don't apply here, as this key is only tested for equality")
	case c.IgnoreCase.Value && c.As.Value != "" && c.As.Value != "text":
		return diag.Errorf(c.As.At, "ignore_case is for text, not for a %s", c.As.Value)
	}
	if err := c.As.among("as", "text", "number", "date"); err != nil {
		return err
	}
	return c.Nulls.among("nulls", "first", "last")
}

// Sort is a step that sorts rows. Its keys alone may stand for it.
type Sort struct {
	// The keys, the most important first.
	By RowKeys `json:"by"`
	// How many megabytes of rows are held in memory before they go to a temporary file. The default is 256.
	MemoryMB Count `json:"memory_mb,omitempty"`
}

func (s *Sort) decode(p *params, n *node, what string) error {
	if n.shape != mapping || n.get("field") != nil {
		return p.decode(n, what, &s.By)
	}
	type keys Sort
	return p.decode(n, what, (*keys)(s))
}

func (s *Sort) check(at diag.Span) error {
	if s.MemoryMB.Set && s.MemoryMB.Value == 0 {
		return diag.Errorf(at, "memory_mb takes 1 or more")
	}
	return s.By.check(true)
}

// Gathering says which rows belong together.
type Gathering struct {
	// The keys.
	By RowKeys `json:"by,omitempty"`
	// Compare each row only with the one before it, as suits sorted rows. Memory then stays flat.
	Neighbours Switch `json:"neighbours,omitempty"`
	// How many megabytes the step may hold before the run fails. The default is 4096.
	LimitMB Count `json:"limit_mb,omitempty"`
}

// Unique is a step that drops duplicates. Without keys it compares all columns.
type Unique struct {
	Gathering
	// A new column for the number of rows that each stands for.
	Count Text `json:"count,omitempty"`
	// What happens to the later rows: drop (the default), or reject, which makes them bad rows.
	Duplicates Text `json:"duplicates,omitempty"`
}

func (u *Unique) check(diag.Span) error {
	if err := u.Duplicates.among("duplicates", "drop", "reject"); err != nil {
		return err
	}
	return u.By.check(false)
}
