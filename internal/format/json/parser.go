package json

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// key is a key of the rows, as one parser knows it.
type key struct {
	name string
	// column is its place in the schema, or -1.
	column int
	// next is the key that followed it last time, and lead all that stood between its value and that one's.
	next *key
	lead string
	// row is the last that had it, counting those that the parser has seen.
	row int64

	// kinds, first and place are what a survey finds: the values it has, and the first record and member with it.
	kinds kind
	first int64
	place int
}

// member is a key of a row, and where the record spells its value.
type member struct {
	key        *key
	start, end uint32
	kind       kind
}

// parser reads records. Rows mostly spell the same keys in the same order, so it tries that first.
type parser struct {
	keys map[string]*key
	// opening stands before the first key of a row.
	opening key
	row     int64
	arena   *value.Arena
	// builds says that the values of lists and objects are wanted.
	builds bool

	// members holds those of the last record, and nested the values of those that are lists or objects.
	members []member
	nested  []value.Value
	stack   []value.Member
	// own is the memory of members for a record that isn't a usual one.
	own   []member
	usual template
	group group
}

// parse reads a record, from its first byte that isn't blank.
func (p *parser) parse(s string) (err error) {
	p.own, p.nested, p.stack = p.own[:0], p.nested[:0], p.stack[:0]
	if byteAt(s, 0) != '{' {
		return p.notObject(s)
	}
	p.row++
	for at, last := 1, &p.opening; ; last = last.next {
		if last.next != nil && strings.HasPrefix(s[at:], last.lead) {
			if at += len(last.lead); byteAt(s, at) <= ' ' {
				at = skipBlanks(s, at)
			}
		} else if end := skipBlanks(s, at); byteAt(s, end) == '}' {
			p.members = p.own
			return atEnd(s, end+1)
		} else if at, err = p.learn(s, at, last); err != nil {
			return err
		}
		next, start, k := last.next, at, plain
		if next.row == p.row {
			return twice(next.name)
		}
		switch next.row = p.row; byteAt(s, at) {
		case '"':
			end := at + 1
			for ; end+8 <= len(s); end += 8 {
				if stops := stopsIn(load8(s[end:])); stops != 0 {
					end += bits.TrailingZeros64(stops) / 8
					break
				}
			}
			if byteAt(s, end) == '"' {
				at = end + 1
			} else {
				at, k, err = scanString(s, at)
			}
		case '{', '[':
			var v value.Value
			v, at, k, err = p.value(s, at, 1)
			p.nested = append(p.nested, v)
		case '1', '2', '3', '4', '5', '6', '7', '8', '9':
			if at, k = skipDigits(s, at+1), whole; byteAt(s, at) == '.' && byteAt(s, at+1)-'0' <= 9 {
				at, k = skipDigits(s, at+2), fraction
			}
			if byteAt(s, at) != ',' || at-start > safeDigits {
				at, k, err = scanNumber(s, start)
			}
		default:
			at, k, err = scanScalar(s, at)
		}
		if err != nil {
			return fmt.Errorf("key %s: %w", diag.Quote(next.name), err)
		}
		p.own = append(p.own, member{})
		m := &p.own[len(p.own)-1]
		m.key, m.start, m.end, m.kind = next, uint32(start), uint32(at), k
	}
}

func atEnd(s string, at int) error {
	if at = skipBlanks(s, at); at < len(s) {
		return expected(theEnd, s, at)
	}
	return nil
}

func twice(name string) error { return fmt.Errorf("an object has the key %s twice", diag.Quote(name)) }

func (p *parser) notObject(s string) error {
	_, at, _, err := p.value(s, 0, 1)
	if err != nil || atEnd(s, at) != nil {
		return expected("an object", s, 0)
	}
	return fmt.Errorf("a row must be an object, and this is %s", found(s))
}

var errTooManyKeys = &record.Fatal{Err: fmt.Errorf("the rows may have at most %d different keys, and these have more", MostKeys)}

