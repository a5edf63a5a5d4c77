package builtin

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareConversions(t *table) {
	t.define("EDIT(value)\nEDIT(text, mask)", "Turns text into a number (0 if it isn't one), or a number into as many digits as its format is wide, with no sign or fraction. "+
		"In a mask, 9 copies a character, $ skips one, and anything else is put in.", edit).
		Example(`EDIT('5550142', '999-9999')`, "555-0142").Example(`N/I5 = 42; EDIT(N)`, "00042").Example(`EDIT('-45') * 2`, "-90")
	t.define("ATODBL(text, length, output)", "Reads a number, or gives 0. The length may be in quotes.", func(c *call) operand.Operand {
		return c.deliver(c.number(c.head(0, 1)))
	}).Example(`ATODBL('12.50', '04', 'D8.2')`, "12.5")
	t.define("TO_NUMBER(text)", "Reads a number, or gives 0.", func(c *call) operand.Operand { return c.of(operand.Double, c.Double(c.number(c.text(0).X))) }).
		Example(`TO_NUMBER(' 1.5E2')`, "150")
	t.define("TO_INTEGER(text)", "Reads a number and drops its fraction, or gives 0.", func(c *call) operand.Operand { return c.of(operand.Whole, c.Long(c.number(c.text(0).X))) }).
		Example(`TO_INTEGER('56.78')`, "56")
	t.define("FPRINT(value, format)\nFPRINT(value, format, output)", "A value as a format shows it. With an output, a number is right-aligned in the format's full width.", printed).
		Example(`FPRINT(-1234.5, 'D10.2MB')`, "($1,234.50)").Example(`FPRINT(1234.5, 'D9.2', 'A12')`, "  1,234.50")
	t.define("EDIT2(value, format)", "A number, a date or a date-time as a format shows it.", printed).Example(`EDIT2(0.25, 'D5.1p')`, "25.0%")
	t.define("FTOA(number, format, output)", "A number right-aligned in a format in parentheses. A short output loses the last characters.", printed).
		Example(`FTOA(1234.5, '(F8.2)', 'A8')`, " 1234.50")
	t.define("PTOA(number, format, output)", "A number right-aligned in a packed format in parentheses, or asterisks if it doesn't fit.", printed).
		Example(`PTOA(1234.567, '(P8.2C)', 'A10')`, " 1,234.57").Example(`PTOA(1234.5, '(P3)', 'A3')`, "***")
	t.define("HEXBYT(code, output)", "The character of a Unicode code.", func(c *call) operand.Operand { return c.textOut(c.character(), 1) }).Example(`HEXBYT(65, 'A1')`, "A")
	t.define("CHAR(code)", "The character of a Unicode code.", func(c *call) operand.Operand { return c.of(operand.Alpha(1, false), c.character()) }).Example(`CHAR(233)`, "é")
	t.define("ASCII(text)", "The Unicode code of the first character.", func(c *call) operand.Operand {
		return c.of(operand.Whole, c.apply(rt.Pure1(firstCode), c.text(0).X))
	}).Example(`ASCII('A')`, "65")
	t.define("CTRLCHAR(name)", "The control character of an ASCII name, such as TAB, LF or CR.", func(c *call) operand.Operand {
		codes := map[string]rune{"TAB": 9, "XON": 17, "XOFF": 19, "DEL": 127}
		for code, name := range strings.Fields("NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US") {
			codes[name] = rune(code)
		}
		return operand.Text(string(keyword(c, 0, codes)), c.at)
	}).Example(`ASCII(CTRLCHAR(TAB))`, "9")
	t.define("HEXTYPE(value)", "The bytes of a text in UTF-8, or of an integer, in hexadecimal.", hexadecimal).Example(`HEXTYPE('Az')`, "417A").Example(`HEXTYPE(255)`, "000000FF")
	t.define("ITOZ(length, number, output)", "An integer as zoned digits: with zeros in front, and for a negative one a last digit from }JKLMNOPQR.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn2(zoned), c.long(0), c.long(1)), c.known(0))
	}).Example(`ITOZ(5, -421, 'A5')`, "0042J")
}

// number reads text as a number, which is 0 if the text isn't one.
func (c *call) number(text tree.Expr) operand.Operand {
	return c.of(operand.Exact, c.apply(rt.Pure1(func(s string) decimal.Decimal {
		if d, ok := value.ParseNumber(s); ok {
			return d
		}
		return decimal.Decimal{}
	}), text))
}

func (c *call) character() tree.Expr {
	return c.apply(rt.Fn1(character), c.long(0))
}

// edited returns a number's whole part as digits, or as asterisks if it has more than width.
func (c *call) edited(o operand.Operand, width int) operand.Operand {
	return c.of(operand.Alpha(width, false), c.apply(rt.Fn1(func(e *rt.Env, d decimal.Decimal) string {
		d = d.Trunc()
		b := e.Buffer()
		if d.Precision() > width {
			return e.String(append(b, strings.Repeat("*", width)...))
		}
		for range width - d.Precision() {
			b = append(b, '0')
		}
		return e.String(d.AppendDigits(b))
	}), c.Decimal(o)))
}

