package store

import "github.com/rowsmith/rowsmith/internal/lib/scratch"

const (
	firstBlock   = 16 << 10
	largestBlock = 1 << 20
	// perRecord is the memory of a record's entry, and of the copy that sorting makes.
	perRecord = 32
)

// Store is filled with Add, and then read once. It must be closed.
type Store struct {
	// Sorts says that records come back in the order of their keys, and Budget is how many bytes are held in memory.
	Sorts  bool
	Budget int

	blocks  [][]byte
	current int
	entries []entry
	spare   []entry
	held    int

	// runs holds where each sorted run of the tape ends. A store that doesn't sort has just one.
	tape scratch.Tape
	runs []int64

	reading bool
	next    int
	merge   merge
}

// entry is where a record is, with eight bytes of its key.
type entry struct {
	prefix    uint64
	block, at uint32
}

func (s *Store) record(e entry) Record { return s.blocks[e.block][e.at:] }

// Add copies whole records.
func (s *Store) Add(records Record) error {
	for len(records) > 0 {
		size := records.Size()
		if s.held+size > s.Budget && len(s.entries) > 0 {
			if err := s.spill(); err != nil {
				return err
			}
		}
		block := s.room(size)
		s.entries = append(s.entries, entry{word(records.Key(), 0), uint32(s.current), uint32(len(*block))})
		*block, records = append(*block, records[:size]...), records[size:]
		s.held += size + perRecord
	}
	return nil
}

func (s *Store) room(size int) *[]byte {
	for ; s.current < len(s.blocks); s.current++ {
		if block := &s.blocks[s.current]; cap(*block)-len(*block) >= size {
			return block
		} else if len(*block) == 0 {
			*block = make([]byte, 0, size)
			return block
		}
	}
	s.blocks = append(s.blocks, make([]byte, 0, max(size, min(firstBlock<<min(s.current, 8), largestBlock))))
	return &s.blocks[s.current]
}

func (s *Store) spill() error {
	s.sort()
	var buffer []byte
	for s.next = 0; s.next < len(s.entries); {
		buffer = s.gather(buffer[:0], s.claim())
		if err := s.tape.Record(buffer); err != nil {
			return err
		}
	}
	if !s.Sorts {
		s.runs = s.runs[:0]
	}
	for i, block := range s.blocks {
		if s.blocks[i] = block[:0]; cap(block) > largestBlock {
			s.blocks[i] = make([]byte, 0, largestBlock)
		}
	}
	s.runs, s.entries, s.current, s.held, s.next = append(s.runs, s.tape.Size()), s.entries[:0], 0, 0, 0
	return nil
}

// portionSize is about how many bytes a Portion has.
const portionSize = 128 << 10

func (s *Store) claim() []entry {
	count := portionSize / (s.held / len(s.entries))
	start := s.next
	s.next = min(start+max(count, 1), len(s.entries))
	return s.entries[start:s.next]
}

func (s *Store) gather(dst []byte, entries []entry) []byte {
	// Reading every length first lets the processor wait for many records at once.
	size := 0
	for _, e := range entries {
		size += s.record(e).Size()
	}
	if cap(dst)-len(dst) < size {
		dst = append(make([]byte, 0, len(dst)+size+size/4), dst...)
	}
	for _, e := range entries {
		r := s.record(e)
		dst = append(dst, r[:r.Size()]...)
	}
	return dst
}

// Portion is some neighbouring records.
type Portion struct {
	store   *Store
	entries []entry
	buffer  []byte
}

// Records returns the records, which are good until the portion is filled again. Portions may do this side by side.
func (p *Portion) Records() Record {
	if p.entries != nil {
		p.buffer, p.entries = p.store.gather(p.buffer, p.entries), nil
	}
	return p.buffer
}

// Next fills p with the next records, and reports whether there were any.
func (s *Store) Next(p *Portion) (more bool, err error) {
	if !s.reading {
		if s.reading = true; s.runs == nil {
			s.sort()
			s.spare = nil
		} else if err := s.startMerge(); err != nil {
			return false, err
		}
	}
	p.store, p.entries, p.buffer = s, nil, p.buffer[:0]
	if s.runs != nil {
		p.buffer, err = s.merge.take(p.buffer)
		return len(p.buffer) > 0, err
	}
	if s.next < len(s.entries) {
		p.entries = s.claim()
	}
	return p.entries != nil, nil
}

// Close discards the records. The store can then be filled again.
func (s *Store) Close() {
	s.tape.Close()
	*s = Store{Sorts: s.Sorts, Budget: s.Budget}
}

// Cursor reads a store a record at a time.
type Cursor struct {
	Store *Store
	// Record is the current one, or nil after the last. It is good until Advance.
	Record  Record
	portion Portion
}

// Advance moves to the next record, or the first.
func (c *Cursor) Advance() error {
	if c.Record != nil {
		if c.Record = c.Record.Rest(); len(c.Record) > 0 {
			return nil
		}
	}
	more, err := c.Store.Next(&c.portion)
	if c.Record = nil; more && err == nil {
		c.Record = c.portion.Records()
	}
	return err
}
