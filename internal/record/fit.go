package record

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// mostSafeDigits is how many digits a number can have and still be exact in any program that reads it as a double.
	mostSafeDigits = 15
	// mostMembers is how many names the records of one column may have in all. With more they are maps, and go as JSON.
	mostMembers = 1000
)

// Fit finds the shape that fits all the values of a column. The zero Fit has seen only null.
type Fit struct {
	// saw has a bit for each Type.
	saw uint16
	// whole and scale are the most digits before and after the point.
	whole, scale int
	// wide says that a double would round one of the numbers.
	wide, zoned, local, nanos bool

	item    *Fit
	members []fitMember
}

type fitMember struct {
	name string
	// line and place say where the name first stood, which is what orders the members.
	line  int64
	place int
	fit   *Fit
}

// Add takes note of a field's value in the row of that line.
func (f *Fit) Add(v value.Value, field *Field, line int64) {
	if v.Kind() == value.Cell {
		if field.Type == Undeclared || field.Type >= List && field.Type != Exact {
			f.addCell(v.Str(), field)
			return
		}
		v, _ = field.Typed(v.Str()) // a cell that isn't of its declared type is a bad row, which Conform reports
	}
	kind := v.Kind()
	if kind == value.Null {
		return
	}
	t := typeOfKind(kind)
	switch t {
	case Integer, Decimal:
		d := v.Decimal()
		digits, scale := d.Precision(), int(d.Scale())
		f.whole, f.scale, f.wide = max(f.whole, digits-scale), max(f.scale, scale), f.wide || digits > mostSafeDigits
		if kind == value.Exact && scale <= 0 && digits-scale <= 18 {
			t = Integer
		}
	case Time:
		f.nanos = f.nanos || v.Time()%1000 != 0
	case Date:
		f.local = true
	case Timestamp:
		if kind == value.Moment {
			f.zoned, f.nanos = true, f.nanos || v.Moment().Nanos%1000 != 0
		} else {
			f.local, f.nanos = true, f.nanos || v.DateTime().Nanos%1000 != 0
		}
	case List:
		if f.item == nil {
			f.item = &Fit{}
		}
		for _, item := range v.Items() {
			f.item.Add(item, field, line)
		}
	case Record:
		for place, m := range v.Members() {
			f.member(fitMember{name: m.Name, line: line, place: place}).Add(m.Value, field, line)
		}
	}
	f.saw |= 1 << t
}

func (f *Fit) member(m fitMember) *Fit {
	at := m.place
	if at >= len(f.members) || f.members[at].name != m.name {
		at = slices.IndexFunc(f.members, func(have fitMember) bool { return have.name == m.name })
	}
	switch {
	case at >= 0 && m.line < f.members[at].line:
		f.members[at].line, f.members[at].place = m.line, m.place
	case at < 0 && len(f.members) == mostMembers:
		f.saw |= 1 << String
		return &Fit{}
	case at < 0:
		m.name, m.fit = strings.Clone(m.name), &Fit{}
		at, f.members = len(f.members), append(f.members, m)
	}
	return f.members[at].fit
}

// Join takes note of all that another Fit has seen.
func (f *Fit) Join(o *Fit) {
	f.saw, f.whole, f.scale = f.saw|o.saw, max(f.whole, o.whole), max(f.scale, o.scale)
	f.wide, f.zoned, f.local, f.nanos = f.wide || o.wide, f.zoned || o.zoned, f.local || o.local, f.nanos || o.nanos
	if o.item != nil {
		if f.item == nil {
			f.item = &Fit{}
		}
		f.item.Join(o.item)
	}
	for _, m := range o.members {
		f.member(m).Join(m.fit)
	}
}

// IsBlank reports whether it has seen only null.
func (f *Fit) IsBlank() bool { return f.saw == 0 }

// IsText reports whether the type is String, whatever else is added.
func (f *Fit) IsText() bool { return f.saw&(1<<String) != 0 }

