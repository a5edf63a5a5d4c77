package rowset

import "github.com/rowsmith/rowsmith/internal/rowset/paged"

// shelf holds rows by number. It has no pointer for a row, so the garbage collector has nothing to trace.
type shelf struct {
	blocks [][]byte
	places paged.List[place]
	// size is the memory that the rows take.
	size int
}

// place is where a row is, and how many bytes it has room for.
type place struct{ block, start, size, room uint32 }

func (s *shelf) len() int { return s.places.Len() }

func (s *shelf) at(number int) []byte {
	p := s.places.At(number)
	return s.blocks[p.block][p.start:][:p.size]
}

// add gives a copy of a row the next number.
func (s *shelf) add(row []byte) {
	const perRow = 16
	s.places.Add(s.store(row, len(row)))
	s.size += perRow
}

// set replaces a row. One that outgrows its room gets twice as much, so that little is wasted however often it does.
func (s *shelf) set(number int, row []byte) {
	if p := s.places.At(number); len(row) > int(p.room) {
		*p = s.store(row, max(len(row), 2*int(p.room)))
	} else {
		p.size = uint32(copy(s.blocks[p.block][p.start:], row))
	}
}

func (s *shelf) store(row []byte, room int) place {
	last := len(s.blocks) - 1
	if last < 0 || cap(s.blocks[last])-len(s.blocks[last]) < room {
		last, s.blocks = last+1, append(s.blocks, make([]byte, 0, max(room, min(s.size, megabyte))))
	}
	start := len(s.blocks[last])
	s.blocks[last], s.size = append(s.blocks[last], row...)[:start+room], s.size+room
	return place{uint32(last), uint32(start), uint32(len(row)), uint32(room)}
}
