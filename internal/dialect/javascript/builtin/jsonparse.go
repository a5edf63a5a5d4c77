package builtin

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func parseJSON(e *rt.Env, s string, reviver value.Value) value.Value {
	e.Work(len(s) / 8)
	r := jsonReader{e: e, s: s}
	v := r.value()
	if r.next(); r.at < len(s) {
		r.fail()
	}
	if f, ok := reviver.Object().(*rt.Closure); ok {
		return revive(e, f, value.OfString(""), v)
	}
	return v
}

// jsonReader reads strict JSON.
type jsonReader struct {
	e         *rt.Env
	s         string
	at, depth int
}

// fail throws, in the words that encoding/json has for the text.
func (r *jsonReader) fail() {
	panic(js.Errorf(js.SyntaxError, "%v", json.Unmarshal([]byte(r.s), new(json.RawMessage))))
}

// next skips blanks, and returns the byte after them, or 0 at the end.
func (r *jsonReader) next() byte {
	for ; r.at < len(r.s); r.at++ {
		if c := r.s[r.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// takes passes a sign if it comes next.
func (r *jsonReader) takes(sign byte) bool {
	if r.next() != sign {
		return false
	}
	r.at++
	return true
}

func (r *jsonReader) word(spelling string, v value.Value) value.Value {
	if !strings.HasPrefix(r.s[r.at:], spelling) {
		r.fail()
	}
	r.at += len(spelling)
	return v
}

func (r *jsonReader) value() value.Value {
	switch r.next() {
	case '"':
		return value.OfString(r.text())
	case 't':
		return r.word("true", value.OfBool(true))
	case 'f':
		return r.word("false", value.OfBool(false))
	case 'n':
		return r.word("null", value.Nil)
	case '[':
		a := js.MakeArray(r.e, 0)
		for more := r.open(']'); more; more = r.goesOn(']') {
			a.Push(r.e, r.value())
		}
		return value.OfObject(a)
	case '{':
		return value.OfObject(r.object())
	}
	return value.OfDouble(r.number())
}

func (r *jsonReader) object() *js.Object {
	o := js.MakeObject(r.e)
	var seen uint64 // a bit for the hash of each key, so that few are searched for
	for more := r.open('}'); more; more = r.goesOn('}') {
		if r.next() != '"' {
			r.fail()
		}
		key, bit := r.text(), uint64(1)
		if key == "__proto__" && !json.Valid([]byte(r.s)) {
			r.fail() // before the key is refused
		} else if key != "" {
			bit <<= (key[0] + 5*key[len(key)-1] + 11*byte(len(key))) % 64
		}
		if !r.takes(':') {
			r.fail()
		}
		if v := r.value(); seen&bit == 0 {
			o.Add(r.e, key, v)
		} else {
			o.Set(r.e, key, v)
		}
		seen |= bit
	}
	return o
}

// open passes an opening bracket, and reports whether anything stands before the closing one.
func (r *jsonReader) open(closing byte) bool {
	const deepest = 10000 // as in encoding/json
	if r.at++; r.depth == deepest {
		r.fail()
	}
	if r.takes(closing) {
		return false
	}
	r.depth++
	return true
}

func (r *jsonReader) goesOn(closing byte) bool {
	sign := r.next()
	if r.at++; sign == ',' {
		return true
	} else if sign != closing {
		r.fail()
	}
	r.depth--
	return false
}

// skips passes the next byte if it is a or b.
func (r *jsonReader) skips(a, b byte) bool {
	if r.at == len(r.s) || r.s[r.at] != a && r.s[r.at] != b {
		return false
	}
	r.at++
	return true
}

// digits passes at least one digit, and returns n with them after it, if there are few.
func (r *jsonReader) digits(n int64) int64 {
	s, at := r.s, r.at
	for ; at < len(s) && s[at]-'0' < 10; at++ {
		n = 10*n + int64(s[at]-'0')
	}
	if at == r.at {
		r.fail()
	}
	r.at = at
	return n
}

func (r *jsonReader) number() float64 {
	const exactDigits = 15
	start, n, scale := r.at, int64(0), 1.0
	if r.skips('-', '-') {
		scale = -1
	}
	if !r.skips('0', '0') {
		n = r.digits(0)
	}
	if point := r.at + 1; r.skips('.', '.') {
		n = r.digits(n)
		scale *= math.Pow10(r.at - point)
	}
	if r.skips('e', 'E') {
		r.skips('+', '-')
		r.digits(0)
	} else if r.at-start <= exactDigits {
		return float64(n) / scale
	}
	f, _ := js.LeadingNumber(r.s[start:r.at])
	return f
}

// plainEnd returns where the first quote, backslash or control character is from a place on, or the end of s.
func plainEnd(s string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(s); at += 8 {
		// A byte that is below what is taken from it sets its high bit, and may spoil only the bytes after it.
		word := binary.LittleEndian.Uint64(value.View(s[at : at+8]))
		if found := ((word ^ '"'*ones - ones) | (word ^ '\\'*ones - ones) | (word - ' '*ones)) &^ word & highs; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(s) && s[at] != '"' && s[at] != '\\' && s[at] >= ' ' {
		at++
	}
	return at
}

// text reads the string whose quote comes next.
func (r *jsonReader) text() string {
	var unescaped []byte
	for r.at++; ; {
		s, end := r.s, plainEnd(r.s, r.at)
		if end == len(s) || s[end] < ' ' {
			r.fail()
		}
		plain, rest := s[r.at:end], s[end+1:]
		switch r.at = end + 1; {
		case s[end] == '"' && unescaped == nil:
			return plain
		case s[end] == '"':
			return r.e.String(text.Append(unescaped, plain))
		case unescaped == nil:
			unescaped = r.e.Buffer()
		}
		unescaped = text.Append(unescaped, plain)
		if c, ok := hexAfter(rest, "u", 4); ok {
			unescaped, r.at = text.AppendChar(unescaped, c), r.at+5
		} else if i := strings.Index(escapeLetters, rest[:min(1, len(rest))]); i >= 0 && rest != "" {
			unescaped, r.at = append(unescaped, escapedChars[i]), r.at+1
		} else {
			r.fail()
		}
	}
}

// revive passes the parts of v through f, the innermost first, and then v itself.
func revive(e *rt.Env, f *rt.Closure, key, v value.Value) value.Value {
	part := func(key value.Value) {
		if revived := revive(e, f, key, Element(e, v, key)); revived == js.Undefined {
			Delete(e, v, key.Str())
		} else {
			Assign(e, v, key, revived)
		}
	}
	e.Enter()
	switch o := v.Object().(type) {
	case *js.Array:
		for i := range len(o.Items) {
			part(value.OfString(strconv.Itoa(i)))
		}
	case *js.Object:
		for _, name := range Keys(e, v).Items {
			part(name)
		}
	}
	e.Leave()
	return js.Call(e, f, key, v)
}
