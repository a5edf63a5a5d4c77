package paged

// Shelf holds rows of bytes by number. It has no pointer for a row, so the garbage collector has nothing to trace.
type Shelf struct {
	blocks [][]byte
	places List[place]
	size   int
}

// place is where a row is, and how many bytes it has room for.
type place struct{ block, start, size, room uint32 }

// Len returns how many rows there are.
func (s *Shelf) Len() int { return s.places.Len() }

// Size returns the memory that they take.
func (s *Shelf) Size() int { return s.size }

// At returns a row.
func (s *Shelf) At(number int) []byte {
	p := s.places.At(number)
	return s.blocks[p.block][p.start:][:p.size]
}

// Add gives a copy of a row the next number.
func (s *Shelf) Add(row []byte) {
	const perRow = 16
	s.places.Add(s.store(row, len(row)))
	s.size += perRow
}

// Set replaces a row, or adds it after empty ones. One that outgrows its room gets twice as much, so that little is
// wasted however often it does.
func (s *Shelf) Set(number int, row []byte) {
	for s.Len() < number {
		s.Add(nil)
	}
	if number == s.Len() {
		s.Add(row)
	} else if p := s.places.At(number); len(row) > int(p.room) {
		*p = s.store(row, max(len(row), 2*int(p.room)))
	} else {
		p.size = uint32(copy(s.blocks[p.block][p.start:], row))
	}
}

func (s *Shelf) store(row []byte, room int) place {
	const largestBlock = 1 << 20
	last := len(s.blocks) - 1
	if last < 0 || cap(s.blocks[last])-len(s.blocks[last]) < room {
		last, s.blocks = last+1, append(s.blocks, make([]byte, 0, max(room, min(s.size, largestBlock))))
	}
	start := len(s.blocks[last])
	s.blocks[last], s.size = append(s.blocks[last], row...)[:start+room], s.size+room
	return place{uint32(last), uint32(start), uint32(len(row)), uint32(room)}
}
