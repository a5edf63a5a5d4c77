package xlsx

// This file is the styles that a target gives its cells.

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// Every style has a fixed number, so that workers needn't agree on one. A time's has that for milliseconds after it.
const (
	generalStyle = iota
	headerStyle
	// quotedStyle keeps a text that looks like a formula a text even if its cell is edited.
	quotedStyle
	numberStyle
	dateStyle
	timeStyle
	timestampStyle = timeStyle + 2
	// placesStyle is followed by those for each number of places, and then by those of the columns and the offsets.
	placesStyle = timestampStyle + 2
	ownStyles   = placesStyle + mostPlaces + 1

	mostQuarters    = date.MaxOffset / quarterSeconds
	mostFormatBytes = 255
	firstCustomID   = 164
)

// CheckFormat refuses a number format for which Excel would call the workbook damaged, as far as that is plain.
func CheckFormat(format string) error {
	bare := strings.NewReplacer(`\\`, "", `\"`, "", `\[`, "", `\]`, "").Replace(format)
	if len(format) > mostFormatBytes || !utf8.ValidString(format) || strings.Count(bare, `"`)%2 != 0 || strings.Count(bare, "[") != strings.Count(bare, "]") {
		return fmt.Errorf("%s is not one of Excel's number formats, such as #,##0.00 or dd/mm/yyyy", diag.Quote(format))
	}
	return nil
}

// styles holds the number format of each style, and notes which are used.
type styles struct {
	formats []string
	used    []atomic.Bool
	// zoned is the first of those for offsets.
	zoned int
}

func newStyles(options *WriteOptions) *styles {
	const stamp = "yyyy-mm-dd hh:mm:ss"
	formats := make([]string, ownStyles)
	formats[numberStyle], formats[dateStyle] = options.Number, cmp.Or(options.Date, "yyyy-mm-dd")
	formats[timeStyle], formats[timeStyle+1] = cmp.Or(options.Time, "hh:mm:ss"), cmp.Or(options.Time, "hh:mm:ss.000")
	formats[timestampStyle], formats[timestampStyle+1] = cmp.Or(options.Timestamp, stamp), cmp.Or(options.Timestamp, stamp+".000")
	for places := range mostPlaces + 1 {
		formats[placesStyle+places] = strings.TrimSuffix("0."+strings.Repeat("0", places), ".")
	}
	for _, own := range options.Formats {
		formats = append(formats, own.Format)
	}
	s := &styles{zoned: len(formats)}
	for i := range 2*mostQuarters + 1 {
		offset := `"` + string(date.AppendOffset(nil, int32(i>>1^-(i&1))*quarterSeconds)) + `"`
		formats = append(formats, cmp.Or(options.Timestamp, stamp+offset), cmp.Or(options.Timestamp, stamp+".000"+offset))
	}
	s.formats, s.used = formats, make([]atomic.Bool, len(formats))
	return s
}

// ofOffset returns the style that shows an offset after a timestamp. The nearest to UTC come first.
func (s *styles) ofOffset(quarters int) int { return s.zoned + 2*max(2*quarters, -2*quarters-1) }

func (s *styles) use(style int) {
	if !s.used[style].Load() {
		s.used[style].Store(true)
	}
}

func (s *styles) xml() string {
	count := quotedStyle + 1
	for style := range s.used {
		if s.used[style].Load() {
			count = max(count, style+1)
		}
	}
	var formats, cells []byte
	ids := map[string]int{}
	for style, format := range s.formats[:count] {
		id, font, more := 0, 0, ""
		switch {
		case style == headerStyle:
			font, more = 1, ` applyFont="1" quotePrefix="1"`
		case style == quotedStyle:
			more = ` quotePrefix="1"`
		case s.used[style].Load() && format != "":
			if id, more = ids[format], ` applyNumberFormat="1"`; id == 0 {
				id = firstCustomID + len(ids)
				escaped, _ := appendEscaped(nil, format)
				ids[format], formats = id, fmt.Appendf(formats, `<numFmt numFmtId="%d" formatCode="%s"/>`, id, escaped)
			}
		}
		cells = fmt.Appendf(cells, `<xf numFmtId="%d" fontId="%d" fillId="0" borderId="0" xfId="0"%s/>`, id, font, more)
	}
	if len(ids) > 0 {
		formats = fmt.Appendf(nil, `<numFmts count="%d">%s</numFmts>`, len(ids), formats)
	}
	return fmt.Sprintf(stylesXML, formats, count, cells)
}
