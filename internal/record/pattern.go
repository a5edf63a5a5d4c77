package record

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostPatternedBytes is the longest cell, and the most digits, that a pattern is tried on.
const mostPatternedBytes = 1000

// Region is what a pattern leaves unsaid.
type Region struct {
	Locale locale.Locale
	Zone   *date.Zone
	// Marks, unless it is 0, is the decimal mark in place of the locale's.
	Marks spelling.Marks
	// FirstYear starts the hundred years that a year of two digits falls in.
	FirstYear int
}

// Pattern is how a column spells its values: a pattern of Java's DecimalFormat or SimpleDateFormat. Unlike Java, it
// reads only a whole cell, and no day that doesn't exist.
type Pattern struct {
	Text string
	// Type is what it spells: Decimal, Date, Time or Timestamp.
	Type Type

	region Region
	number *numfmt.Format
	day    *datefmt.Simple
	// wall is for wall-clock times, and zoned for instants. hasZone says that the pattern shows one.
	wall, zoned datefmt.Settings
	hasZone     bool
}

// NewPattern compiles a pattern, which is a number's if it has # or 0 outside quotes and no letter of a date's.
func NewPattern(text string, region Region) (p *Pattern, err error) {
	bare := Unquoted(text)
	p = &Pattern{Text: text, region: region}
	hasDay, hasClock := strings.ContainsAny(bare, "yYMLdDw"), strings.ContainsAny(bare, "HhKkms")
	switch {
	case strings.Contains(bare, "#") || strings.Contains(bare, "0") && !strings.Contains(bare, "yy") && !strings.Contains(bare, "mm"):
		p.Type, err = Decimal, p.compileNumber(region)
	case hasDay && hasClock:
		p.Type, err = Timestamp, p.compileDate(bare, region)
	case hasClock:
		p.Type, err = Time, p.compileDate(bare, region)
	case hasDay || strings.Contains(bare, "E"):
		p.Type, err = Date, p.compileDate(bare, region)
	default:
		err = errors.New("it is neither a number's, such as #,##0.00, nor a date's, such as dd/MM/yyyy")
	}
	if err != nil {
		return nil, fmt.Errorf("%s can't be a pattern: %w", diag.Quote(text), err)
	}
	return p, nil
}

// Unquoted returns a pattern without the text that it has in quotes.
func Unquoted(pattern string) string {
	var rest strings.Builder
	for i, part := range strings.Split(pattern, "'") {
		if i%2 == 0 {
			rest.WriteString(part)
		}
	}
	return rest.String()
}

func (p *Pattern) compileNumber(region Region) error {
	symbols, err := numfmt.SymbolsIn(region.Locale)
	if err != nil {
		return err
	}
	if region.Marks != 0 && (region.Marks == spelling.Comma) != (symbols.Decimal == ',') {
		if symbols.SetMarks('.', ','); region.Marks == spelling.Comma {
			symbols.SetMarks(',', '.')
		}
	}
	p.number, err = numfmt.Compile(p.Text, symbols)
	return err
}

func (p *Pattern) compileDate(bare string, region Region) (err error) {
	if p.day, err = datefmt.CompileSimple(p.Text); err != nil {
		return err
	}
	// Other programs' patterns spell these otherwise, and Java would give wrong dates for them.
	switch has := func(letters string) bool { return strings.ContainsAny(bare, letters) }; {
	case has("m") && has("yYdD") && !has("HhKk"):
		return errors.New("m is the minute; the month is M")
	case has("Y") && !has("w"):
		return errors.New("Y is the year of a week; the calendar's is y") //nolint:staticcheck // the letter is a capital
	case has("D") && has("ML"):
		return errors.New("D is the day of the year; that of the month is d") //nolint:staticcheck // likewise
	}
	p.hasZone = strings.ContainsAny(bare, "zZX")
	p.wall = datefmt.Settings{Zone: calendar.UTC, Strict: true, CenturyStart: int64(date.Of(region.FirstYear, 1, 1)) * date.SecondsPerDay * 1000}
	if p.wall.Names, err = datenames.For(region.Locale); err != nil {
		return err
	}
	p.zoned = p.wall
	p.zoned.Zone = calendar.ZoneOf(cmp.Or(region.Zone, date.UTC))
	return nil
}

