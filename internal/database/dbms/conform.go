package dbms

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ErrRounding is why a value is refused that its column would change a little.
var ErrRounding = errors.New("it would be rounded")

// Conformer turns the values of a field into those of a column, so that the database has nothing left to cut or round.
type Conformer struct {
	Field  *record.Field
	Column *Column
	// Zone is where a time without an offset is.
	Zone *date.Zone
	// Round allows what would otherwise be ErrRounding.
	Round bool
}

// Conform returns null, a value of the column's type, or a String that the database is to read.
func (c *Conformer) Conform(v value.Value, arena *value.Arena) (value.Value, error) {
	// This is the usual cell: text that is short enough, for a column of text.
	if column := c.Column; column.Type == record.String && v.Kind() == value.Cell && column.Adapt == nil && v.Str() != "" &&
		(column.Length == 0 || len(v.Str()) <= column.Length) {
		return value.OfString(v.Str()), nil
	}
	out, err := c.conform(v, c.Column, arena)
	if err != nil {
		return out, c.explain(v, err)
	}
	return out, nil
}

func (c *Conformer) explain(v value.Value, err error) error {
	if _, fatal := errors.AsType[*record.Fatal](err); fatal {
		return err
	}
	text, _ := value.AppendText(nil, v)
	described := diag.Quote(c.Column.Name)
	if c.Column.Declared != "" {
		described += " (" + c.Column.Declared + ")"
	}
	refusal := fmt.Errorf("column %s can't hold %s: %w", described, diag.Quote(string(text)), err)
	if errors.Is(err, ErrRounding) {
		return diag.WithHint(refusal, "round it in a step above, or give the write step round: true")
	}
	return refusal
}

func (c *Conformer) conform(v value.Value, column *Column, arena *value.Arena) (_ value.Value, err error) {
	kind := v.Kind()
	if kind == value.Null || kind == value.Cell && v.Str() == "" {
		return null(column)
	}
	if kind == value.String && !utf8.ValidString(v.Str()) {
		return v, errors.New("it is not valid Unicode")
	}
	switch {
	case column.Type == record.String:
		v, err = conformText(v, column, arena)
	case kind.IsText():
		special := false
		if text := v; column.Special != nil {
			if v, special = column.Special(text.Str()); !special {
				v = text
			}
		}
		if !special {
			v, err = c.read(v, column)
		}
		if err != nil || special && v.Kind() == value.String {
			return v, err
		} else if v.IsNull() {
			return null(column)
		}
		fallthrough
	default:
		v, err = c.convert(v, column, arena)
	}
	if err == nil && column.Adapt != nil {
		return column.Adapt(v)
	}
	return v, err
}

func null(column *Column) (value.Value, error) {
	if column.RefusesNull {
		return value.Nil, errors.New("it is null")
	}
	return value.Nil, nil
}

func conformText(v value.Value, column *Column, arena *value.Arena) (value.Value, error) {
	text := v.Str()
	if !v.Kind().IsText() {
		spelled, err := value.AppendText(arena.Buffer(), v)
		if text = arena.String(spelled); err != nil {
			return v, err
		}
	}
	if column.Length > 0 && len(text) > column.Length && !column.Loose {
		if n := utf8.RuneCountInString(text); n > column.Length {
			return v, fmt.Errorf("it is too long, at %d characters", n)
		}
	}
	return value.OfString(text), nil
}

// read reads text as its field is declared, or else as the column needs.
func (c *Conformer) read(v value.Value, column *Column) (value.Value, error) {
	text, as := v.Str(), column.Type
	declared := c.Field.Type
	if v.Kind() == value.Cell && declared > record.String && declared <= record.Bytes {
		if own, fits, err := c.Field.Parse(declared, text); fits || err != nil {
			return own, err
		}
	}
	switch as {
	case record.Any:
		return value.OfString(text), nil
	case record.List:
		return listOf(text), nil
	case record.Bytes:
		if v.Kind() != value.Cell || declared == record.String {
			return v, diag.WithHint(errors.New("it is text"), "if it is Base64, declare the field's type as bytes")
		}
	case record.Boolean:
		if i := slices.Index(truths, strings.ToLower(value.Trim(text))); i >= 0 {
			return value.OfBool(i%2 == 1), nil
		}
		as = record.Decimal
	case record.Integer, record.Number:
		as = record.Decimal
	}
	parsed, fits, err := c.Field.Parse(as, text)
	switch {
	case fits && column.Type == record.Number && strings.HasPrefix(text, "-") && parsed.Decimal().IsZero():
		return value.OfDouble(math.Copysign(0, -1)), nil
	case fits || err != nil:
		return parsed, err
	case column.Type == record.Number:
		parsed, fits = record.Number.Parse(text) // NaN and the infinities
	case column.Type == record.Date:
		parsed, fits, err = c.Field.Parse(record.Timestamp, text)
	}
	if !fits && err == nil {
		err = misfit(column)
	}
	return parsed, err
}

