// Package convert changes a value's type by the rules of Kettle and Hop: their masks, their default formats, and
// their view that empty text is null.
package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Type is one of Kettle's types.
type Type uint8

// Date is an instant in milliseconds, and Timestamp one in nanoseconds. A conversion to Unknown only makes empty text null.
const (
	Unknown Type = iota
	String
	Integer
	Number
	BigNumber
	Date
	Timestamp
	Boolean
	Binary
)

var typeNames = []string{"Any", "String", "Integer", "Number", "BigNumber", "Date", "Timestamp", "Boolean", "Binary"}

func (t Type) String() string { return typeNames[t] }

// Column returns the type of a column that holds it.
func (t Type) Column() record.Type {
	return [...]record.Type{
		record.Any, record.String, record.Integer, record.Number, record.Decimal, record.Timestamp, record.Timestamp, record.Boolean, record.Bytes,
	}[t]
}

// holds reports whether a cell of a kind suits the type as it is.
func (t Type) holds(kind value.Kind) bool {
	switch {
	case kind == value.Null || t <= String:
		return true
	case kind.IsNumber():
		return t <= BigNumber
	case kind.IsTemporal():
		return t == Date
	}
	return (kind == value.Bool) == (t == Boolean) && t != Date && t != Integer && t != Number
}

// ParseType returns the type of that name, in any case.
func ParseType(name string) (Type, error) {
	if i := slices.IndexFunc(typeNames, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
		return Type(i), nil
	}
	return Unknown, fmt.Errorf("unknown type %s: Kettle's types are %s", diag.Quote(name), strings.Join(typeNames[1:], ", "))
}

// DefaultMask returns the mask by which a type is read and written when none is given.
func (t Type) DefaultMask() string {
	return [...]string{
		Integer: "####0;-####0", Number: "####0.0#########;-####0.0#########", Binary: "",
		BigNumber: "######0.0###################;-######0.0###################",
		Date:      "yyyy/MM/dd HH:mm:ss.SSS", Timestamp: "yyyy/MM/dd HH:mm:ss.SSSSSSSSS",
	}[t]
}

// Rule says how to convert a field. Only To is needed.
type Rule struct {
	// Was tells a Date from a Timestamp, which are both timestamps in a row.
	To, Was                        Type
	Mask, Decimal, Group, Currency string
	// Trim is left, right or both.
	Trim string
	// NullIf is text that stands for null, and IfNull text to read in the place of null.
	NullIf, IfNull string
	BlankIsNull    bool
	// NullIfBad gives null for a value that doesn't fit, and Java writes values as their toString does.
	NullIfBad, Java bool
	// Cells takes every number for a Number and every date for a Date, as they are in a spreadsheet.
	// Strict then refuses a cell of another type than To, unless that is String.
	Cells, Strict bool
	// Lenient lets the parts of a date carry over, and LenientNumber lets text follow a number.
	Lenient, LenientNumber bool
	// Locale and Zone are those of dates as text.
	Locale, Zone string
	Round        string
	// Width is the length to which text is padded or cut.
	Width        int
	LongBooleans bool
}

// World is the flow's locale, zone and clock. The zero World is en-US and UTC.
type World struct {
	Locale string
	Zone   *time.Location
	Now    time.Time
}

// Converter applies a Rule. It never changes, so goroutines may share it.
type Converter struct {
	rule        Rule
	left, right bool
	// usual says that values are taken for what they are and go by masks, and keepsNull that a null stays one.
	usual, keepsNull bool
	numbers          numbers
	dates            dates
}

// New checks a rule and prepares its masks.
func New(rule Rule, world World) (*Converter, error) {
	c := &Converter{rule: rule, left: rule.Trim == "left" || rule.Trim == "both", right: rule.Trim == "right" || rule.Trim == "both"}
	if rule.Trim != "" && !c.left && !c.right {
		return nil, fmt.Errorf("trim is left, right or both, not %s", diag.Quote(rule.Trim))
	}
	if err := errors.Join(c.numbers.prepare(rule, world), c.dates.prepare(rule, world)); err != nil {
		return nil, err
	}
	c.usual, c.keepsNull = !rule.Cells && !rule.Strict && !rule.Java, rule.IfNull == "" && !rule.Strict
	if rule.Cells {
		c.rule.Was = Date
	}
	// A mask is for numbers or for dates, and only the type at one end can tell which.
	for _, t := range []Type{rule.To, rule.Was} {
		switch {
		case (t == Integer || t == Number || t == BigNumber) && c.numbers.unfit != nil && (rule.To == String || rule.Was == String):
			return nil, c.numbers.unfit
		case (t == Date || t == Timestamp) && c.dates.unfit != nil && (rule.To == String || rule.Was == String):
			return nil, c.dates.unfit
		}
	}
	return c, nil
}

