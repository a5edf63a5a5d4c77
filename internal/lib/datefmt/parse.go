package datefmt

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// ParseError says that a text doesn't fit a Formatter.
type ParseError struct {
	Text string
	// Index is the character at fault, or 0 if the fields were read but make no date.
	Index int
	// Cause is why they make none.
	Cause    error
	leftOver bool
}

func (e *ParseError) Error() string {
	text := e.Text
	if cut := advance(text, 0, 64); cut >= 0 && cut < len(text) {
		text = text[:cut] + "..."
	}
	switch {
	case e.Cause != nil:
		return fmt.Sprintf("Text '%s' could not be parsed: %v", text, e.Cause)
	case e.leftOver:
		return fmt.Sprintf("Text '%s' could not be parsed, unparsed text found at index %d", text, e.Index)
	}
	return fmt.Sprintf("Text '%s' could not be parsed at index %d", text, e.Index)
}

func (e *ParseError) Unwrap() error { return e.Cause }

// ParseAs reads the whole text as a value of a kind.
func (f *Formatter) ParseAs(text string, kind temporal.Kind) (temporal.Value, error) {
	if !f.parsesQuickly(kind) {
		return f.parseFully(text, kind)
	}
	plain, form := text, temporal.Form{Kind: temporal.OffsetDateTime}
	if f.quick.offset != nil {
		plain, form.Offset = f.quick.cutOffset(text)
	}
	if day, clock, ok := f.quick.parse(plain, f.names, f.names.List(datenames.HalfDays, datenames.Short), firstShortYear); ok {
		return temporal.Value{Form: form, Date: day, Time: clock}.Keep(kind), nil
	}
	return f.parseFully(text, kind)
}

// parsesQuickly reports whether what f.quick reads is enough for a value of a kind.
func (f *Formatter) parsesQuickly(kind temporal.Kind) bool {
	switch {
	case f.quick == nil || f.Resolver == Strict && f.needsEra:
		return false
	case kind == temporal.LocalDateTime:
		return f.quick.hasTime()
	}
	return kind == temporal.LocalDate || kind.Has(temporal.InstantSeconds) && f.quick.offset != nil && f.Zone == nil
}

func (f *Formatter) parseFully(text string, kind temporal.Kind) (temporal.Value, error) {
	var p parser
	if err := p.run(f, text); err != nil {
		return temporal.Value{}, err
	}
	v, err := p.As(kind)
	if err != nil {
		return v, &ParseError{Text: text, Cause: err}
	}
	return v, nil
}

// Parse reads the whole text, and works out what it can from its fields.
func (f *Formatter) Parse(text string) (Parsed, error) {
	var p parser
	err := p.run(f, text)
	return p.Parsed, err
}

// parser holds one parse. Its methods return the byte after what they read, or the complement of the
// byte at fault.
type parser struct {
	Parsed
	text              string
	names             *datenames.Names
	ignoreCase, loose bool
	err               error
}

func (p *parser) run(f *Formatter, text string) error {
	p.text, p.names = text, f.names
	switch end := p.all(f.elements, 0); {
	case p.err != nil:
	case end < 0:
		return &ParseError{Text: text, Index: utf8.RuneCountInString(text[:^end])}
	case end < len(text):
		return &ParseError{Text: text, Index: utf8.RuneCountInString(text[:end]), leftOver: true}
	default:
		if p.zone == nil {
			p.zone = f.Zone
		}
		p.err = p.resolve(f.Resolver)
	}
	if _, invalid := p.err.(*temporal.Error); invalid { //nolint:errorlint // never wrapped
		return &ParseError{Text: text, Cause: p.err}
	}
	return p.err
}

func (p *parser) all(elements []element, at int) int {
	for i := 0; i < len(elements) && at >= 0 && p.err == nil; i++ {
		at = p.one(&elements[i], at)
	}
	return at
}

func (p *parser) one(e *element, at int) int {
	switch e.op {
	case opLiteral:
		return p.literal(e.text, at)
	case opNumber, opReduced:
		return p.number(e, at)
	case opFraction:
		return p.fraction(e, at)
	case opName:
		return p.name(e, at)
	case opOffset:
		return p.offset(e.offset, at)
	case opOffsetInWords:
		return p.offsetInWords(e.offset, at)
	case opZoneID, opZoneRegion, opZoneOrOffset, opZoneName:
		return p.zoneID(e, at)
	case opInstant:
		return p.instant(e, at)
	case opPad:
		return p.padded(e, at)
	case opGroup:
		before := p.Parsed
		if end := p.all(e.children, at); end >= 0 {
			return end
		}
		p.Parsed = before
	case opIgnoreCase:
		p.ignoreCase = e.on
	case opLenient:
		p.loose = e.on
	case opDefault:
		if !p.has(e.field) {
			p.store(e.field, e.base, at, at)
		}
	}
	return at
}

// store records a field that was read from start to end. One that was read before must agree.
func (p *parser) store(f temporal.Field, n int64, start, end int) int {
	if f != f.Plain() {
		p.weeks = f
	}
	if p.has(f) && p.values[f.Plain()] != n {
		return ^start
	}
	p.put(f, n)
	return end
}

func (p *parser) literal(text string, at int) int {
	size := prefixSize(p.text[at:], text, p.ignoreCase, p.loose)
	if size < 0 {
		return ^at
	}
	return at + size
}

