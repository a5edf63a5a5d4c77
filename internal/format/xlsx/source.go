package xlsx

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Source is the chosen sheets of a workbook, read as one, and an [engine.Source].
type Source struct {
	engine.Source
	book   *book
	notice string
	closed bool
}

// book is what the sheets of a workbook share.
type book struct {
	*workbook
	options ReadOptions
	// area is the range to read, with no end left open.
	area    Range
	looks   []look
	plain   look
	strings *sharedStrings
	rows    store
	// calculated says that some formula has a result other than 0.
	calculated bool
	// users counts the source, until it is closed, and the chunks that have been claimed and not yet decoded.
	users atomic.Int64
}

// Sheet is the table on one sheet.
type Sheet struct {
	book   *book
	origin string
	// rows is those that are still to be claimed, and previous the number of the row before them.
	rows     stretch
	previous int
	size     int64
	merges   []Range
	notices  []string

	schema record.Schema
	// places has the field for each of the sheet's columns, or -1. declared is by field.
	places   []int32
	declared []bool
}

// NewSource reads all of the chosen sheets, and closes in.
func NewSource(ctx context.Context, in *input.File, options ReadOptions) (_ *Source, err error) {
	defer in.Close()
	a := &archive{ctx: ctx, name: in.Name(), parts: map[string]*zip.File{}, copied: store{room: 4 << 20}}
	defer a.copied.tape.Close()
	if err := a.open(in); err != nil {
		return nil, err
	}
	w, err := openWorkbook(a)
	if err != nil {
		return nil, err
	}
	tabs, notice, err := w.choose(options.Sheets)
	if err != nil {
		return nil, err
	}
	s := &Source{book: &book{workbook: w, options: options, area: options.area(), strings: newSharedStrings(), rows: store{room: 4 << 20}}, notice: notice}
	s.book.users.Add(1)
	if err := s.read(tabs); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (o *ReadOptions) area() Range {
	first, last := o.Range.First, o.Range.Last
	area := Range{Place{max(first.Column, 1), max(first.Row, 1)}, Place{cmp.Or(last.Column, MostColumns), cmp.Or(last.Row, mostRowNumber)}}
	if o.Skip != nil {
		area.First.Row += int(min(*o.Skip, mostRowNumber))
	}
	if o.CutLong && len(o.Columns) > 0 {
		area.Last.Column = min(area.Last.Column, area.First.Column+len(o.Columns)-1)
	}
	return area
}

func (s *Source) read(tabs []tab) error {
	b := s.book
	sheets, err := b.readSheets(tabs)
	if err != nil {
		return err
	}
	notices := []string{s.notice}
	for _, sheet := range sheets {
		if err := sheet.survey(); err != nil {
			return err
		}
		sheet.size, notices = sheet.rows.end-sheet.rows.at, append(notices, sheet.notices...)
	}
	s.notice = joinNotices(notices)
	if len(sheets) == 1 && b.options.SheetField == "" {
		s.Source = sheets[0]
		return nil
	}
	var names []string
	for _, t := range tabs {
		names = append(names, t.name)
	}
	s.Source, err = engine.NewSeries(b.ctx, names, b.options.SheetField, func(_ context.Context, i int) (engine.OpenSource, error) { return sheets[i], nil })
	return err
}

func joinNotices(notices []string) string {
	const mostTold = 3
	if notices = slices.DeleteFunc(notices, func(s string) bool { return s == "" }); len(notices) > mostTold {
		notices = append(notices[:mostTold], fmt.Sprintf("and %d more such notices", len(notices)-mostTold))
	}
	return strings.Join(notices, "; ")
}

func (b *book) readSheets(tabs []tab) (sheets []*Sheet, _ error) {
	// Some programs link to these parts and leave them out. A cell that needs one then says so.
	if b.parts[partKey(b.stylesPart)] != nil {
		if err := b.scan(b.stylesPart, func(x *scanner) { b.looks = readLooks(x) }); err != nil {
			return nil, b.damaged("its styles", err)
		}
	}
	if b.parts[partKey(b.stringsPart)] != nil {
		if err := b.scan(b.stringsPart, func(x *scanner) { b.strings.read(x, b.options.Null) }); err != nil {
			return nil, b.damaged("its strings", err)
		}
	}
	for _, t := range tabs {
		sheet := &Sheet{book: b, origin: b.name + " " + t.String(), rows: stretch{store: &b.rows, at: b.rows.size}}
		p := &parser{book: b, sheet: sheet, lookup: b.strings.newLookup()}
		if err := b.scan(t.part, func(x *scanner) { p.scanner = x; p.read() }); err != nil {
			where := t.String()
			if p.place.Row > 0 {
				where += " at " + Place{max(p.place.Column, 1), p.place.Row}.String()
			}
			return nil, b.damaged(where, err)
		}
		sheet.rows.end, sheets = b.rows.size, append(sheets, sheet)
	}
	return sheets, b.rows.flush()
}

// release discards the temporary files once nobody is left to read them.
func (b *book) release() {
	if b.users.Add(-1) == 0 {
		b.rows.tape.Close()
		b.strings.texts.tape.Close()
		b.strings.bounds.tape.Close()
	}
}

// Notice says what was left out without being asked, or is empty.
func (s *Source) Notice() string { return s.notice }

// Close ends the reading.
func (s *Source) Close() error {
	if !s.closed {
		s.closed = true
		s.book.release()
	}
	return nil
}

// Schema returns the columns. An empty sheet has none.
func (s *Sheet) Schema() record.Schema { return s.schema }

// Size returns the bytes of the rows in their compact form.
func (s *Sheet) Size() int64 { return s.size }

// Close does nothing, as a sheet lasts as long as its Source.
func (s *Sheet) Close() error { return nil }