// Shape returns the shape that fits. declared is the column's own type, which a column of nulls keeps.
func (f *Fit) Shape(declared Type) Shape {
	only := func(types ...Type) bool {
		rest := f.saw
		for _, t := range types {
			rest &^= 1 << t
		}
		return rest == 0
	}
	switch {
	case f.saw == 0 && declared == Exact:
		return Shape{Type: Integer}
	case f.saw == 0 && declared != Undeclared && declared < Record:
		return (&Fit{saw: 1 << declared}).Shape(declared)
	case f.saw == 0:
	case only(Integer) && declared != Decimal:
		return Shape{Type: Integer}
	case only(Integer, Decimal):
		return Shape{Type: Decimal, Digits: max(f.whole+f.scale, 1), Scale: f.scale}
	case only(Integer, Decimal, Number) && !f.wide:
		return Shape{Type: Number}
	case only(Date):
		return Shape{Type: Date}
	case only(Date, Timestamp) && (!f.zoned || !f.local):
		return Shape{Type: Timestamp, Zoned: f.zoned, Nanos: f.nanos}
	case only(Time):
		return Shape{Type: Time, Nanos: f.nanos}
	case only(Boolean):
		return Shape{Type: Boolean}
	case only(Bytes):
		return Shape{Type: Bytes}
	case only(List):
		item := Shape{Type: String}
		if f.item != nil {
			item = f.item.Shape(Any)
		}
		return Shape{Type: List, Item: &item}
	case only(Record) && len(f.members) > 0:
		return Shape{Type: Record, Members: f.memberShapes()}
	}
	return Shape{Type: String}
}

func (f *Fit) memberShapes() (members []Member) {
	slices.SortFunc(f.members, func(a, b fitMember) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.place, b.place), strings.Compare(a.name, b.name))
	})
	for _, m := range f.members {
		members = append(members, Member{m.name, m.fit.Shape(Any)})
	}
	return members
}

func (f *Fit) addCell(cell string, field *Field) {
	style := &field.Sample.Style
	switch {
	case cell == "":
	case style.StoredAsText:
		f.saw |= 1 << String
	case cell == "true" || cell == "false":
		f.saw |= 1 << Boolean
	case style.Patterns != nil && f.addPatterned(cell, field):
	case f.addNumberInStyle(cell, style):
	default:
		f.Add(temporalOrText(cell, field), field, 0)
	}
}

// addPlainCells is a quick way to take the usual cells of a column that has no style, from one row up to another. It
// returns the first that it couldn't.
func (f *Fit) addPlainCells(t *Text, cell, row, past int) int {
	for ; row < past; row++ {
		bounds := t.Bounds[int(t.Rows[row])+cell:]
		rest, size := t.Data[bounds[0]:], int(bounds[1]-bounds[0])-1
		if size > 1 && rest[0] == '"' {
			rest, size = rest[1:], size-2
		}
		if (size > 8 || len(rest) < 8 || !f.addShortNumber(rest, size)) && !f.addPlain(rest[:size]) {
			break
		}
	}
	return row
}

// addShortNumber is addNumber for an unsigned one in the first of eight bytes, with no loop whose length would be
// guessed wrongly.
func (f *Fit) addShortNumber(s string, size int) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	digits := binary.LittleEndian.Uint64([]byte(s[:8])) ^ '0'*ones
	others := (digits&^highs + (0x80-10)*ones | digits) & highs & (1<<(8*uint(size)) - 1)
	point := min(bits.TrailingZeros64(others)/8, size)
	switch {
	case point == 0 || s[0] == '0' && point > 1:
		return false
	case others == 0:
		f.saw |= 1 << Integer
	case others&(others-1) != 0 || s[point] != '.' || point == size-1:
		return false
	default:
		f.saw, f.scale = f.saw|1<<Decimal, max(f.scale, size-point-1)
	}
	f.whole = max(f.whole, point)
	return true
}