// HasShortYear reports whether reading needs the Region's FirstYear.
func (p *Pattern) HasShortYear() bool { return p.day != nil && p.day.ShortYear }

// Marks returns the decimal mark of a number's pattern.
func (p *Pattern) Marks() spelling.Marks {
	if p.number.Symbols().Decimal == ',' {
		return spelling.Comma
	}
	return spelling.Point
}

// Suits reports whether the pattern can spell the values of a type.
func (p *Pattern) Suits(t Type) bool {
	return t == p.Type || t.isNumeric() && p.Type == Decimal || t == Timestamp && p.Type == Date || t == Date && p.Type == Timestamp
}

// Parse reads a cell, which has no outer blanks, as a type that the pattern suits.
func (p *Pattern) Parse(as Type, cell string) (_ value.Value, fits bool) {
	switch {
	case len(cell) > mostPatternedBytes:
		return value.Nil, false
	case p.number != nil:
		return p.parseNumber(as, cell)
	}
	if t, ok := p.day.ReadWall(cell); ok && as == Timestamp {
		return value.OfDateTime(t), true
	} else if ok && as == Date {
		return value.OfDate(t.Date()), t.Time() == 0
	}
	read, err := p.day.Parse(cell, &p.wall)
	if err != nil || !read.OK || read.End != len(cell) {
		return value.Nil, false
	}
	moment := date.FromMillis(read.Millis)
	if p.hasZone {
		return value.OfMoment(p.zoned.Zone.Show(read.Millis)), as == Timestamp
	}
	clock := moment.UTC().Time()
	year, month, day := moment.UTC().Date().HybridCivil()
	// Java takes 24 under yyyy for the year 24.
	if !date.Valid(year, month, day) || year < 1000 && !strings.Contains(cell, string(date.AppendPadded(nil, int64(max(year, 0)), 4))) {
		return value.Nil, false
	}
	switch as {
	case Time:
		return value.OfTime(clock), true
	case Date:
		return value.OfDate(date.Of(year, month, day)), clock == 0
	}
	return value.OfDateTime(date.Of(year, month, day).At(clock)), true
}

func (p *Pattern) parseNumber(as Type, cell string) (value.Value, bool) {
	parsed, end, ok := p.number.Parse(cell)
	if !ok || end != len(cell) || !p.number.IsWellGrouped(cell) {
		return value.Nil, false
	}
	d, ok := parsed.Decimal(decimal.HalfEven)
	switch {
	case as == Number:
		return value.OfDouble(parsed.Float()), true
	case !ok || !isEveryday(d):
		return value.Nil, false
	case as == Integer:
		n, whole := d.Int64()
		return value.OfLong(n), whole
	case as == Exact:
		return value.OfExact(d), true
	}
	return value.OfDecimal(d), true
}

func isEveryday(d decimal.Decimal) bool {
	return max(d.Scale(), -d.Scale()) <= mostPatternedBytes && d.Precision() <= mostPatternedBytes
}

// Append spells a value, which isn't null or a Cell.
func (p *Pattern) Append(dst []byte, v value.Value) ([]byte, error) {
	switch kind := v.Kind(); {
	case p.number != nil && kind.IsFloat():
		return p.number.AppendFloat(dst, v.Double())
	case p.number != nil && kind.IsNumber() && isEveryday(v.Decimal()):
		return p.number.AppendDecimal(dst, v.Decimal())
	case p.number != nil:
	case kind == value.Moment:
		return p.day.Append(dst, v.Moment().Millis(), &p.zoned)
	case kind == value.DateTime:
		return p.appendWall(dst, v.DateTime().Date(), v.DateTime().Time())
	case kind == value.Date:
		return p.appendWall(dst, v.Date(), 0)
	case kind == value.Time && p.Type == Time:
		return p.appendWall(dst, 0, v.Time())
	}
	text, _ := value.AppendText(nil, v)
	return dst, p.Misfit(string(text))
}

