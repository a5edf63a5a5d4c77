package json

import (
	"encoding/binary"
	"errors"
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
	// start is how it starts, and short says that there is no more to it.
	start leadStart
	short bool
}

// leadStart is the first 16 bytes of a lead, as far as a colon.
type leadStart struct{ low, high uint64 }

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
	if p.own, p.parts = p.own[:0], 0; byteAt(s, 0) != '{' {
		return p.notObject(s)
	}

	p.row++
	at, hash := 0, uint64(0)
	for byteAt(s, at) != '}' {
		words, size := startOf(s[at:])
		hash = words.hash(size, hash)
		l := p.leads[hash]
		if l == nil || l.start != words || l.opens != (at == 0) || !l.short && !strings.HasPrefix(s[at:], l.text) {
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
		if !l.short {
			size = len(l.text)
		}
		start, k := skipBlanks(s, at+size), kind(0)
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

// startOf also returns the size of the start, which is more than 16 if it has no colon.
func startOf(s string) (w leadStart, size int) {
	if len(s) >= 16 {
		w = leadStart{load8(s), load8(s[8:])}
	} else {
		var short [16]byte
		copy(short[:], s)
		w = leadStart{binary.LittleEndian.Uint64(short[:]), binary.LittleEndian.Uint64(short[8:])}
	}
	// The two words are taken as one number, as a jump on which has the colon couldn't be foreseen.
	first, second := marksOf(w.low, ':'), marksOf(w.high, ':')
	low, borrow := bits.Sub64(first, 1, 0)
	high := second - borrow
	low, high = low^first, high^second
	return leadStart{w.low & low, w.high & high}, (bits.OnesCount64(low)+bits.OnesCount64(high))/8 + int(high>>63&^(second>>63))
}

// hash counts in the lead before, if this one is long, as long keys may start alike.
func (w leadStart) hash(size int, previous uint64) uint64 {
	if size <= 16 {
		previous = 0
	}
	upper, lower := bits.Mul64(w.low+previous, w.high^0x9E3779B97F4A7C15)
	return (upper ^ lower) * 0xC2B2AE3D27D4EB4F >> (64 - leadBits)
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
	if _, malformed := errors.AsType[*syntaxError](err); malformed || err == nil && atEnd(s, at) != nil {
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
		words, size := startOf(s[start:])
		k.leads[which] = &lead{strings.Clone(s[start:at]), k, start == 0, words, size <= 16 && size == at-start}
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