var truths = []string{"false", "true", "f", "t", "no", "yes", "n", "y"}

// listOf reads the JSON that a list is in a text file. Any other text is left for the database.
func listOf(text string) value.Value {
	var items []any
	decoder := json.NewDecoder(bytes.NewReader([]byte(text)))
	if decoder.UseNumber(); !strings.HasPrefix(text, "[") || !json.Valid([]byte(text)) || decoder.Decode(&items) != nil {
		return value.OfString(text)
	}
	return valueOfJSON(items)
}

func valueOfJSON(x any) value.Value {
	switch x := x.(type) {
	case nil:
		return value.Nil
	case string:
		return value.OfString(x)
	case []any:
		items := make([]value.Value, len(x))
		for i, item := range x {
			items[i] = valueOfJSON(item)
		}
		return value.OfList(items)
	}
	text, _ := json.Marshal(x)
	return value.OfString(string(text))
}

func misfit(column *Column) error {
	return errors.New("it is not " + map[record.Type]string{
		record.Integer: "a whole number of at most 64 bits", record.Number: "a number", record.Decimal: "a finite number",
		record.Boolean: "true or false", record.Date: "a date", record.Time: "a time of day", record.Timestamp: "a timestamp",
		record.Bytes: "bytes, or Base64", record.List: "a list",
	}[column.Type])
}

func (c *Conformer) convert(v value.Value, column *Column, arena *value.Arena) (value.Value, error) {
	kind := v.Kind()
	switch t := column.Type; {
	case t == record.Any:
		return v, nil
	case t == record.Boolean && kind == value.Bool:
		return v, nil
	case t == record.Boolean && kind.IsNumber():
		if n := v.AsDouble(); n == 0 || n == 1 {
			return value.OfBool(n == 1), nil
		} else if n == math.Trunc(n) && column.Digits > 0 { // a small integer that mostly serves as a boolean
			return value.OfLong(v.AsLong()), nil
		}
	case (t == record.Integer || t == record.Decimal) && kind == value.Bool:
		return value.OfLong(v.Long()), nil
	case t == record.Integer && kind == value.Long:
		return v, nil
	case (t == record.Integer || t == record.Decimal) && kind.IsNumber():
		return c.exact(v, column)
	case t == record.Number && kind.IsNumber():
		return c.floating(v, column)
	case t >= record.Date && t <= record.Timestamp && kind.IsTemporal():
		return c.temporal(v, column)
	case t == record.Bytes && kind == value.Bytes:
		if n := len(v.Str()); column.Length > 0 && (n > column.Length || n < column.Length && column.Fixed) {
			return v, fmt.Errorf("it has %d bytes", n)
		}
		return v, nil
	case t == record.List && kind == value.List:
		return c.list(v, column, arena)
	case t == record.List && kind == value.String:
		return v, nil
	}
	return v, misfit(column)
}

func (c *Conformer) list(v value.Value, column *Column, arena *value.Arena) (_ value.Value, err error) {
	items := slices.Clone(v.Items())
	for i, item := range items {
		as := column.Item
		if item.Kind() == value.List {
			as = column
		} else if item.Kind() == value.String && as.Type == record.Bytes {
			item = value.OfCell(item.Str(), 0)
		}
		if items[i], err = c.conform(item, as, arena); err != nil {
			return v, err
		}
	}
	return value.OfList(items), nil
}

func (c *Conformer) exact(v value.Value, column *Column) (value.Value, error) {
	var d decimal.Decimal
	if !v.Kind().IsFloat() {
		d = v.Decimal()
	} else if f := v.Double(); !math.IsNaN(f) && !math.IsInf(f, 0) {
		d = decimal.Shortest(f, 64)
	} else {
		return nonFinite(v, column)
	}
	var err error
	if column.Type == record.Integer {
		if d, err = c.scaled(d, 0); err != nil {
			return v, err
		}
		if n, ok := d.Int64(); ok {
			return value.OfLong(n), nil
		}
		return v, misfit(column)
	}
	if column.Rounds {
		if d, err = c.scaled(d, column.Scale); err != nil {
			return v, err
		}
		if column.Digits > 0 && !d.IsZero() && d.Precision()-int(d.Scale()) > column.Digits-column.Scale {
			return v, errors.New("it is too large")
		}
	}
	return value.OfDecimal(d), nil
}

