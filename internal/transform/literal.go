package transform

import (
	"errors"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// typeNamed returns the type of that name, which may be list or record too.
func typeNamed(name flow.Text) (record.Type, error) {
	for _, t := range []record.Type{record.List, record.Record} {
		if strings.EqualFold(name.Value, t.String()) {
			return t, nil
		}
	}
	t, err := record.ParseType(name.Value)
	if err != nil {
		return t, diag.Errorf(name.At, "%v, list, record", err)
	}
	return t, nil
}

// literalField returns the column that holds some literals. It has the type named, if one is, and otherwise the one
// that they share, in which a scalar without quotes is an undeclared cell.
func literalField(name string, typeName flow.Text, literals []*flow.Literal) (field record.Field, err error) {
	if field.Name = name; typeName.Value != "" {
		field.Type, err = typeNamed(typeName)
		return field, err
	}
	var types []record.Type
	hasNull, survey := false, record.NewSurvey(record.Style{})
	for _, l := range literals {
		t := record.Undeclared
		switch {
		case l == nil || l.Form == flow.NullForm:
			hasNull = true
			continue
		case l.Form == flow.QuotedForm:
			t = record.String
		case l.Form == flow.ListForm:
			t = record.List
		case l.Form == flow.RecordForm:
			t = record.Record
		case isBoolean(l):
			t = record.Boolean
		default:
			survey.Add(l.Value)
		}
		if !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	// A column of nothing but cells can't tell null from '', so one that has a null is left open.
	if field.Type, field.Sample = record.Any, survey.Sample(false); len(types) == 1 && (types[0] != record.Undeclared || !hasNull) {
		field.Type, field.Spelled = types[0], types[0] == record.Undeclared
	}
	return field, nil
}

func isBoolean(l *flow.Literal) bool {
	return l.Form == flow.PlainForm && (l.Value == "true" || l.Value == "false")
}

// LiteralIn returns a literal as a value of a column.
func LiteralIn(field *record.Field, l *flow.Literal) (v value.Value, err error) {
	switch scalar, t := l.Form == flow.PlainForm || l.Form == flow.QuotedForm, field.Type; {
	case l.Form == flow.NullForm && field.Spelled:
		return value.OfCell("", 0), nil
	case l.Form == flow.NullForm:
		return value.Nil, nil
	case t == record.Any && l.Form == flow.PlainForm && !isBoolean(l), t == record.Undeclared && scalar:
		return value.OfCell(l.Value, 0), nil
	case t == record.Any, t == record.List && l.Form == flow.ListForm, t == record.Record && l.Form == flow.RecordForm:
		return nested(l), nil
	case !scalar || t == record.List || t == record.Record:
		err = errors.New("field " + diag.Quote(field.Name) + " is of type " + t.String() + ", and can't hold " + Show(nested(l)))
	default:
		if v, err = field.AsDeclared(l.Value); field.Spelled {
			v = value.OfCell(l.Value, 0)
		}
	}
	if err != nil {
		return value.Nil, diag.At(l.At, err)
	}
	return v, nil
}

// nested returns a literal as a part of a list or a record, where there are no cells. A scalar is a number only if that
// keeps its spelling.
func nested(l *flow.Literal) value.Value {
	switch l.Form {
	case flow.NullForm:
		return value.Nil
	case flow.ListForm:
		items := make([]value.Value, len(l.Items))
		for i := range items {
			items[i] = nested(&l.Items[i])
		}
		return value.OfList(items)
	case flow.RecordForm:
		members := make([]value.Member, len(l.Items))
		for i := range members {
			members[i] = value.Member{Name: l.Names[i].Value, Value: nested(&l.Items[i])}
		}
		return value.OfRecord(members)
	}
	if isBoolean(l) {
		return value.OfBool(l.Value == "true")
	}
	d, ok := value.ParseNumber(l.Value)
	if !ok || l.Form == flow.QuotedForm || strings.ContainsAny(l.Value, "eE") || string(d.AppendPlain(nil)) != l.Value {
		return value.OfString(l.Value)
	}
	if n, whole := d.Int64(); whole && d.Scale() == 0 {
		return value.OfLong(n)
	}
	return value.OfDecimal(d)
}

func constantOf(name string, c flow.Constant) (record.Field, value.Value, error) {
	field, err := literalField(name, c.Type, []*flow.Literal{&c.Value})
	if err != nil {
		return field, value.Nil, err
	}
	v, err := LiteralIn(&field, &c.Value)
	return field, v, err
}
