package xlsx

import (
	"encoding/binary"

	"github.com/rowsmith/rowsmith/internal/value"
)

// sharedStrings holds the texts that cells name by number.
type sharedStrings struct {
	// bounds has eight bytes for where each string starts in texts, and for where the last ends.
	texts, bounds store
	count         int
	// unusual has a bit for each string that is blank, long or the null text, and so can't wait to be looked up.
	unusual []uint64
}

func newSharedStrings() *sharedStrings {
	return &sharedStrings{texts: store{room: 8 << 20}, bounds: store{room: 2 << 20}}
}

func (s *sharedStrings) read(x *scanner, null string) {
	var text []byte
	bound := make([]byte, 8)
	x.fail(s.bounds.add(bound))
	for x.err == nil {
		raw, rest, quick := "", "", false
		if len(x.rest) > len("<si><t>") && x.rest[:len("<si><t>")] == "<si><t>" {
			raw, rest, quick = upTo(x.rest[len("<si><t>"):], "</t></si>")
		}
		if quick {
			var err error
			text, err = appendText(text[:0], raw)
			x.rest = rest
			x.fail(err)
		} else if !x.next() {
			break
		} else if x.at("si") {
			text = x.appendRich(text[:0])
		} else {
			continue
		}
		if s.count%64 == 0 {
			s.unusual = append(s.unusual, 0)
		}
		if t := value.Borrow(text); len(t) > shortBytes || t == null || isBlank(t) {
			s.unusual[s.count/64] |= 1 << (s.count % 64)
		}
		s.count++
		x.fail(s.texts.add(text))
		binary.LittleEndian.PutUint64(bound, uint64(s.texts.size))
		x.fail(s.bounds.add(bound))
	}
	x.fail(s.texts.flush())
	x.fail(s.bounds.flush())
}

func isBlank(text string) bool { return text == "" || text[0] <= ' ' && value.Trim(text) == "" }

func (s *sharedStrings) isUnusual(number int) bool { return s.unusual[number/64]>>(number%64)&1 != 0 }

// lookup is one goroutine's way to the strings.
type lookup struct{ texts, bounds view }

func (s *sharedStrings) newLookup() lookup {
	return lookup{view{store: &s.texts}, view{store: &s.bounds}}
}

// text returns a string, which is good as long as those of the arena.
func (l *lookup) text(number int64, arena *value.Arena) (string, error) {
	bounds, _, err := l.bounds.read(8*number, 16)
	if err != nil {
		return "", err
	}
	start := binary.LittleEndian.Uint64(bounds)
	text, lasting, err := l.texts.read(int64(start), int(binary.LittleEndian.Uint64(bounds[8:])-start))
	if lasting {
		return value.Borrow(text), err
	}
	return arena.String(append(arena.Buffer(), text...)), err
}
