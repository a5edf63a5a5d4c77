package convert

import (
	"strconv"

	"github.com/rowsmith/rowsmith/internal/value"
)

// Column converts values where they stand. It stops at one that doesn't fit, and returns its position.
func (c *Converter) Column(values []value.Value, arena *value.Arena) (at int, err error) {
	rule := &c.rule
	usual := !rule.Cells && !rule.Strict && !rule.Java && rule.NullIf == ""
	readsIntegers := usual && rule.To == Integer && c.numbers.plainIntegers
	writesIntegers := usual && rule.To == String && c.numbers.plainIntegers
	// Text with nothing to trim is common enough to spare it every other test.
	readsText := usual && rule.Width == 0 && rule.To != Unknown
	for i := range values {
		v := &values[i]
		switch kind := v.Kind(); {
		case kind == value.Long && writesIntegers:
			*v = value.OfString(arena.String(strconv.AppendInt(arena.Buffer(), v.Long(), 10)))
			continue
		case kind.IsText() && readsText && isBare(v.Str()):
			if readsIntegers {
				if n, ok := shortInteger(v.Str()); ok {
					*v = value.OfLong(n)
					continue
				}
			}
			if *v, err = c.read(v.Str()); err != nil && rule.NullIfBad {
				*v, err = value.Nil, nil
			}
		default:
			*v, err = c.Convert(*v, arena)
		}
		if err != nil {
			return i, err
		}
	}
	return len(values), nil
}

// isBare reports whether text surely starts and ends with something other than white space.
func isBare(s string) bool { return s != "" && s[0]-'!' <= '~'-'!' && s[len(s)-1]-'!' <= '~'-'!' }
