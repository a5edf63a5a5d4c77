package json

import "github.com/rowsmith/rowsmith/internal/value"

// ParseValue reads a text that is one JSON value. The result may borrow the text.
func ParseValue(text string) (value.Value, error) {
	c, start := checker{arena: &value.Arena{Copying: true}}, skipBlanks(text, 0)
	end, _, err := c.value(text, start, 1)
	if err == nil {
		_, err = notText(text)
	}
	if err != nil {
		return value.Nil, err
	}
	v, _ := new(builder).value(text, start, c.arena)
	return v, atEnd(text, end)
}

// builder makes the values of text that a checker has passed.
type builder struct {
	// stack holds the parts of the lists and objects that are open.
	stack []value.Member
}

// value returns the value that starts at that position, and its end.
func (b *builder) value(s string, at int, arena *value.Arena) (v value.Value, _ int) {
	opening := s[at]
	if opening == '"' {
		text, end := textAt(s, at, arena)
		return value.OfString(text), end
	} else if !isNested(opening) {
		end, k, _ := scanScalar(s, at)
		return scalar(s[at:end], k, arena), end
	}
	base := len(b.stack)
	for at = skipBlanks(s, at+1); s[at] != ']' && s[at] != '}'; {
		var name string
		if opening == '{' {
			name, at = textAt(s, at, arena)
			at = skipBlanks(s, skipBlanks(s, at)+1)
		}
		v, at = b.value(s, at, arena)
		b.stack = append(b.stack, value.Member{})
		m := &b.stack[len(b.stack)-1]
		m.Name, m.Value = name, v
		if at = skipBlanks(s, at); s[at] == ',' {
			at = skipBlanks(s, at+1)
		}
	}
	parts := b.stack[base:]
	if b.stack = b.stack[:base]; opening == '{' {
		v, members := arena.Record(len(parts))
		copy(members, parts)
		return v, at + 1
	}
	v, items := arena.List(len(parts))
	for i := range items {
		items[i] = parts[i].Value
	}
	return v, at + 1
}

// textAt returns the content of the string whose quote is at that position, and its end.
func textAt(s string, at int, arena *value.Arena) (string, int) {
	if end := skipPlain(s, at+1); s[end] == '"' {
		return s[at+1 : end], end + 1
	}
	end, k, _ := scanString(s, at)
	return content(s[at:end], k, arena), end
}