// learn reads the key that follows last's value, and returns where its own value starts.
func (p *parser) learn(s string, start int, last *key) (int, error) {
	name, at, err := p.name(s, start, last == &p.opening)
	if err != nil {
		return 0, err
	}
	k := p.keys[name]
	if k == nil {
		if len(p.keys) == MostKeys {
			return 0, errTooManyKeys
		}
		k = &key{name: strings.Clone(name), column: -1}
		p.keys[k.name] = k
	}
	last.next, last.lead = k, strings.Clone(s[start:at])
	return skipBlanks(s, at), nil
}

// name reads a key and its colon, and before them a comma unless it is the first.
func (p *parser) name(s string, at int, first bool) (string, int, error) {
	if at = skipBlanks(s, at); !first {
		if byteAt(s, at) != ',' {
			return "", 0, expected("a comma or }", s, at)
		}
		at = skipBlanks(s, at+1)
	}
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
	return content(s[at:end], k, p.arena), colon + 1, nil
}

var errTooDeep = fmt.Errorf("lists and objects may be at most %d deep, and these are deeper", MostDepth)

// value reads the value that starts at that position, and returns its end.
func (p *parser) value(s string, at, depth int) (v value.Value, end int, k kind, err error) {
	switch c := byteAt(s, at); {
	case c != '[' && c != '{':
		if end, k, err = scanScalar(s, at); err == nil && p.builds {
			v = scalar(s[at:end], k, p.arena)
		}
	case depth > MostDepth:
		err = errTooDeep
	case c == '[':
		v, end, err = p.list(s, at+1, depth)
		k = list
	default:
		v, end, err = p.object(s, at+1, depth)
		k = object
	}
	return v, end, k, err
}

func (p *parser) list(s string, at, depth int) (v value.Value, _ int, err error) {
	base := len(p.stack)
	for first := true; ; first = false {
		if at = skipBlanks(s, at); byteAt(s, at) == ']' {
			break
		}
		if !first {
			if byteAt(s, at) != ',' {
				return v, 0, expected("a comma or ]", s, at)
			}
			at = skipBlanks(s, at+1)
		}
		if v, at, _, err = p.value(s, at, depth+1); err != nil {
			return v, 0, err
		}
		if p.builds {
			p.stack = append(p.stack, value.Member{Value: v})
		}
	}
	if p.builds {
		var items []value.Value
		v, items = p.arena.List(len(p.stack) - base)
		for i := range items {
			items[i] = p.stack[base+i].Value
		}
		p.stack = p.stack[:base]
	}
	return v, at + 1, nil
}

// surelyDistinct reports whether there are few members and no two have one name.
func surelyDistinct(members []value.Member) bool {
	const few = 16
	if len(members) > few {
		return false
	}
	for i := range members {
		for j := range i {
			if a, b := members[i].Name, members[j].Name; len(a) == len(b) && (a == "" || a[0] == b[0] && a == b) {
				return false
			}
		}
	}
	return true
}

func (p *parser) object(s string, at, depth int) (v value.Value, _ int, err error) {
	base := len(p.stack)
	for byteAt(s, skipBlanks(s, at)) != '}' {
		var m value.Member
		if m.Name, at, err = p.name(s, at, len(p.stack) == base); err != nil {
			return v, 0, err
		}
		if m.Value, at, _, err = p.value(s, skipBlanks(s, at), depth+1); err != nil {
			return v, 0, err
		}
		p.stack = append(p.stack, m)
	}
	members := p.stack[base:]
	if p.stack = p.stack[:base]; p.builds {
		var kept []value.Member
		v, kept = p.arena.Record(len(members))
		copy(kept, members)
	}
	if surelyDistinct(members) {
		return v, skipBlanks(s, at) + 1, nil
	}
	slices.SortFunc(members, func(a, b value.Member) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(members); i++ {
		if members[i].Name == members[i-1].Name {
			return v, 0, twice(members[i].Name)
		}
	}
	return v, skipBlanks(s, at) + 1, nil
}