func (f *Fit) addPlain(cell string) bool {
	const dateLength = len("2024-12-31")
	switch {
	case cell == "":
	case cell[0] > '9':
		if cell != "true" && cell != "false" {
			return false
		}
		f.saw |= 1 << Boolean
	case len(cell) == dateLength && cell[4] == '-':
		if _, isDay := date.ParseDate(cell); !isDay {
			return false
		}
		f.saw, f.local = f.saw|1<<Date, true
	default:
		return f.addNumber(cell)
	}
	return true
}

// addPatterned takes a cell that one of the file's patterns reads, unless a number would lose something.
func (f *Fit) addPatterned(cell string, field *Field) bool {
	t := field.Sample.Style.Patterns.typeOf(cell)
	if t == Undeclared {
		return false
	}
	v, _, _ := field.Parse(t, cell)
	if t == Exact && (IsCode(cell) || v.Decimal().Precision() > mostSafeDigits) {
		v = value.OfString(cell)
	}
	f.Add(v, field, 0)
	return true
}

// addNumberInStyle reads a decimal comma or groups of digits only where an option says how, as 1,2 may as well be a list.
func (f *Fit) addNumberInStyle(cell string, style *Style) bool {
	if style.PlainNumbers() {
		return f.addNumber(cell)
	}
	switch marks := spelling.MarksOf(cell) & style.Marks; {
	case marks != 0 && style.MarksGiven:
		return f.addNumber(string(spelling.AppendNumber(make([]byte, 0, 32), cell, marks)))
	case marks != spelling.Point && strings.Contains(cell, "."):
		return false
	}
	return f.addNumber(cell)
}

// addNumber takes a cell for a number only if that would be spelled the same again.
func (f *Fit) addNumber(cell string) bool {
	negative := cell[0] == '-'
	if negative {
		cell = cell[1:]
	}
	point := text.SkipDigits(cell, 0)
	if point == 0 || point > 1 && cell[0] == '0' ||
		point < len(cell) && (cell[point] != '.' || point == len(cell)-1 || text.SkipDigits(cell, point+1) < len(cell)) {
		return false
	}
	if negative && cell[0] == '0' || len(cell) > mostSafeDigits {
		significant := strings.TrimLeft(cell, "0.")
		if digits := len(significant) - strings.Count(significant, "."); digits > mostSafeDigits || digits == 0 && negative {
			return false
		}
	}
	if f.whole = max(f.whole, point); point < len(cell) {
		f.saw, f.scale = f.saw|1<<Decimal, max(f.scale, len(cell)-point-1)
	} else {
		f.saw |= 1 << Integer
	}
	return true
}

// temporalOrText takes a cell for a date or a time if it is in full ISO 8601, or if its column is one of dates and it has
// only one reading. One with an offset stays text unless that is zero, as no typed store keeps the offset.
func temporalOrText(cell string, field *Field) value.Value {
	const dateLength, timeLength = len("2024-12-31"), len("16:15:00")
	style := &field.Sample.Style
	switch iso := len(cell) >= dateLength && cell[4] == '-' && cell[7] == '-'; {
	case iso && len(cell) == dateLength:
		if d, ok := date.ParseDate(cell); ok {
			return value.OfDate(d)
		}
	case iso && len(cell) > dateLength+timeLength:
		if v, ok := parseTimestamp(cell); ok && (v.Kind() != value.Moment || v.Moment().Offset == 0) {
			return v
		}
	case len(cell) >= timeLength && cell[2] == ':' && cell[5] == ':':
		if t, ok := date.ParseTime(cell); ok {
			return value.OfTime(t)
		}
	case style.OrderGiven || style.Dates:
		for _, t := range []Type{Date, Timestamp} {
			if v, fits, _ := field.Parse(t, cell); fits {
				return v
			}
		}
	}
	return value.OfString(cell)
}
