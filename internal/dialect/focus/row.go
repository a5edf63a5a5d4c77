package focus

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/syntax"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// unqualified returns the FIELD of FILE.SEGMENT.FIELD.
func unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// findColumn returns the column that has a name, in the input or in its Master File, or -1.
func (s *scope) findColumn(name *syntax.Name) int {
	if !s.hasRow {
		return -1
	}
	column, err := findField(s.Program.Input, name.Text)
	if err != nil {
		operand.Refuse(diag.At(name.At, err))
	}
	return column
}

// unknown refuses a name, or with no data to look at takes it for a column.
func (s *scope) unknown(name *syntax.Name) *field {
	if s.Unbound && s.hasRow {
		s.Program.Input = append(s.Program.Input, record.Field{Name: name.Text, Spelled: true})
		return s.column(len(s.Program.Input)-1, name.At)
	}
	names := slices.Sorted(maps.Keys(s.visible))
	if s.hasRow {
		names = append(names, s.Program.Input.Names()...)
	}
	err := diag.Errorf(name.At, "there is no field %s%s", diag.Quote(name.Text), diag.DidYouMean(name.Text, names))
	if slices.ContainsFunc(s.fields, func(f *field) bool { return key(f.name) == key(name.Text) }) {
		err = err.Hint("a definition can use only those above it")
	}
	operand.Refuse(err)
	return nil
}

func emptyCell(column int) tree.Expr { return &tree.Const{Value: value.OfCell("", column)} }

// declared returns a column's format, which was checked when it was declared.
func (s *scope) declared(name string) usage.Format {
	f := usage.Must(name)
	f.Window = s.Settings.Window
	return f
}

// column returns the field that reads a column. One that has a format or a type is converted once for each row.
func (s *scope) column(i int, at diag.Span) *field {
	if f := s.columns[i]; f != nil {
		return f
	}
	column := s.Program.Input[i]
	in := &tree.Input{Column: i, As: record.Any, T: rt.Any, Site: s.Site(at)}
	isText := column.Type == record.Undeclared || column.Spelled
	if isText {
		in.As, in.T = record.Undeclared, rt.Cell.Type()
	}
	o := operand.OfRow(in, &column, at)
	o.Missing = s.IsNull(in, at)
	presence := operand.Presence{Missing: o.Missing, UsesFields: true, Blank: isText && !column.Usage.Missing}
	o = s.typed(o, column)
	if _, isDirect := o.X.(*tree.Input); !isDirect {
		v := &tree.Var{Name: column.Name, Type: o.X.Type()}
		s.Before, o.X = append(s.Before, operand.Assign(v, o.X)), operand.Get(v)
	}
	o.Presence, o.MayBeDate = presence, column.Type == record.String && !column.Spelled && column.Usage.Format == ""
	s.columns[i] = &field{name: column.Name, value: o}
	return s.columns[i]
}

// typed reads a column by its format or its type. A date is in the order of its ACTUAL format, if that has one.
func (s *scope) typed(o operand.Operand, column record.Field) operand.Operand {
	if column.Usage.Format == "" {
		return s.Settle(o, column.Type)
	}
	f := s.declared(column.Usage.Format)
	if actual, err := usage.Parse(column.Usage.Actual); err == nil && actual.IsLegacyDate() && operand.IsDate(f) && actual.Parts != f.Parts {
		actual.Window = f.Window
		o = o.With(s.Day(), s.Days(o, actual))
	}
	return s.Convert(o, f, column.Name)
}

// write makes each defined name a column: in place of the input's, or else after them.
func (s *scope) write() {
	p := s.Program
	p.Output = slices.Clone(p.Input)
	written := map[string]bool{}
	for _, f := range s.fields {
		if written[key(f.name)] {
			continue
		}
		written[key(f.name)] = true
		o := s.visible[key(f.name)].value
		x, t := s.Export(o, true)
		out, column := record.Field{Name: f.name, Type: t}, s.findColumn(f.define.Name)
		if column < 0 {
			column, p.Output = len(p.Output), append(p.Output, out)
		} else {
			out.Name, out.Usage.Name = p.Input[column].Name, p.Input[column].Usage.Name
		}
		// A later FOCUS step sees the field in its format.
		out.Usage.Format, out.Usage.Missing = cmp.Or(o.Name, operand.AnyString.Name), o.Missing != nil
		p.Output[column] = out
		v := &tree.Var{Name: f.name, Type: x.Type(), Storage: tree.Global}
		s.flush(operand.Assign(v, x))
		p.Writes = append(p.Writes, tree.Write{Column: column, Value: operand.Get(v), Site: s.Site(f.define.Name.At)})
	}
}
