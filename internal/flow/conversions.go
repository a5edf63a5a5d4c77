package flow

import "github.com/rowsmith/rowsmith/internal/diag"

// Conversions holds the kinds of step that flows from Kettle and Hop lean on.
type Conversions struct {
	// Change the types of fields by Kettle's rules. The name * stands for every other field.
	Convert *Convert `json:"convert,omitempty" kind:"step"`
	// Give a row for each of some files, with facts about it or its content.
	Listing *Listing `json:"files,omitempty" kind:"step"`
	// Give rows from the XML or JSON in a field.
	Extract *Extract `json:"extract,omitempty" kind:"step"`
	// Keep the rows in a parameter, for the later tasks of the job.
	SetRows *SetRows `json:"set_rows,omitempty" kind:"step"`
	// Give the rows that an earlier task of the job kept.
	GetRows *GetRows `json:"get_rows,omitempty" kind:"step"`
	// Pass the rows on as they are.
	Pass *Pass `json:"pass,omitempty" kind:"step"`
}

// Pass is a step that does nothing. Its rows needn't go anywhere.
type Pass struct{}

func (*Pass) ends() {}

// OtherFields is the name, in a Convert, of every field that it doesn't list.
const OtherFields = "*"

// Convert is a step that converts fields as Kettle does.
type Convert []ConvertedField

// ConvertedField is one entry of a Convert.
type ConvertedField struct {
	Field Text
	ConvertRule
}

// ConvertRule says how a field is converted. Its type alone may stand for it.
type ConvertRule struct {
	// Kettle's type: String, Integer, Number, BigNumber, Date, Timestamp, Boolean or Binary. Any only makes empty text null.
	Type Text `json:"type"`
	// Date, if a timestamp is to be written as one of Kettle's Dates, which have milliseconds.
	Was Text `json:"was,omitempty"`
	// The DecimalFormat or SimpleDateFormat pattern of the text. The default is Kettle's for the type.
	Mask Text `json:"mask,omitempty"`
	// The decimal mark.
	Decimal Text `json:"decimal,omitempty"`
	// The mark between groups of digits.
	Group Text `json:"group,omitempty"`
	// The currency sign.
	Currency Text `json:"currency,omitempty"`
	// Drop blanks from text first: left, right or both.
	Trim Text `json:"trim,omitempty"`
	// Text that stands for null, in any case.
	NullIf Text `json:"null_if,omitempty"`
	// Text to read in the place of null.
	IfNull Text `json:"if_null,omitempty"`
	// Take text that is all blanks for empty.
	BlankIsNull Switch `json:"blank_is_null,omitempty"`
	// Give null for a value that doesn't fit, which is otherwise the row's error.
	NullIfBad Switch `json:"null_if_bad,omitempty"`
	// Write values as Java's toString does, not by a mask.
	JavaText Switch `json:"java_text,omitempty"`
	// Take the values for a spreadsheet's, in which every number is a Number and every date a Date.
	FromCells Switch `json:"from_cells,omitempty"`
	// Refuse a value that isn't a number, a date or a boolean already, if the type is one.
	StrictTypes Switch `json:"strict_types,omitempty"`
	// Give a null the field's last value.
	Repeat Switch `json:"repeat,omitempty"`
	// Let the parts of a date that are out of range carry over.
	Lenient Switch `json:"lenient,omitempty"`
	// Let any text follow a number.
	LenientNumber Switch `json:"lenient_number,omitempty"`
	// The locale of dates as text. The default is the flow's.
	Locale Text `json:"locale,omitempty"`
	// The time zone of dates as text. The default is the flow's.
	Timezone Text `json:"timezone,omitempty"`
	// How a mask rounds: up, down, ceiling, floor, half_up, half_down, half_even (the default) or unnecessary.
	Round Text `json:"round,omitempty"`
	// Pad or cut a value that is already text to this many characters.
	Width Count `json:"width,omitempty"`
	// Write true and false, not Y and N.
	LongBooleans Switch `json:"long_booleans,omitempty"`
}

func (c *Convert) decode(p *params, n *node, what string) error {
	return p.eachEntry(n, what, func(name Text, value *node) error {
		*c = append(*c, ConvertedField{Field: name})
		rule := &(*c)[len(*c)-1].ConvertRule
		if value.shape == mapping {
			return p.decode(value, diag.Quote(name.Value), rule)
		}
		return p.decode(value, diag.Quote(name.Value), &rule.Type)
	})
}
