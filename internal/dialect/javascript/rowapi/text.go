package rowapi

import (
	"strconv"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// edit makes the Value text, and unless it is null, changes that.
func (v *Value) edit(e *rt.Env, f func(s string) string) *Value {
	if !v.null && !v.held.IsNull() {
		return v.setText(f(v.text(e)))
	}
	v.null = true
	return v.setType(e, str)
}

// whole reads a count that may be given as a Value.
func whole(e *rt.Env, n value.Value) int32 { return value.OfDouble(asValue(e, n).number(e)).AsInt() }

func declareText(lib *rt.Library) {
	c := lib.Class(ValueClass)
	plain := func(f func(string) string) func(*rt.Env, string) string {
		return func(_ *rt.Env, s string) string { return f(s) }
	}
	for _, m := range []struct {
		name, doc string
		f         func(*rt.Env, string) string
	}{
		{"upper", "in upper case", jtext.ToUpperCase}, {"lower", "in lower case", jtext.ToLowerCase},
		{"initcap", "with a capital for each word", added.InitCap}, {"trim", "without white space at either end", plain(text.Strip)},
		{"byteToHexEncode", "as two hexadecimal digits for each character", toHex(2)}, {"hexToByteDecode", "read as byteToHexEncode writes it", fromHex(2)},
		{"charToHexEncode", "as four hexadecimal digits for each character", toHex(4)}, {"hexToCharDecode", "read as charToHexEncode writes it", fromHex(4)},
	} {
		c.Method(m.name, "Becomes its text "+m.doc+".", rt.Fn1(func(e *rt.Env, v *Value) *Value {
			return v.edit(e, func(s string) string { return m.f(e, s) })
		}))
	}
	for _, side := range []struct {
		letter string
		strip  func(string) string
	}{{"l", text.StripLeading}, {"r", text.StripTrailing}} {
		c.Method(side.letter+"trim", "Becomes its text without white space at that end.", rt.Fn1(func(e *rt.Env, v *Value) *Value {
			return v.edit(e, func(s string) string {
				if v.typ != str {
					s = v.shown(e, true)
				}
				return side.strip(s)
			})
		}))
		padding := func(e *rt.Env, v *Value, length, with value.Value) *Value {
			n := whole(e, length)
			v.edit(e, func(s string) string { return pad(e, s, asValue(e, with).text(e), int(n), side.letter == "l") }).setLength(n)
			return v
		}
		c.Method(side.letter+"pad", "Pads or cuts its text at that end to a length, with blanks or a filler.", rt.Fn3(padding),
			rt.Fn2(func(e *rt.Env, v *Value, length value.Value) *Value {
				return padding(e, v, length, value.OfString(" "))
			}))
	}
	c.Method("length", "Becomes the length of its text.", rt.Fn1(length))
	c.Method("leftstr", "Keeps the first characters of its text.", end(func(n, length int32) (from, to int32) { return 0, min(n, length) }))
	c.Method("rightstr", "Keeps the last characters of its text.", end(func(n, length int32) (from, to int32) { return max(0, length-n), length }))
	c.Method("substr", "Keeps its text from a position, counted from 0, and optionally up to another.", rt.Fn3(substr),
		rt.Fn2(func(e *rt.Env, v *Value, from value.Value) *Value { return substr(e, v, from, value.OfInt(-1)) }))
	c.Method("replace", "Replaces each occurrence of a plain text.", rt.Fn3(replace))
	withOther(c, "startsWith", "Becomes whether its text starts with another.", func(e *rt.Env, v, prefix *Value) *Value {
		null := v.null || prefix.null
		v.setBool(text.HasPrefix(v.text(e), prefix.text(e))).null = null
		return v
	})
}

func pad(e *rt.Env, s, filler string, length int, before bool) string {
	if filler == "" {
		panic(rt.Errorf(rt.Arithmetic, "/ by zero").Explain("a Value can't be padded with an empty text"))
	}
	filler = jtext.Repeat(e, filler, int32(max(0, (length-text.Len(s))/text.Len(filler)+1)))
	from := 0
	if before {
		s = e.Concat(filler, s)
		from = text.Len(s) - length
	} else {
		s = e.Concat(s, filler)
	}
	if length > 0 {
		s, _ = e.Text.Slice(s, from, from+length)
	}
	return s
}

func length(e *rt.Env, v *Value) *Value {
	if v.null {
		return v.set(value.OfLong(0))
	}
	if v.typ != str {
		panic(v.wrongType("length", "a String"))
	}
	return v.setNumber(float64(text.Len(v.text(e))))
}

// end declares a method that keeps a part at one end of a text. An empty text becomes null.
func end(span func(n, length int32) (from, to int32)) *rt.Impl {
	return rt.Fn2(func(e *rt.Env, v *Value, n value.Value) *Value {
		v.null = v.text(e) == ""
		return v.edit(e, func(s string) string {
			from, to := span(whole(e, n), int32(text.Len(s)))
			return jtext.Substring(e, s, from, to)
		})
	})
}

func substr(e *rt.Env, v *Value, start, end value.Value) *Value {
	return v.edit(e, func(s string) string {
		from, to := whole(e, start), whole(e, end)
		if to < 0 {
			to = int32(text.Len(s))
		}
		if from < 0 {
			return s
		}
		return jtext.Substring(e, s, from, to)
	})
}

func replace(e *rt.Env, v *Value, old, with value.Value) *Value {
	from, to := asValue(e, old), asValue(e, with)
	if v.null = v.null || from.null || to.null; v.null {
		return v
	}
	return v.edit(e, func(s string) string { return jtext.Replace(e, s, from.text(e), to.text(e)) })
}

func toHex(digits int) func(*rt.Env, string) string {
	return func(e *rt.Env, s string) string {
		rt.CheckText(len(s) * digits)
		out := e.Buffer()
		for c := range text.Chars(s) {
			for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
				out = append(out, "0123456789ABCDEF"[c>>shift&15])
			}
		}
		return e.String(out)
	}
}

// fromHex lets the first character have fewer digits.
func fromHex(digits int) func(*rt.Env, string) string {
	return func(_ *rt.Env, s string) string {
		var out []byte
		for n := (len(s)+digits-1)%digits + 1; s != ""; s, n = s[n:], digits {
			c, err := strconv.ParseUint(s[:n], 16, 16)
			if err != nil {
				panic(rt.Errorf(valueException, "%q is not hexadecimal", s[:n]))
			}
			out = text.AppendChar(out, uint16(c))
		}
		return string(out)
	}
}
