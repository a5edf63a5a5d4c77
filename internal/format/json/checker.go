package json

import (
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// checker finds where values end, and what is wrong with them.
type checker struct {
	arena *value.Arena
	// names is a stack of the keys of the objects that are open.
	names []string
	// loose says that some list or object has had blanks between its parts.
	loose bool
	// parts counts those of the lists and objects of a record.
	parts int
}

var errTooDeep = fmt.Errorf("lists and objects may be at most %d deep, and these are deeper", MostDepth)

var errTooManyParts = fmt.Errorf("the lists and objects of a record may hold at most %d values, and these hold more", limit.Items)

// value checks the value that starts at that position, and returns its end.
func (c *checker) value(s string, at, depth int) (end int, k kind, err error) {
	switch b := byteAt(s, at); {
	case b == '"':
		if end = skipPlain(s, at+1); byteAt(s, end) == '"' {
			return end + 1, plain, nil
		}
		return scanString(s, at)
	case b-'1' < 9:
		if end, k = text.SkipDigits(s, at+1), whole; byteAt(s, end) == '.' && byteAt(s, end+1)-'0' <= 9 {
			end, k = text.SkipDigits(s, end+2), fraction
		}
		if b = byteAt(s, end); (b == ',' || b == '}' || b == ']') && end-at <= safeDigits {
			return end, k, nil
		}
		return scanNumber(s, at)
	case b != '[' && b != '{':
		return scanScalar(s, at)
	case depth > MostDepth:
		return 0, 0, errTooDeep
	case b == '[':
		end, err = c.list(s, at+1, depth)
		return end, list, err
	}
	base := len(c.names)
	end, err = c.object(s, at+1, depth)
	c.names = c.names[:base]
	return end, object, err
}

// next returns the first byte that isn't blank, and its position.
func (c *checker) next(s string, at int) (byte, int) {
	for ; uint(at) < uint(len(s)); at++ {
		if b := s[at]; !isBlank(b) {
			return b, at
		}
		c.loose = true
	}
	return 0, at
}

func (c *checker) list(s string, at, depth int) (_ int, err error) {
	b, at := c.next(s, at)
	if b == ']' {
		return at + 1, nil
	}
	for {
		if at, _, err = c.value(s, at, depth+1); err != nil {
			return 0, err
		} else if c.parts++; c.parts > limit.Items {
			return 0, errTooManyParts
		}
		if b, at = c.next(s, at); b == ']' {
			return at + 1, nil
		} else if b != ',' {
			return 0, expected("a comma or ]", s, at)
		}
		_, at = c.next(s, at+1)
	}
}

func (c *checker) object(s string, at, depth int) (_ int, err error) {
	b, at := c.next(s, at)
	if b == '}' {
		return at + 1, nil
	}
	// seen has a bit for a hash of each key, so that few objects need a closer look for one that comes twice.
	var seen, again uint64
	for base := len(c.names); ; {
		var name string
		if end := skipPlain(s, at+1); b == '"' && end+1 < len(s) && s[end] == '"' && s[end+1] == ':' {
			name, at = s[at+1:end], end+2
		} else if name, at, err = c.name(s, at); err != nil {
			return 0, err
		} else {
			c.loose = c.loose || s[at-2] != '"'
		}
		bit := uint64(1) << ((3*byteAt(name, 0) + 7*byteAt(name, len(name)-1) + byte(len(name))) % 64)
		seen, again, c.names = seen|bit, again|seen&bit, append(c.names, name)
		_, at = c.next(s, at)
		if at, _, err = c.value(s, at, depth+1); err != nil {
			return 0, err
		} else if c.parts++; c.parts > limit.Items {
			return 0, errTooManyParts
		}
		switch b, at = c.next(s, at); {
		case b == ',':
			b, at = c.next(s, at+1)
		case b != '}':
			return 0, expected("a comma or }", s, at)
		case again != 0:
			return at + 1, checkDistinct(c.names[base:])
		default:
			return at + 1, nil
		}
	}
}

// name reads a key and its colon.
func (c *checker) name(s string, at int) (string, int, error) {
	if byteAt(s, at) != '"' {
		return "", 0, expected("a key in double quotes", s, at)
	}
	end, k, err := scanString(s, at)
	if err != nil {
		return "", 0, err
	}
	colon := skipBlanks(s, end)
	if byteAt(s, colon) != ':' {
		return "", 0, expected("a colon", s, colon)
	}
	return content(s[at:end], k, c.arena), colon + 1, nil
}

// checkDistinct may put the names in another order.
func checkDistinct(names []string) error {
	reach := 24
	if len(names) > reach {
		slices.Sort(names)
		reach = 1
	}
	for i, a := range names {
		for _, b := range names[max(i-reach, 0):i] {
			if len(a) == len(b) && byteAt(a, 0) == byteAt(b, 0) && a == b {
				return twice(a)
			}
		}
	}
	return nil
}

func twice(name string) error { return fmt.Errorf("an object has the key %s twice", diag.Quote(name)) }