// digitsAt counts the digits from at on, up to most.
func (p *parser) digitsAt(at, most int) (count int) {
	for count < most && at+count < len(p.text) && isDigit(p.text[at+count]) {
		count++
	}
	return count
}

func (p *parser) valueOf(at, count int) (n int64) {
	for _, c := range []byte(p.text[at : at+count]) {
		n = n*10 + int64(c-'0')
	}
	return n
}

func (p *parser) number(e *element, start int) int {
	if start == len(p.text) {
		return ^start
	}
	at, sign := start, p.text[start]
	if sign == '+' || sign == '-' {
		allowed := e.sign == SignAlways || e.sign == SignExceedsPad || e.sign == SignNormal && (sign == '-' || p.loose) || p.loose && e.least != e.most
		if at++; !allowed {
			return ^start
		}
	} else if e.sign == SignAlways && !p.loose {
		return ^start
	}
	least, most := e.least, e.most
	if p.loose && (!e.abutting || e.op == opReduced) {
		least, most = 1, max(9, most)
	}
	count := p.digitsAt(at, most+e.reserved)
	if count < least {
		return ^at
	}
	count = max(least, count-e.reserved)
	if count > MostDigits || count == MostDigits && p.text[at:at+count] > "9223372036854775807" {
		count = MostDigits - 1
	}
	n := p.valueOf(at, count)
	switch {
	case sign == '-' && n == 0 && !p.loose:
		return ^start
	case sign == '-':
		n = -n
	case e.sign == SignExceedsPad && !p.loose && (sign == '+') != (count > e.least):
		return ^start
	}
	if e.op == opReduced && count == e.least && n >= 0 {
		n = e.base + date.FloorMod(n-e.base, powersOfTen[e.least])
	}
	return p.store(e.field, n, at, at+count)
}

func (p *parser) fraction(e *element, at int) int {
	least, most := e.least, e.most
	if p.loose && (!e.abutting || e.on) {
		least, most = 0, 9
	}
	if at == len(p.text) || e.on && p.text[at] != '.' {
		if least > 0 {
			return ^at
		}
		return at
	}
	if e.on {
		at++
	}
	count := p.digitsAt(at, most)
	if count < least {
		return ^at
	}
	nanos := p.valueOf(at, count) * powersOfTen[9-count]
	return p.store(e.field, nanos/(1e9/(e.field.Range().Max+1)), at, at+count)
}

func (p *parser) name(e *element, at int) int {
	subject, _ := subjectOf(e.field)
	index, size := matchName(p.text[at:], p.names.List(subject, e.width), p.ignoreCase)
	for width := datenames.Width(0); p.loose && width < datenames.Widths; width++ {
		if i, n := matchName(p.text[at:], p.names.List(subject, width), p.ignoreCase); n > size {
			index, size = i, n
		}
	}
	switch {
	case size > 0:
		return p.store(e.field, int64(index)+e.field.Range().Min, at, at+size)
	case p.loose:
		return p.number(&element{op: opNumber, field: e.field, least: 1, most: MostDigits}, at)
	}
	return ^at
}

func (p *parser) padded(e *element, at int) int {
	whole, end := p.text, advance(p.text, at, e.most)
	if at == len(whole) || end < 0 && !p.loose {
		return ^at
	}
	if end < 0 {
		end = len(whole)
	}
	first := end - len(strings.TrimLeft(whole[at:end], e.text))
	p.text = whole[:end]
	after := p.all(e.children, first)
	if p.text = whole; after != end && !p.loose {
		return ^first
	}
	return after
}

// instant reads a date, a time with seconds and an offset as InstantSeconds and NanoOfSecond.
func (p *parser) instant(e *element, at int) int {
	inner := parser{text: p.text, names: p.names, ignoreCase: p.ignoreCase, loose: p.loose}
	fraction := element{op: opFraction, field: temporal.NanoOfSecond, most: 9, on: true}
	if e.most >= 0 {
		fraction.least, fraction.most = e.most, e.most
	}
	end := inner.all(instantStart().elements, at)
	if end >= 0 {
		end = inner.fraction(&fraction, end)
	}
	if end >= 0 {
		end = inner.offset(offsetID, end)
	}
	if p.err = inner.err; end < 0 {
		return end
	}
	v := &inner.values
	nanos, days := v[temporal.NanoOfSecond], date.Date(0)
	switch h, m, s := v[temporal.HourOfDay], v[temporal.MinuteOfHour], v[temporal.SecondOfMinute]; {
	case h == 24 && m == 0 && s == 0 && nanos == 0:
		v[temporal.HourOfDay], days = 0, 1
	case h == 23 && m == 59 && s == 60:
		v[temporal.SecondOfMinute] = 59
	}
	day, dateErr := temporal.DateOf(v[temporal.Year], v[temporal.MonthOfYear], v[temporal.DayOfMonth])
	clock, timeErr := temporal.TimeOf(v[temporal.HourOfDay], v[temporal.MinuteOfHour], v[temporal.SecondOfMinute], 0)
	if dateErr != nil || timeErr != nil || temporal.CheckOffset(v[temporal.OffsetSeconds]) != nil {
		return ^at
	}
	if p.store(temporal.InstantSeconds, (day+days).At(clock).Seconds-v[temporal.OffsetSeconds], at, end) < 0 {
		return ^at
	}
	return p.store(temporal.NanoOfSecond, nanos, at, end)
}

var instantStart = standard(func(b *Builder) { b.isoDate().Pattern("'T'HH:mm:ss") })
