package parquet

// This file writes a schema.

import (
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// layOut returns the schema of a file with those columns, and the tree that it is read as.
func layOut(members []record.Member) ([]format.SchemaElement, tree, error) {
	elements := []format.SchemaElement{{Name: "schema", NumChildren: thrift.New(int32(len(members)))}}
	for _, m := range members {
		if m.Contains(func(s *record.Shape) bool { return s.Type == record.Record && s.Item == nil && len(s.Members) == 0 }) {
			return nil, tree{}, fmt.Errorf("field %s has a record with no members, which Parquet can't hold", diag.Quote(m.Name))
		}
		elements = appendElements(elements, m.Name, &m.Shape)
	}
	t, err := readSchema(elements)
	for i := range t.columns {
		t.columns[i].refine(&members[i].Shape)
	}
	return elements, t, err
}

func appendElements(elements []format.SchemaElement, name string, s *record.Shape) []format.SchemaElement {
	e := format.SchemaElement{Name: name, RepetitionType: thrift.New(format.Optional)}
	if s.Stored.Required {
		e.RepetitionType.Set(format.Required)
	}
	parts, repeated := s.Members, ""
	switch {
	case s.Stored.Form == record.KeyValues:
		parts, repeated = s.Item.Members, "key_value"
		annotate(&e, &format.MapType{})
	case s.Item != nil:
		parts, repeated = []record.Member{{Name: "element", Shape: *s.Item}}, "list"
		annotate(&e, &format.ListType{})
	case s.Type != record.Record:
		describeLeaf(&e, s)
		return append(elements, e)
	}
	if repeated != "" {
		e.NumChildren.Set(1)
		elements, e = append(elements, e), format.SchemaElement{Name: repeated, RepetitionType: thrift.New(format.Repeated)}
	}
	e.NumChildren.Set(int32(len(parts)))
	elements = append(elements, e)
	for i := range parts {
		elements = appendElements(elements, parts[i].Name, &parts[i].Shape)
	}
	return elements
}

// storedAs reports whether the pages of one column would mean the same as those of another.
func (n *node) storedAs(o *node) bool {
	return n.Equal(&o.Shape) && n.physical == o.physical && n.Width == o.Width && n.defined == o.defined && n.repeats == o.repeats &&
		slices.EqualFunc(n.children, o.children, (*node).storedAs)
}
