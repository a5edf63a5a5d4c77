package rowset

import (
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
)

// intake puts the rows of an input in a store. A record's body is a byte that is 1 if its key has a null, and the row.
type intake struct {
	keys    key.Columns
	columns []int
	origins *origins
	store   store.Store
}

func (in *intake) NewEncoder() engine.Encoder { return in }
func (in *intake) Write(records []byte) error { return in.store.Add(records) }

func (in *intake) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	origin := in.origins.number(b.Origin)
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		start, hasNull := len(dst), false
		if dst, hasNull, bad = in.keys.Append(store.Open(dst), b, row); bad != nil {
			dst = dst[:start]
			return bad, nil
		}
		body := len(dst)
		if dst = append(dst, 0); hasNull {
			dst[body] = 1
		}
		dst, err = appendRow(dst, origin, b, row, in.columns)
		store.Seal(dst, start, body)
		return nil, err
	})
	return dst, err
}

func hasNullKey(r store.Record) bool { return r.Body()[0] == 1 }
func rowOf(r store.Record) []byte    { return r.Body()[1:] }
