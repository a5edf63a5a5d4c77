// Package jformat is java.util.Formatter, which String.format and printf stand on, and java.text.MessageFormat.
package jformat

import (
	"cmp"
	"slices"
	"strconv"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Append appends what String.format gives, in the flow's locale.
func Append(e *rt.Env, dst []byte, format string, args []value.Value) []byte {
	return appendIn(e, dst, jnumber.DefaultLocale(e), format, args)
}

// Format returns what String.format gives, in the flow's locale.
func Format(e *rt.Env, format string, args []value.Value) string {
	return e.String(Append(e, e.Buffer(), format, args))
}

func appendIn(e *rt.Env, dst []byte, l *jnumber.Locale, format string, args []value.Value) []byte {
	t := templates.Get(e, format, 0)
	for i := range t.specs {
		s := &t.specs[i]
		dst = text.Append(dst, s.before)
		start := len(dst)
		switch {
		case s.conversion == '%':
			dst = append(dst, '%')
		case s.conversion == 'n':
			dst = append(dst, '\n')
		case uint(s.argument) >= uint(len(args)):
			panic(rt.Errorf(missingArgument, "Format specifier '%s'", s).Explain("the format has no argument for %s", s))
		case s.isPlainWhole(args[s.argument]):
			dst = s.appendPlainWhole(dst, args[s.argument])
			continue
		default:
			dst = s.appendArgument(e, dst, l, args[s.argument])
		}
		if s.upper {
			dst = upperFrom(dst, start, l)
		}
		if s.width > 0 {
			dst = s.justify(dst, start)
		}
		rt.CheckText(len(dst))
	}
	return text.Append(dst, t.end)
}

// appendArgument reads an undeclared cell as what the conversion takes. A blank one is no number or date, and fails.
func (s *spec) appendArgument(e *rt.Env, dst []byte, l *jnumber.Locale, v value.Value) []byte {
	given := v
	switch s.conversion {
	case 's':
		s.forbid(alternate)
		return s.truncate(e, rt.AppendText(e, dst, v), len(dst))
	case 'b':
		v = e.Read(v, record.Boolean)
		return s.truncate(e, strconv.AppendBool(dst, !v.IsNull() && (v.Kind() != value.Bool || v.Bool())), len(dst))
	case 't':
		v = e.ReadTemporal(v)
	case 'c', 'h':
	default:
		v = e.Read(v, record.Exact)
	}
	if v.IsNull() && !given.IsNull() {
		panic(e.Blank(given))
	}
	if v.IsNull() {
		// Java treats null as text whatever the conversion, so that %.2f gives "nu".
		return s.truncate(e, append(dst, "null"...), len(dst))
	}
	switch s.conversion {
	case 'h':
		return s.truncate(e, strconv.AppendUint(dst, uint64(uint32(rt.Hash(e, v))), 16), len(dst))
	case 'c':
		return s.appendChar(dst, v)
	case 't':
		return s.appendTime(e, dst, l, v)
	case 'd', 'o', 'x':
		return s.appendWhole(dst, l, v)
	}
	return s.appendReal(dst, l, v)
}

func (s *spec) mismatch(v value.Value) *rt.Exception {
	class := rt.ClassOf(v)
	switch class {
	case rt.Cell:
		class = rt.String
	case rt.GString:
		return rt.Errorf(wrongArgument, "%c != org.codehaus.groovy.runtime.GStringImpl", cmp.Or(s.field, s.conversion))
	}
	return rt.Errorf(wrongArgument, "%c != %s", cmp.Or(s.field, s.conversion), class.Name).
		Explain("IllegalFormatConversionException: %s can't format a value of the class %s", s, class.Simple())
}

func (s *spec) appendChar(dst []byte, v value.Value) []byte {
	if k := v.Kind(); k != value.Char && (k < value.Byte || k > value.Int) {
		panic(s.mismatch(v))
	}
	if uint32(v.Int()) > unicode.MaxRune {
		panic(rt.Errorf(illegalCodePoint, "Code point = %#x", uint32(v.Int())))
	}
	return text.AppendCodePoint(dst, v.Int())
}

// truncate cuts what was appended from start to the precision.
func (s *spec) truncate(e *rt.Env, dst []byte, start int) []byte {
	if s.precision < 0 || len(dst)-start <= s.precision {
		return dst
	}
	if text.IsASCII(value.Borrow(dst[start : start+s.precision+1])) {
		return dst[:start+s.precision]
	}
	if kept, ok := e.Text.Slice(string(dst[start:]), 0, s.precision); ok {
		return append(dst[:start], kept...)
	}
	return dst
}

func upperFrom(dst []byte, start int, l *jnumber.Locale) []byte {
	end, written := len(dst), value.Borrow(dst[start:])
	if l.Language == "tr" || l.Language == "az" {
		dst = text.AppendUpperTurkish(dst, written)
	} else if upper, changed := text.Upper(dst, written); changed {
		dst = upper
	} else {
		return dst
	}
	return append(dst[:start], dst[end:]...)
}

// justify pads what was appended from start with blanks.
func (s *spec) justify(dst []byte, start int) []byte {
	missing := s.width - text.Len(value.Borrow(dst[start:]))
	if s.flags&left != 0 {
		start = len(dst)
	}
	return insert(dst, start, ' ', missing)
}

// insert puts n copies of c at a place in dst.
func insert(dst []byte, at int, c byte, n int) []byte {
	if n <= 0 {
		return dst
	}
	dst = slices.Grow(dst, n)[:len(dst)+n]
	copy(dst[at+n:], dst[at:])
	for i := range n {
		dst[at+i] = c
	}
	return dst
}
