package step

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/transform"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() {
	define(func(e *Env, _ context.Context, spec *flow.SetRows, _ Input) (engine.Target, error) {
		return &setRows{env: e, param: spec.Param.Value}, nil
	})
	define((*Env).newGetRows)
}

// setRows is a target that makes its rows the value of a parameter.
type setRows struct {
	env    *Env
	param  string
	kept   flow.KeptRows
	schema record.Schema
	size   int
}

func (s *setRows) Ordered() bool              { return true }
func (s *setRows) NewEncoder() engine.Encoder { return s }
func (s *setRows) Write([]byte) error         { return nil }
func (s *setRows) Prepare() error             { return nil }
func (s *setRows) Close()                     {}

func (s *setRows) Open(_ context.Context, schema record.Schema) error {
	s.kept.Fields = schema.Names()
	for _, field := range schema {
		name := ""
		if field.Type >= record.String && field.Type <= record.Bytes {
			name = field.Type.String()
		}
		s.kept.Types = append(s.kept.Types, name)
	}
	s.schema = schema
	return nil
}

func (s *setRows) Encode(dst []byte, b *record.Batch, _ bool) ([]byte, error) {
	const mostBytes = 64 << 20
	for row := range b.Len {
		texts := make([]*string, len(b.Columns))
		for column := range texts {
			v, err := b.Value(row, column), error(nil)
			if v.Kind() == value.Cell && s.kept.Types[column] != "" {
				v, err = s.schema[column].Typed(v.Str())
			}
			text, spellErr := value.AppendText(nil, v)
			if err = cmp.Or(err, spellErr); err != nil {
				return dst, err
			} else if !v.IsNull() {
				texts[column] = new(string(text))
			}
			s.size += len(text) + 64
		}
		if s.kept.Rows = append(s.kept.Rows, texts); s.size > mostBytes {
			return dst, diag.WithHint(fmt.Errorf("the rows for a later task take more than %d MB", mostBytes>>20), "write them to a file or a table")
		}
	}
	return dst, nil
}

func (s *setRows) Commit() error {
	text, err := json.Marshal(s.kept)
	s.env.assign(map[string]string{s.param: string(text)})
	return err
}

func (e *Env) newGetRows(_ context.Context, spec *flow.GetRows, _ Input) (Source, error) {
	text, listed := e.Flow.Params[spec.Param.Value]
	if !listed {
		return nil, diag.Errorf(spec.Param.At, "there is no parameter %s", diag.Quote(spec.Param.Value)).Hint(`list it under params, with the default ""`)
	}
	kept, err := flow.ParseKeptRows(text)
	if err != nil {
		return nil, diag.At(spec.Param.At, err)
	}
	here := func(text string) flow.Text { return flow.Text{Value: text, At: spec.Param.At} }
	rows := &flow.Rows{At: spec.Param.At}
	if len(kept.Rows) == 0 && len(spec.Types) > 0 {
		for _, pair := range spec.Types {
			rows.Fields, rows.Types = append(rows.Fields, pair.Key), append(rows.Types, pair)
		}
		return transform.InlineRows(rows)
	}
	for i, name := range kept.Fields {
		if rows.Fields = append(rows.Fields, here(name)); kept.Types[i] != "" {
			rows.Types = append(rows.Types, flow.Pair{Key: here(name), Value: here(kept.Types[i])})
		}
	}
	for _, texts := range kept.Rows {
		row := flow.Literal{Form: flow.ListForm, Text: here(""), Items: make([]flow.Literal, len(texts))}
		for i, text := range texts {
			if text != nil {
				row.Items[i] = flow.Literal{Form: flow.PlainForm, Text: here(*text)}
			}
		}
		rows.Values = append(rows.Values, row)
	}
	return transform.InlineRows(rows)
}
