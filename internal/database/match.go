package database

// This file matches the fields of a target's rows with the columns of its table.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// mappings returns what is written. A key column that Columns leaves out is filled by the field of its name.
func (t *Target) mappings() []Mapping {
	mappings := slices.Clone(t.Columns)
	if t.Columns == nil && t.Mode != dbms.Delete {
		for i, field := range t.schema {
			mappings = append(mappings, Mapping{field.Name, i})
		}
	}
	for _, key := range t.Key {
		if field, _ := t.schema.Find(key); field >= 0 && find(mappings, Mapping.name, key) < 0 {
			mappings = append(mappings, Mapping{key, field})
		}
	}
	return mappings
}

func (m Mapping) name() string { return m.Column }

func asSchema[T any](items []T, nameOf func(T) string) record.Schema {
	schema := make(record.Schema, len(items))
	for i, item := range items {
		schema[i].Name = nameOf(item)
	}
	return schema
}

// find matches a name as a script does a field's, and returns -1 if no item has it, or several do.
func find[T any](items []T, nameOf func(T) string, name string) int {
	i, _ := asSchema(items, nameOf).Find(name)
	return i
}

// newColumns returns the columns and the key of the table that is to be created.
func (t *Target) newColumns(settled record.Schema) (columns []dbms.NewColumn, key []string, _ error) {
	if t.MustExist || t.Mode == dbms.Update || t.Mode == dbms.Delete {
		return nil, nil, diag.At(t.At, noTable(t.Table))
	}
	mappings, seen := t.mappings(), map[string]bool{}
	if len(mappings) == 0 {
		return nil, nil, t.cannot("create", errors.New("the rows have no fields"))
	}
	for _, m := range mappings {
		if folded := strings.ToLower(m.Column); m.Column == "" || strings.Contains(m.Column, "\x00") {
			return nil, nil, t.cannot("create", fmt.Errorf("field %d has no name that a column can have; rename it", m.Field+1))
		} else if seen[folded] {
			return nil, nil, t.cannot("create", fmt.Errorf("two fields are called %s; rename one of them", diag.Quote(m.Column)))
		} else {
			seen[folded] = true
		}
		shape, _ := settled[m.Field].Settled()
		_, given := t.schema[m.Field].Settled()
		shortest := t.scales != nil && t.scales[m.Field].areShortest()
		columns = append(columns, dbms.NewColumn{Name: m.Column, Shape: shape, Surveyed: !given, Shortest: shortest})
	}
	for _, name := range t.Key {
		i := find(mappings, Mapping.name, name)
		if i < 0 {
			return nil, nil, t.noKey(name)
		}
		key = append(key, mappings[i].Column)
	}
	return columns, key, nil
}

func (t *Target) noKey(name string) error {
	return diag.At(t.At, fmt.Errorf("nothing fills the key column %s: %w", diag.Quote(name), t.schema.Unknown(name)))
}

// match settles what the load does with each column of the table.
func (t *Target) match(table *dbms.Table) error {
	t.load = &dbms.Load{Table: table, Mode: cmp.Or(t.Mode, dbms.Append), MatchNulls: t.MatchNulls, MustMatch: t.MustMatch, Rejects: t.Rejects}
	t.fields, t.conformers = nil, nil
	names := asSchema(table.Columns, func(c dbms.Column) string { return c.Name })
	columnCalled := func(name string) (*dbms.Column, error) {
		i, err := names.Find(name)
		if i >= 0 {
			return &table.Columns[i], nil
		} else if err == nil {
			err = fmt.Errorf("table %s has no column %s%s", diag.Quote(t.Table), diag.Quote(name), diag.DidYouMean(name, names.Names()))
		}
		return nil, diag.At(t.At, err)
	}
	const leaveOut = "drop the field in a step above, or list what to write under columns"
	for _, m := range t.mappings() {
		column, err := columnCalled(m.Column)
		switch {
		case err != nil && t.Columns == nil:
			return diag.WithHint(err, leaveOut)
		case err != nil:
			return err
		case slices.Contains(t.load.Columns, column):
			return t.cannot("load", fmt.Errorf("two fields would fill the column %s", diag.Quote(column.Name)))
		case column.Generated && (t.Mode == dbms.Upsert || find(t.Key, strings.Clone, column.Name) < 0):
			return diag.WithHint(t.cannot("load", fmt.Errorf("the database generates the column %s", diag.Quote(column.Name))), leaveOut)
		}
		t.load.Columns, t.fields = append(t.load.Columns, column), append(t.fields, m.Field)
		t.conformers = append(t.conformers, dbms.Conformer{Field: &t.schema[m.Field], Column: column, Zone: t.Zone, Round: t.Round})
	}
	var unchanged []string
	for i, name := range slices.Concat(t.Key, t.InsertOnly) {
		column, err := columnCalled(name)
		if err != nil {
			return err
		}
		if unchanged = append(unchanged, column.Name); i < len(t.Key) && !slices.Contains(t.load.Columns, column) {
			return t.noKey(name)
		}
	}
	t.load.Keys = unchanged[:len(t.Key)]
	if t.Mode == dbms.Upsert || t.Mode == dbms.Update {
		t.load.Changed = slices.DeleteFunc(t.load.Names(), func(name string) bool { return slices.Contains(unchanged, name) })
	}
	return t.checkComplete(table)
}

func (t *Target) checkComplete(table *dbms.Table) error {
	if t.Mode == dbms.Update && len(t.load.Changed) == 0 {
		return t.cannot("update", errors.New("the rows have no field besides the key"))
	}
	if t.Mode.IsKeyed() || len(t.schema) == 0 {
		return nil
	}
	for i := range table.Columns {
		if column := &table.Columns[i]; column.Required && !slices.Contains(t.load.Columns, column) {
			return t.cannot("load", fmt.Errorf("no field fills the column %s, which can't be null and has no default", diag.Quote(column.Name)))
		}
	}
	return nil
}
