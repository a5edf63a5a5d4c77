package step

import (
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// columnless is a source that names no columns, as JSON with no rows doesn't, with those that its step declares.
type columnless struct {
	Source
	schema record.Schema
}

// withDeclaredColumns returns the source as it is, unless it has no columns.
func withDeclaredColumns(source Source, r *flow.Read) Source {
	if len(source.Schema()) > 0 || len(r.Types) == 0 {
		return source
	}
	c := &columnless{Source: source}
	types, _ := declaredTypes(r) // they were checked before the source was opened
	for _, pair := range r.Types {
		if at, _ := c.schema.Find(pair.Key.Value); at < 0 {
			c.schema = append(c.schema, record.Field{Name: pair.Key.Value, Type: types[pair.Key.Value]})
		}
	}
	return c
}

func (c *columnless) Schema() record.Schema { return c.schema }
func (c *columnless) Notice() string        { return noticeOf(c.Source) }

func (c *columnless) NewReader() engine.Reader {
	return nullsReader{c.Source.NewReader(), len(c.schema)}
}

// nullsReader gives columns of null to rows that have none, such as {}.
type nullsReader struct {
	engine.Reader
	columns int
}

func (r nullsReader) Decode(b *record.Batch, keepGoing bool) error {
	if err := r.Reader.Decode(b, keepGoing); err != nil {
		return err
	}
	for range r.columns {
		nulls := b.NewValues(b.Len)
		for row := range nulls {
			nulls[row] = value.Nil
		}
		b.Columns = append(b.Columns, record.Column{Values: nulls})
	}
	return nil
}
