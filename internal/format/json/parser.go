package json

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
)

// key is a key of the rows, as one parser knows it.
type key struct {
	name string
	// column is its place in the schema, or -1.
	column int
	// leads holds how it was last spelled after another member, and as the first.
	leads [2]*lead
	// row is the last that had it, counting those that the parser has seen.
	row int64

	// kinds, first and place are what a survey finds: the values it has, and the first record and member with it.
	kinds kind
	first int64
	place int
}

// lead is what stands before a value, up to the colon: the record's brace or a comma, and a key.
type lead struct {
	text  string
	key   *key
	opens bool
}

// member is a key of a row, and where the record spells its value.
type member struct {
	key        *key
	start, end uint32
	kind       kind
}

const leadBits = 10

// parser checks records and finds their members. Whether they are UTF-8 is asked of a whole chunk.
type parser struct {
	checker
	keys map[string]*key
	// leads holds the latest that had each hash, which saves reading a key and looking it up.
	leads [1 << leadBits]*lead
	row   int64

	// members holds those of the last record, and own is their memory if it isn't a usual one.
	members, own []member

	usual template
	group group
}

// parse reads a record, from its first byte that isn't blank.
func (p *parser) parse(s string) (err error) {
	if byteAt(s, 0) != '{' {
		return p.notObject(s)
	}
	p.own = p.own[:0]
	p.row++
	at, hash := 0, uint64(0)
	for byteAt(s, at) != '}' {
		hash = hashLead(s[at:], hash)
		l := p.leads[hash]
		if l == nil || l.opens != (at == 0) || !strings.HasPrefix(s[at:], l.text) {
			if end := skipBlanks(s, max(at, 1)); byteAt(s, end) == '}' {
				at = end
				break
			}
			if l, err = p.learn(s, at); err != nil {
				return err
			}
			p.leads[hash] = l
		}
		if l.key.row == p.row {
			return twice(l.key.name)
		}
		l.key.row = p.row
		start, k := skipBlanks(s, at+len(l.text)), kind(0)
		if at, k, err = p.value(s, start, 1); err != nil {
			return l.key.blame(err)
		}
		p.own = append(p.own, member{})
		m := &p.own[len(p.own)-1]
		m.key, m.start, m.end, m.kind = l.key, uint32(start), uint32(at), k
	}
	p.members = p.own
	return atEnd(s, at+1)
}

// hashLead takes the first 16 bytes of s as far as a colon. Long keys may start alike, so the one before counts for those.
func hashLead(s string, previous uint64) uint64 {
	var low, high uint64
	if len(s) >= 16 {
		low, high = load8(s), load8(s[8:])
	} else {
		var short [16]byte
		copy(short[:], s)
		low, high = binary.LittleEndian.Uint64(short[:]), binary.LittleEndian.Uint64(short[8:])
	}
	first, second := marksOf(low, ':'), marksOf(high, ':')
	if low, high = low&(first^(first-1)), high&(second^(second-1)); first != 0 {
		high = 0
	}
	if first|second != 0 {
		previous = 0
	}
	upper, lower := bits.Mul64(low+previous, (high^0x9E3779B97F4A7C15)*0xC2B2AE3D27D4EB4F)
	return (upper ^ lower) * 0x9E3779B97F4A7C15 >> (64 - leadBits)
}

func (k *key) blame(err error) error { return fmt.Errorf("key %s: %w", diag.Quote(k.name), err) }

func atEnd(s string, at int) error {
	if at = skipBlanks(s, at); at < len(s) {
		return expected(theEnd, s, at)
	}
	return nil
}

func (p *parser) notObject(s string) error {
	at, _, err := p.value(s, 0, 1)
	if err != nil || atEnd(s, at) != nil {
		return expected("an object", s, 0)
	}
	return fmt.Errorf("a row must be an object, and this is %s", found(s))
}

var errTooManyKeys = &record.Fatal{Err: fmt.Errorf("the rows may have at most %d different keys, and these have more", MostKeys)}

// learn reads the lead that starts at that position.
func (p *parser) learn(s string, start int) (*lead, error) {
	at, which := 1, 1
	if start > 0 {
		if at = skipBlanks(s, start); byteAt(s, at) != ',' {
			return nil, expected("a comma or }", s, at)
		}
		at, which = at+1, 0
	}
	name, at, err := p.name(s, skipBlanks(s, at))
	if err != nil {
		return nil, err
	}
	k := p.keys[name]
	if k == nil {
		if len(p.keys) == MostKeys {
			return nil, errTooManyKeys
		}
		k = &key{name: strings.Clone(name), column: -1}
		p.keys[k.name] = k
	}
	if l := k.leads[which]; l == nil || l.text != s[start:at] {
		k.leads[which] = &lead{strings.Clone(s[start:at]), k, start == 0}
	}
	return k.leads[which], nil
}

// checkText returns the error for a record that has been parsed, if it isn't UTF-8.
func (p *parser) checkText(s string) error {
	at, err := notText(s)
	for _, m := range p.members {
		if at >= int(m.start) && at < int(m.end) {
			return m.key.blame(err)
		}
	}
	return err
}

// notText returns the first byte that isn't UTF-8 and its error, or -1 and nil.
func notText(s string) (int, error) {
	if utf8.ValidString(s) {
		return -1, nil
	}
	at := utf8check.FirstFault(s)
	return at, fmt.Errorf("the byte 0x%02X is not UTF-8, which JSON must be", s[at])
}