func edit(c *call) operand.Operand {
	masked := c.args.Len() == 2
	if masked {
		c.wanted(0, operand.AnyString)
	}
	o := c.value(0)
	switch {
	case o.Kind == usage.Date && o.Unit() != usage.Component:
		operand.Refusef(o.At, "EDIT doesn't take a smart date; use DATECVT or FPRINT")
	case o.Kind == usage.Date:
		o = c.edited(o, o.Digits())
	case o.IsNumber() && (!masked || !c.args.Untyped()), o.Kind == operand.Open && !masked && c.hint.Kind == usage.Text:
		c.NeedWidth(o, "I8")
		o = c.edited(o, cmp.Or(o.Width, operand.Whole.Width))
	case !masked:
		o = c.number(c.text(0).X)
		o.Width = 0
	default:
		o = c.text(0)
	}
	if !masked {
		return o
	}
	mask := c.Full(c.text(1))
	f := operand.AnyString
	if mask.Constant {
		f = operand.Alpha(mask.Width-strings.Count(mask.Spelling, "$"), o.Varying)
	}
	return operand.Operand{Format: f, X: c.apply(rt.Fn2(applyMask), o.X, mask.X)}
}

func applyMask(e *rt.Env, s, mask string) string {
	b := e.Buffer()
	for i := range len(mask) {
		switch sign := mask[i]; {
		case sign != '9' && sign != '$':
			b = append(b, sign)
		case sign == '$':
			s = chars.Skip(s, 1)
		case s != "" && s[0] < utf8.RuneSelf:
			b, s = append(b, s[0]), s[1:]
		default:
			b, s = append(b, chars.First(s)...), chars.Skip(s, 1)
		}
	}
	return e.String(b)
}

// printed lowers F(value, format) and F(value, format, output).
func printed(c *call) operand.Operand {
	f := c.format(1)
	x := c.shown(c.wanted(0, f), f)
	switch {
	case c.args.Len() == 3:
		return c.textOut(x, 0)
	case f.IsNumber():
		x = c.apply(rt.Pure1(chars.Trim), x)
	}
	return c.varying(x)
}

// shown returns the first argument, which is o, as a format shows it.
func (c *call) shown(o operand.Operand, f usage.Format) tree.Expr {
	switch {
	case f.Kind == usage.DateTime:
		return c.apply(rt.Fn1(func(e *rt.Env, t date.DateTime) string { return e.String(f.Clock.Append(e.Buffer(), t)) }), c.DateTime(o))
	case f.Kind == usage.Date && (o.Kind == usage.Date || o.Kind == usage.DateTime):
		return c.shownDay(c.Days(o, f), f)
	case operand.IsDate(f):
		return c.shownDay(c.Days(c.Convert(o, f, c.Field), f), f)
	case f.Kind == usage.Text:
		return c.Convert(c.text(0), f, c.Field).X
	case f.Kind == usage.Integer:
		o = c.Convert(o, f, c.Field)
	}
	return c.apply(rt.Fn1(func(e *rt.Env, d decimal.Decimal) string { return e.String(f.AppendNumber(e.Buffer(), d)) }), c.Displayed(o, f))
}

func (c *call) shownDay(days tree.Expr, f usage.Format) tree.Expr {
	return c.apply(rt.Fn1(func(e *rt.Env, days int64) string { return e.String(f.AppendDate(e.Buffer(), operand.DayOf(days))) }), days)
}

func hexadecimal(c *call) operand.Operand {
	if o := c.value(0); o.Kind == usage.Integer {
		return c.varying(c.apply(rt.Fn1(func(e *rt.Env, n int64) string {
			if n == int64(int32(n)) {
				return e.String(fmt.Appendf(e.Buffer(), "%08X", uint32(n)))
			}
			return e.String(fmt.Appendf(e.Buffer(), "%016X", uint64(n)))
		}), o.X))
	}
	return c.varying(c.apply(rt.Fn1(func(e *rt.Env, s string) string { return e.String(fmt.Appendf(e.Buffer(), "%X", s)) }), c.full(0)))
}

func zoned(e *rt.Env, length, n int64) string {
	operand.CheckLength(length)
	var room [20]byte
	digits := strconv.AppendUint(room[:0], uint64(max(n, -n)), 10)
	if last := &digits[len(digits)-1]; n < 0 {
		*last = "}JKLMNOPQR"[*last-'0']
	}
	b := e.Buffer()
	for i := max(length, 0); i > 0; i-- {
		if i > int64(len(digits)) {
			b = append(b, '0')
		} else {
			b = append(b, digits[int64(len(digits))-i])
		}
	}
	return e.String(b)
}
