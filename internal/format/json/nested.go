package json

import "github.com/rowsmith/rowsmith/internal/value"

// ParseValue reads a text that is one JSON value. The result may borrow the text.
func ParseValue(text string) (value.Value, error) {
	p := parser{arena: &value.Arena{Copying: true}, builds: true}
	v, end, _, err := p.value(text, skipBlanks(text, 0), 1)
	if err != nil {
		return value.Nil, err
	}
	return v, atEnd(text, end)
}
