package jtext

import (
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Loops over characters call these on every pass, so the compiled code does the usual work itself.

func total(m *rt.Impl) *rt.Impl {
	m.Total = true
	return m
}

// StringLength returns String.length as an overload.
func StringLength() *rt.Impl {
	m := total(rt.Fn1(func(e *rt.Env, s string) int32 { return int32(e.Text.Len(s)) }))
	return m.BindWith(func(e *rt.Env, _ int32, args []rt.Code) rt.Code {
		arg := rt.As[string](args[0])
		return rt.Computed(m.Result, func() int32 {
			s := arg.Get()
			if text.IsShortASCII(s) {
				return int32(len(s))
			}
			return int32(e.Text.Len(s))
		})
	})
}

// walked is the string that one place in a script last took a character from.
type walked struct {
	// text tells the string by its address, which means nothing after the row.
	text value.Value
	row  uint64
	// ascii is the string if it is known to be ASCII. Otherwise units may spell it.
	ascii string
	units []uint16
	asked int
}

func (w *walked) is(e *rt.Env, s string) bool { return w.text == value.OfString(s) && w.row == e.Row() }

// note is called for each character that w can't give. It looks through the string once that is likely to pay.
func (w *walked) note(e *rt.Env, s string) {
	const bytesPerCall, mostSpelled = 128, 1 << 20
	if !w.is(e, s) {
		w.text, w.row, w.ascii, w.units, w.asked = value.OfString(s), e.Row(), "", w.units[:0], 0
	}
	if w.asked++; w.asked == 1+len(s)/bytesPerCall && text.IsASCII(s) {
		w.ascii = s
	} else if w.asked == 2+len(s)/bytesPerCall && len(s) <= mostSpelled {
		for unit := range text.Chars(s) {
			w.units = append(w.units, unit)
		}
	}
}

func stringCharAt() *rt.Impl {
	m := rt.Fn2(CharAt)
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		arg, index, w := rt.As[string](args[0]), rt.As[int32](args[1]), new(walked)
		return rt.Computed(m.Result, func() uint16 {
			s, i := arg.Get(), index.Get()
			switch known := w.is(e, s); {
			case known && uint(i) < uint(len(w.ascii)):
				return uint16(w.ascii[i])
			case known && uint(i) < uint(len(w.units)):
				return w.units[i]
			}
			if w.note(e, s); uint(i) < uint(len(w.ascii)) {
				return uint16(w.ascii[i])
			}
			e.Site = site
			return CharAt(e, s, i)
		})
	})
}

// LetterAt returns the overload of a function that gives the character at an index as a string.
func LetterAt(letterAt func(*rt.Env, string, int32) string) *rt.Impl {
	m := rt.Fn2(letterAt)
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		arg, index, w := rt.As[string](args[0]), rt.As[int32](args[1]), new(walked)
		return rt.Computed(m.Result, func() string {
			s, i := arg.Get(), index.Get()
			switch known := w.is(e, s); {
			case known && uint(i) < uint(len(w.ascii)):
				return w.ascii[i : i+1]
			case known && uint(i) < uint(len(w.units)):
				return Letter(e, w.units[i])
			}
			if w.note(e, s); uint(i) < uint(len(w.ascii)) {
				return w.ascii[i : i+1]
			}
			e.Site = site
			return letterAt(e, s, i)
		})
	})
}
