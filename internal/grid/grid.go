// Package grid lays rows out as an aligned table for a terminal, so that no two different values look alike.
package grid

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Null is how a null is shown.
const Null = "null"

// Style is how a cell stands out where there is colour.
type Style string

// The styles, as their SGR parameters.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// Paint returns text in the style, or as it is without colour.
func (s Style) Paint(text string, colour bool) string {
	if !colour || s == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Cell is one cell of a table. Text holds only what can be seen, as that of [Show] does.
type Cell struct {
	// Mark, unless it is 0, stands in the gutter before the text.
	Mark  byte
	Text  string
	Style Style
}

// widths never depends on the host's locale.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Show returns text as it is if that can't mislead, and otherwise in single quotes, with escapes for what can't be
// seen. If most isn't 0, what doesn't fit in that many columns is cut, and ends with an ellipsis.
func Show(text string, most int) string {
	if most > 0 && len(text) > 64*most {
		text = strings.ToValidUTF8(text[:64*most], "\uFFFD") + strings.Repeat(".", most)
	}
	if text == "" || text == Null || text[0] == '\'' || text[0] == ' ' || strings.HasSuffix(text, " ") || strings.HasSuffix(text, "…") ||
		!utf8.ValidString(text) || strings.ContainsFunc(text, isHidden) {
		text = quote(text)
	}
	if most > 0 {
		text = widths.Truncate(text, most, "…")
	}
	return text
}

func isHidden(r rune) bool { return !unicode.IsPrint(r) }

func quote(text string) string {
	out := []byte{'\''}
	for i, r := range text {
		switch at := strings.IndexRune("\n\r\t\\'", r); {
		case at >= 0:
			out = append(out, '\\', `nrt\'`[at])
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			out = fmt.Appendf(out, `\x%02x`, text[i])
		case !isHidden(r):
			out = utf8.AppendRune(out, r)
		case r > 0xFFFF:
			out = fmt.Appendf(out, `\U%08x`, r)
		default:
			out = fmt.Appendf(out, `\u%04x`, r)
		}
	}
	return string(append(out, '\''))
}

// gutter is the room between two columns, of which a mark takes one place.
const gutter = 3

func roomOf(rows [][]Cell) (room []int) {
	for _, row := range rows {
		for column, cell := range row {
			if column == len(room) {
				room = append(room, 0)
			}
			room[column] = max(room[column], widths.StringWidth(cell.Text))
		}
	}
	return room
}

// Fold is Format for a screen of that width, or of any if it is 0. Columns that don't fit go in further blocks.
func Fold(rows [][]Cell, width int, colour bool) string {
	var blocks []string
	room, part := roomOf(rows), make([][]Cell, len(rows))
	for start, end := 0, 0; start < len(room); start = end {
		used := 1 + room[start]
		for end = start + 1; end < len(room) && (width == 0 || used+gutter+room[end] <= width); end++ {
			used += gutter + room[end]
		}
		for i, row := range rows {
			part[i] = row[start:end]
		}
		blocks = append(blocks, Format(part, colour))
	}
	return strings.Join(blocks, "\n")
}

// Format returns the lines of a table whose rows are all as long.
func Format(rows [][]Cell, colour bool) string {
	room := roomOf(rows)
	var out strings.Builder
	for _, row := range rows {
		owed := 0
		for column, cell := range row {
			mark := " "
			if cell.Mark != 0 {
				mark = string(cell.Mark)
			}
			out.WriteString(strings.Repeat(" ", owed) + cell.Style.Paint(mark+cell.Text, colour))
			owed = room[column] - widths.StringWidth(cell.Text) + gutter - 1
		}
		out.WriteByte('\n')
	}
	return out.String()
}
