package column

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// IsNested reports whether a shape has parts.
func IsNested(s *record.Shape) bool { return s.Type == record.List || s.Type == record.Record }

// MapOf returns the shape of a map. Its values are records, unless the keys are nested and so can't be names.
func MapOf(key, held record.Shape) record.Shape {
	key.Stored.Required = true
	entry := record.Shape{
		Type: record.Record, Stored: record.Storage{Required: true},
		Members: []record.Member{{Name: "key", Shape: key}, {Name: "value", Shape: held}},
	}
	s := record.Shape{Type: record.Record, Item: &entry, Stored: record.Storage{Form: record.KeyValues}}
	if IsNested(&key) {
		s.Type = record.List
	}
	return s
}

// Collect returns the list of some items, or the map of some entries. It keeps items.
func Collect(s *record.Shape, items []value.Value) (value.Value, error) {
	if s.Type == record.List {
		return value.OfList(items), nil
	}
	members := make([]value.Member, len(items))
	for i, entry := range items {
		if entry.IsNull() || entry.Members()[0].Value.IsNull() {
			return value.Nil, errors.New("a map has a null key")
		}
		key := entry.Members()[0].Value
		if members[i].Value = entry.Members()[1].Value; key.Kind() == value.String {
			members[i].Name = key.Str()
		} else {
			name, _ := value.AppendText(nil, key) // only a nested value can fail
			members[i].Name = value.Borrow(name)
		}
	}
	return value.OfRecord(members), nil
}

// Items reverses Collect.
func Items(x value.Value, field *record.Field, s *record.Shape) ([]value.Value, error) {
	if s.Type == record.List {
		if size := s.Stored.Size; size != 0 && len(x.Items()) != size {
			return nil, Misfit(field, x, fmt.Errorf("doesn't have the column's %d items", size))
		}
		return x.Items(), nil
	}
	entries := make([]value.Value, len(x.Members()))
	for i, m := range x.Members() {
		key, fits := s.Item.Members[0].Type.Parse(m.Name)
		if !fits && m.Name != "" {
			return nil, Misfit(field, x, errors.New("has a key of another type than the column's"))
		} else if m.Name == "" && s.Item.Members[0].Type == record.Bytes {
			key = value.OfBytes("")
		}
		entries[i] = value.OfRecord([]value.Member{{Name: "key", Value: key}, {Name: "value", Value: m.Value}})
	}
	return entries, nil
}

// AppendMembers appends a record's value for each member of its shape, which is null for one that it lacks.
func AppendMembers(dst []value.Value, x value.Value, field *record.Field, s *record.Shape) ([]value.Value, error) {
	members, at := x.Members(), 0
	for ; at < len(members) && at < len(s.Members) && members[at].Name == s.Members[at].Name; at++ {
		dst = append(dst, members[at].Value)
	}
	for range s.Members[at:] {
		dst = append(dst, value.Absent)
	}
	own := dst[len(dst)-len(s.Members):]
	for _, m := range members[at:] {
		if at++; at >= len(own) || s.Members[at].Name != m.Name {
			at = slices.IndexFunc(s.Members, func(have record.Member) bool { return have.Name == m.Name })
		}
		if at < 0 || own[at] != value.Absent {
			return dst, Misfit(field, x, fmt.Errorf("has a member %q twice, or that the column has no place for", m.Name))
		}
		own[at] = m.Value
	}
	return dst, nil
}