func nonFinite(v value.Value, column *Column) (value.Value, error) {
	if text, _ := value.AppendText(nil, v); column.Special != nil {
		if special, ok := column.Special(string(text)); ok {
			return special, nil
		}
	}
	return v, misfit(column)
}

func (c *Conformer) scaled(d decimal.Decimal, scale int) (decimal.Decimal, error) {
	if int(d.Scale()) <= scale {
		return d, nil
	}
	if c.Round {
		return d.SetScale(int32(scale), decimal.HalfUp)
	}
	d, err := d.SetScale(int32(scale), decimal.Unnecessary)
	if err != nil {
		return d, ErrRounding
	}
	return d, nil
}

func (c *Conformer) floating(v value.Value, column *Column) (value.Value, error) {
	f := v.AsDouble()
	isFloat := v.Kind().IsFloat()
	if isFloat && (!column.Single && !column.Rounds || math.IsNaN(f) || math.IsInf(f, 0)) {
		return value.OfDouble(f), nil
	}
	var d decimal.Decimal
	if isFloat {
		d = decimal.Shortest(f, 64)
	} else {
		d = v.Decimal()
	}
	if column.Rounds {
		var err error
		if d, err = c.scaled(d, column.Scale); err != nil {
			return v, err
		}
		f = d.Float64()
	}
	stored, bits := f, 64
	if column.Single {
		stored, bits = float64(float32(f)), 32
	}
	switch {
	case math.IsInf(stored, 0):
		return v, errors.New("it is too large")
	case !c.Round && !Survives(d, stored, bits):
		return v, ErrRounding
	}
	return value.OfDouble(f), nil
}

// Survives reports whether d can be had back from f, the nearest floating-point number of so many bits.
func Survives(d decimal.Decimal, f float64, bits int) bool {
	if size := math.Abs(f); size > 1e-37 && size < 1e38 && (d.Precision() <= 6 || bits == 64 && d.Precision() <= 15) || d.IsZero() {
		return true
	} else if math.IsInf(f, 0) {
		return false
	}
	back, _ := decimal.FromFloatExact(f).Round(d.StripZeros().Precision(), decimal.HalfEven)
	return back.Cmp(d) == 0 || decimal.Shortest(f, bits).Cmp(d) == 0
}

func (c *Conformer) temporal(v value.Value, column *Column) (value.Value, error) {
	var local date.DateTime
	switch kind := v.Kind(); {
	case (kind == value.Time) != (column.Type == record.Time):
		return v, misfit(column)
	case kind == value.Time:
		local = date.Date(0).At(v.Time())
	case kind == value.Date && column.Type == record.Date, column.Loose && column.Type == record.Timestamp:
		return v, nil
	case kind == value.Date:
		local = v.Date().At(0)
	case kind == value.DateTime:
		local = v.DateTime()
	case column.Zoned:
		local = v.Moment().UTC()
	default:
		local = c.Zone.Show(v.Moment()).Local()
	}
	if column.Type == record.Date {
		if local.Time() != 0 && !c.Round {
			return v, fmt.Errorf("%w to a day", ErrRounding)
		}
		return value.OfDate(local.Date()), nil
	}
	if column.Rounds && local.Nanos != 0 {
		tick := int32(math.Pow10(9 - column.Scale))
		if local.Nanos%tick != 0 && !c.Round {
			return v, ErrRounding
		}
		local.Nanos -= local.Nanos % tick
	}
	switch {
	case column.Type == record.Time:
		return value.OfTime(local.Time()), nil
	case !column.Zoned:
		return value.OfDateTime(local), nil
	case v.Kind() != value.Moment:
		local = c.Zone.Resolve(local).UTC()
	}
	return value.OfMoment(local.AtOffset(0)), nil
}

// AppendTimestamp appends a DateTime or a Moment as SQL spells it, with a blank before the time.
func AppendTimestamp(dst []byte, v value.Value) []byte {
	start := len(dst)
	dst, _ = value.AppendText(dst, v)
	dst[start+bytes.IndexByte(dst[start:], 'T')] = ' '
	return dst
}