// Convert returns a value in the rule's type. Text that it makes is in the arena.
func (c *Converter) Convert(v value.Value, arena *value.Arena) (value.Value, error) {
	if converted, ok := c.convertPlain(v, arena); ok {
		return converted, nil
	}
	return c.convertAny(v, arena)
}

func (c *Converter) convertAny(v value.Value, arena *value.Arena) (converted value.Value, err error) {
	if c.rule.Cells && v.Kind().IsNumber() {
		v = value.OfDouble(v.AsDouble())
	}
	switch kind := v.Kind(); {
	case c.rule.Strict && !c.rule.To.holds(kind):
		err = c.misfit(v)
	case c.rule.To == Unknown && (!kind.IsText() || v.Str() != ""):
		converted = v
	case kind == value.String && v.Str() == "" && c.rule.Width > 0 && c.rule.IfNull == "" && c.rule.To == String:
		converted = value.OfString(fit("", c.rule.Width, arena))
	case kind == value.Null || kind.IsText():
		converted, err = c.fromText(v.Str(), arena)
	case c.rule.To == String:
		var spelled []byte
		spelled, err = c.spell(arena.Buffer(), v)
		converted = value.OfString(arena.String(spelled))
	case kind.IsNumber():
		converted, err = c.fromNumber(v)
	case kind.IsTemporal():
		converted, err = c.fromDate(v)
	case kind == value.Bool && c.rule.To != Date && c.rule.To != Timestamp:
		if converted, err = c.fromNumber(value.OfLong(0)); v.Bool() {
			converted, err = c.fromNumber(value.OfLong(1))
		}
	case kind == value.Bytes && c.rule.To == Binary:
		converted = v
	default:
		err = c.misfit(v)
	}
	if err != nil && c.rule.NullIfBad {
		return value.Nil, nil
	}
	return converted, err
}

func (c *Converter) misfit(v value.Value) error {
	spelled, _ := value.AppendText(nil, v)
	return fmt.Errorf("is %s, which can't become a Kettle %s", diag.Quote(string(spelled)), c.rule.To)
}

func (c *Converter) fromText(s string, arena *value.Arena) (value.Value, error) {
	rule := &c.rule
	wasEmpty := s == ""
	if rule.NullIf != "" && strings.EqualFold(strings.TrimRight(s, " "), rule.NullIf) || rule.BlankIsNull && text.IsBlank(s) {
		s = ""
	}
	if s == "" && rule.IfNull != "" {
		if s = rule.IfNull; rule.To == String {
			return value.OfString(s), nil
		}
	} else if wasEmpty {
		return value.Nil, nil
	}
	if c.left {
		s = text.StripLeading(s)
	}
	if c.right {
		s = text.StripTrailing(s)
	}
	if rule.Width > 0 && rule.To == String {
		s = fit(s, rule.Width, arena)
	}
	// Text that has been emptied stays text, which only a script can tell from null.
	if s == "" && rule.To != String {
		return value.Nil, nil
	}
	return c.read(s)
}

// read is for text that has been trimmed and fitted.
func (c *Converter) read(s string) (value.Value, error) {
	switch c.rule.To {
	case Integer, Number, BigNumber:
		return c.numbers.read(s, &c.rule)
	case Date, Timestamp:
		return c.dates.read(s, c.rule.To)
	case Boolean:
		return value.OfBool(s == "1" || strings.EqualFold(s, "Y") || strings.EqualFold(s, "true") || strings.EqualFold(s, "yes")), nil
	case Binary:
		return value.OfBytes(s), nil
	}
	return value.OfString(s), nil
}

func (c *Converter) spell(dst []byte, v value.Value) ([]byte, error) {
	switch kind := v.Kind(); {
	case c.rule.Java && kind.IsFloat():
		return numfmt.AppendJava(dst, v.Double(), 64), nil
	case c.rule.Java && kind.IsNumber():
		return v.Decimal().Append(dst), nil
	case c.rule.Java && kind.IsTemporal():
		return c.dates.spellAsJava(dst, v, c.rule.Was)
	case c.rule.Java && kind == value.Bool:
	case kind.IsNumber():
		return c.numbers.spell(dst, v)
	case kind.IsTemporal():
		return c.dates.spell(dst, v, c.rule.Was)
	case kind == value.Bytes:
		return append(dst, strings.ToValidUTF8(v.Str(), "\uFFFD")...), nil
	case kind == value.Bool && !c.rule.LongBooleans && v.Bool():
		return append(dst, 'Y'), nil
	case kind == value.Bool && !c.rule.LongBooleans:
		return append(dst, 'N'), nil
	}
	return value.AppendText(dst, v)
}

// fit cuts text to a number of characters, or pads it with blanks.
func fit(s string, width int, arena *value.Arena) string {
	for i := range s {
		if width--; width < 0 {
			return s[:i]
		}
	}
	padded := append(arena.Buffer(), s...)
	for range width {
		padded = append(padded, ' ')
	}
	return arena.String(padded)
}
