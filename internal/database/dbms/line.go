package dbms

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/value"
)

// escapes holds the letter that follows a backslash for each byte that needs one in a line of tab-separated text, as
// PostgreSQL's COPY and MySQL's LOAD DATA both read it.
var escapes = [256]byte{'\\': '\\', '\t': 't', '\n': 'n', '\r': 'r', 0: '0'}

// NullText is a null in such a line.
const NullText = `\N`

// AppendLine appends a row as such a line. other appends a value that is neither text nor null.
func AppendLine(dst []byte, row []value.Value, other func([]byte, value.Value) []byte) []byte {
	for _, v := range row {
		switch v.Kind() {
		case value.String:
			dst = AppendEscaped(dst, v.Str())
		case value.Null:
			dst = append(dst, NullText...)
		default:
			dst = other(dst, v)
		}
		dst = append(dst, '\t')
	}
	dst[len(dst)-1] = '\n'
	return dst
}

// AppendEscaped appends text as a cell of such a line.
func AppendEscaped(dst []byte, text string) []byte {
	start := 0
	for i := range len(text) {
		if letter := escapes[text[i]]; letter != 0 {
			dst, start = append(append(dst, text[start:i]...), '\\', letter), i+1
		}
	}
	return append(dst, text[start:]...)
}

// Unescape is the reverse of AppendEscaped.
func Unescape(cell string) string {
	if !strings.Contains(cell, `\`) {
		return cell
	}
	text := make([]byte, 0, len(cell))
	for i := 0; i < len(cell); i++ {
		c := cell[i]
		if c == '\\' {
			i++
			c = byte(slices.Index(escapes[:], cell[i]))
		}
		text = append(text, c)
	}
	return string(text)
}
