package parquet

// This file reads a schema.

import (
	"encoding/base64"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// node is a column, or a part of one: a list or a map, with one child, a record, or a leaf.
type node struct {
	column.Scalar
	name     string
	children []*node
	// defined is the definition level from which it isn't null, and repeats the repetition level of its items, or for
	// anything but a list or a map, of itself.
	defined, repeats byte
	// first and past are the positions of its leaves among those of the file.
	first, past int

	// physical and path are a leaf's.
	physical format.Type
	path     []string
}

// tree is the columns of a file.
type tree struct {
	columns, leaves []*node
}

func membersOf(nodes []*node) []record.Member {
	members := make([]record.Member, len(nodes))
	for i, n := range nodes {
		members[i] = record.Member{Name: n.name, Shape: n.Shape}
	}
	return members
}

// schemaReader takes the elements of a schema, which are listed depth first.
type schemaReader struct {
	tree
	elements []format.SchemaElement
	path     []string
}

var errSchema = errors.New("its schema makes no sense")

func readSchema(elements []format.SchemaElement) (tree, error) {
	if len(elements) == 0 {
		return tree{}, errSchema
	}
	r := &schemaReader{elements: elements[1:]}
	columns, err := r.fields(&elements[0], 0, 0)
	if r.columns = columns; err == nil && len(r.elements) > 0 {
		err = errSchema
	}
	return r.tree, err
}

func (r *schemaReader) fields(group *format.SchemaElement, defined, repeats byte) (fields []*node, _ error) {
	for range group.NumChildren.V {
		n, err := r.field(defined, repeats)
		if err != nil {
			return nil, err
		}
		fields = append(fields, n)
	}
	return fields, nil
}

// enter takes the next element, whose name stays on the path until leave.
func (r *schemaReader) enter() (*format.SchemaElement, error) {
	if len(r.elements) == 0 || !utf8.ValidString(r.elements[0].Name) {
		return nil, errSchema
	}
	if len(r.path) > 2*column.MostDepth || len(r.leaves) >= column.MostColumns {
		return nil, column.Refusef("it has more than %d columns, or they nest more than %d deep", column.MostColumns, column.MostDepth)
	}
	e := &r.elements[0]
	r.elements, r.path = r.elements[1:], append(r.path, e.Name)
	return e, nil
}

func (r *schemaReader) leave() { r.path = r.path[:len(r.path)-1] }

func (r *schemaReader) field(defined, repeats byte) (*node, error) {
	e, err := r.enter()
	if err != nil {
		return nil, err
	}
	defer r.leave()
	var n *node
	switch e.RepetitionType.V {
	case format.Required:
		return r.content(e, defined, repeats, true)
	case format.Optional:
		return r.content(e, defined+1, repeats, false)
	case format.Repeated:
		if n, err = r.content(e, defined+1, repeats+1, true); err == nil {
			n = around(n, record.Shape{Type: record.List, Item: &n.Shape}, defined, repeats)
			n.name, n.Stored.Required = e.Name, true
		}
		return n, err
	}
	return nil, errSchema
}

// around returns a list or a map of items.
func around(item *node, shape record.Shape, defined, repeats byte) *node {
	return &node{Scalar: column.Scalar{Shape: shape}, children: []*node{item}, defined: defined, repeats: repeats + 1, first: item.first, past: item.past}
}

// content reads what an element holds, whatever its repetition.
func (r *schemaReader) content(e *format.SchemaElement, defined, repeats byte, required bool) (n *node, err error) {
	n = &node{defined: defined, repeats: repeats, first: len(r.leaves)}
	switch logical := logicalType(e).(type) {
	case *format.ListType:
		n, err = r.list(e, defined, repeats)
	case *format.MapType:
		n, err = r.entries(e, defined, repeats)
	case *format.VariantType:
		err = column.RefuseType(r.path[0], "variant")
	default:
		if e.NumChildren.V > 0 {
			n.children, err = r.fields(e, defined, repeats)
			n.Shape = record.Shape{Type: record.Record, Members: membersOf(n.children)}
		} else {
			n.physical, n.path, r.leaves = e.Type.V, slices.Clone(r.path), append(r.leaves, n)
			n.Scalar, err = scalarOf(r.path[0], e, logical)
		}
	}
	if err != nil {
		return nil, err
	}
	n.name, n.past, n.Stored.Required = e.Name, len(r.leaves), required
	return n, nil
}

// repeated enters the one child of a list or a map.
func (r *schemaReader) repeated(group *format.SchemaElement) (*format.SchemaElement, error) {
	e, err := r.enter()
	if err == nil && (group.NumChildren.V != 1 || e.RepetitionType.V != format.Repeated) {
		err = errSchema
	}
	return e, err
}

// list follows the format's rules for telling the usual three levels from the two that older writers used.
func (r *schemaReader) list(group *format.SchemaElement, defined, repeats byte) (item *node, _ error) {
	e, err := r.repeated(group)
	if err != nil {
		return nil, err
	}
	defer r.leave()
	if e.NumChildren.V != 1 || e.Name == "array" || e.Name == group.Name+"_tuple" || len(r.elements) > 0 && r.elements[0].RepetitionType.V == format.Repeated {
		item, err = r.content(e, defined+1, repeats+1, true)
	} else {
		item, err = r.field(defined+1, repeats+1)
	}
	if err != nil {
		return nil, err
	}
	return around(item, record.Shape{Type: record.List, Item: &item.Shape}, defined, repeats), nil
}

func (r *schemaReader) entries(group *format.SchemaElement, defined, repeats byte) (*node, error) {
	e, err := r.repeated(group)
	if err != nil {
		return nil, err
	}
	defer r.leave()
	entry := &node{defined: defined + 1, repeats: repeats + 1, first: len(r.leaves)}
	if entry.children, err = r.fields(e, defined+1, repeats+1); err != nil {
		return nil, err
	}
	switch parts := entry.children; len(parts) {
	case 1: // with no values it is a set
		return around(parts[0], record.Shape{Type: record.List, Item: &parts[0].Shape}, defined, repeats), nil
	case 2:
		shape := column.MapOf(parts[0].Shape, parts[1].Shape)
		parts[0].name, parts[1].name, entry.Shape, entry.past = "key", "value", *shape.Item, len(r.leaves)
		return around(entry, shape, defined, repeats), nil
	}
	return nil, errSchema
}

// arrowKey marks an Arrow schema in the footer, which says what Parquet's own can't.
const arrowKey = "ARROW:schema"

// refine takes time zones and layouts from the footer's Arrow schema, if it has one that fits.
func (t *tree) refine(pairs []pair) error {
	at := slices.IndexFunc(pairs, func(p pair) bool { return p.Key == arrowKey })
	if at < 0 {
		return nil
	}
	message, _ := base64.StdEncoding.DecodeString(pairs[at].Value)
	members, err := arrow.ReadSchema(message)
	if _, refused := errors.AsType[*column.Refusal](err); refused {
		return err
	}
	for i := 0; i < len(members) && len(members) == len(t.columns); i++ {
		if members[i].Name == t.columns[i].name {
			t.columns[i].refine(&members[i].Shape)
		}
	}
	return nil
}

func (n *node) refine(s *record.Shape) {
	if s.Type != n.Type || (s.Item == nil) != (n.Item == nil) || len(s.Members) != len(n.Members) {
		return
	}
	n.Stored.Layout, n.Stored.IndexBits, n.Stored.UnsignedIndex = s.Stored.Layout, s.Stored.IndexBits, s.Stored.UnsignedIndex
	if n.Zoned {
		n.Stored.Zone = s.Stored.Zone
		n.Zone, _ = column.ZoneOf(n.name, s) // reading the Arrow schema has checked it
	}
	if n.Item != nil {
		n.children[0].refine(s.Item)
		n.Item, n.Stored.Size = &n.children[0].Shape, s.Stored.Size
	}
	for i := range n.Members {
		n.children[i].refine(&s.Members[i].Shape)
		n.Members[i].Shape = n.children[i].Shape
	}
}

// needsArrow reports whether only an Arrow schema can say all of a shape.
func needsArrow(s *record.Shape) bool {
	return s.Stored.Zone != "" || s.Stored.Layout != 0 || s.Stored.IndexBits != 0 || s.Item != nil && s.Stored.Size != 0
}