// Misfit says that a value, which has that text, is not one for the pattern.
func (p *Pattern) Misfit(text string) error {
	return fmt.Errorf("%s is not %s, as the pattern %s needs", diag.Quote(text), shortly(p.Type), diag.Quote(p.Text))
}

func (p *Pattern) appendWall(dst []byte, day date.Date, clock date.Time) ([]byte, error) {
	const farthest = 100_000_000
	if day < -farthest || day > farthest {
		return dst, p.Misfit(day.String())
	}
	wall := day.ToHybrid().At(clock)
	if p.hasZone {
		return p.day.Append(dst, p.zoned.Zone.Resolve(wall), &p.zoned)
	}
	return p.day.Append(dst, wall.AtOffset(0).Millis(), &p.wall)
}

// Patterns holds the patterns of a column. Any may be nil.
type Patterns struct {
	// Own is the column's own, which all its values follow. The others are the file's, for values of their types.
	Own                           *Pattern
	Number, Date, Time, Timestamp *Pattern
}

// For returns the pattern for values of a type, or nil.
func (p *Patterns) For(t Type) *Pattern {
	switch {
	case p == nil:
		return nil
	case p.Own != nil:
		return p.Own
	case t.isNumeric():
		return p.Number
	case t == Date:
		return p.Date
	case t == Time:
		return p.Time
	case t == Timestamp:
		return p.Timestamp
	}
	return nil
}

// Of returns the pattern for a value, or nil.
func (p *Patterns) Of(v value.Value) *Pattern { return p.For(typeOfKind(v.Kind())) }

// parse reads a cell by the patterns. settled says that no other reading is to be tried.
func (p *Patterns) parse(as Type, cell string) (_ value.Value, fits, settled bool) {
	if cell = value.Trim(cell); cell == "" {
		return value.Nil, false, false
	}
	for _, pattern := range [...]*Pattern{p.For(as), p.Date} {
		if pattern == nil || !pattern.Suits(as) {
			continue
		}
		if v, fits := pattern.Parse(as, cell); fits || pattern == p.Own {
			return v, fits, true
		}
	}
	return value.Nil, false, false
}

// Day reads a cell as a date or a timestamp, if one of the patterns does.
func (p *Patterns) Day(cell string) (value.Value, bool) {
	if p == nil {
		return value.Nil, false
	}
	t := p.typeOf(cell)
	if t != Date && t != Timestamp {
		return value.Nil, false
	}
	v, fits, _ := p.parse(t, cell)
	return v, fits
}

// typeOf returns the type whose pattern reads a cell, or Undeclared.
func (p *Patterns) typeOf(cell string) Type {
	for _, t := range [...]Type{Date, Timestamp, Time, Exact} {
		if pattern := p.For(t); pattern != nil && pattern.Suits(t) && (t != Date || pattern.Type == Date) {
			if _, fits := pattern.Parse(t, value.Trim(cell)); fits {
				return t
			}
		}
	}
	return Undeclared
}

// ColumnPattern is a pattern for the column of a name.
type ColumnPattern struct {
	Name string
	// Patterns has Own and no other.
	Patterns *Patterns
}

// Spell gives columns their own patterns while the schema is being built, and to an undeclared one the pattern's type.
func (s Schema) Spell(patterns []ColumnPattern) error {
	for _, p := range patterns {
		column, err := s.Need(p.Name)
		if err != nil {
			return err
		}
		field, own := &s[column], p.Patterns.Own
		if field.Type = cmp.Or(field.Type, own.Type); !own.Suits(field.Type) {
			return fmt.Errorf("%s is declared as %s, which the pattern %s doesn't spell", diag.Quote(field.Name), field.Type, diag.Quote(own.Text))
		}
		field.Sample.Style = field.Sample.Style.With(p.Patterns)
	}
	return nil
}
