package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostOpen is how many inputs of a series are opened side by side.
const mostOpen = 4

// OpenSource is a source that must be closed. Its readers can still decode what they have claimed afterwards.
type OpenSource interface {
	Source
	io.Closer
}

// Resting is an OpenSource that can let go of its input and its buffers until its rows are wanted, which costs less
// than opening it again. Each method reports whether it could. If not, the source is only closed.
type Resting interface {
	Rest() bool
	Wake(context.Context) bool
}

// Rebinding is a Reader that can go on to another source, and so keep its buffers. It reports whether that suits it.
type Rebinding interface {
	Rebind(Source) bool
}

// Series is several inputs read as one source, with their columns matched by name. Each is opened once for
// its columns and again for its rows, so that only a few are open at a time.
type Series struct {
	names   []string
	open    func(ctx context.Context, input int) (OpenSource, error)
	schemas []record.Schema
	resting []OpenSource
	places  [][]int
	schema  record.Schema
	named   bool
	size    int64

	// current is the input at, or nil if that isn't open.
	at      int
	current OpenSource
}

// NewSeries settles the columns of the named inputs. nameField, unless it is empty, is a new last column
// that holds the name of each row's input. A lone input is opened only once, so it may be a pipe.
// Several goroutines may call open at once.
func NewSeries(ctx context.Context, names []string, nameField string, open func(context.Context, int) (OpenSource, error)) (*Series, error) {
	s := &Series{names: names, open: open, named: nameField != ""}
	if err := s.meet(ctx); err != nil {
		s.Close()
		return nil, err
	}
	if s.schema, s.places = unite(s.schemas); s.named {
		if at, err := s.schema.Find(nameField); at >= 0 || err != nil {
			s.Close()
			return nil, fmt.Errorf("the input already has a field %s; give the file's field another name", diag.Quote(nameField))
		}
		s.schema = append(s.schema, record.Field{Name: nameField, Type: record.String})
	}
	return s, nil
}

// meet opens each input for its columns and its size. The error is that of the first that has one.
func (s *Series) meet(ctx context.Context) error {
	var (
		count   = len(s.names)
		sizes   = make([]int64, count)
		errs    = make([]error, count)
		next    atomic.Int64
		running sync.WaitGroup
	)
	s.schemas, s.resting = make([]record.Schema, count), make([]OpenSource, count)
	meetOne := func(i int) error {
		source, err := s.open(ctx, i)
		if err != nil {
			return err
		}
		s.schemas[i], sizes[i] = source.Schema(), source.Size()
		if rester, ok := source.(Resting); count == 1 {
			s.current = source
		} else if ok && rester.Rest() {
			s.resting[i] = source
		} else {
			source.Close()
		}
		return nil
	}
	for range min(count, runtime.GOMAXPROCS(0), mostOpen) {
		running.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if errs[i] = guard(func() error { return meetOne(i) }); errs[i] != nil {
					next.Store(int64(count))
				}
			}
		})
	}
	running.Wait()
	for _, size := range sizes {
		if s.size += size; size < 0 || s.size < size {
			s.size = -1
		}
	}
	return cmp.Or(errs...)
}

// Schema returns the columns of all the inputs.
func (s *Series) Schema() record.Schema { return s.schema }

// Size returns the bytes of all the inputs, or -1 if that isn't known of one.
func (s *Series) Size() int64 { return s.size }

// NewReader returns one worker's reader.
func (s *Series) NewReader() Reader { return &seriesReader{series: s, at: -1} }

// Close closes the inputs.
func (s *Series) Close() error {
	for _, source := range s.resting {
		if source != nil {
			source.Close()
		}
	}
	clear(s.resting)
	return s.closeCurrent()
}

func (s *Series) closeCurrent() error {
	if s.current == nil {
		return nil
	}
	source := s.current
	s.current = nil
	return source.Close()
}

func (s *Series) reopen(ctx context.Context) error {
	if source := s.resting[s.at]; source != nil {
		if s.resting[s.at] = nil; source.(Resting).Wake(ctx) {
			s.current = source
			return nil
		}
		source.Close()
	}
	source, err := s.open(ctx, s.at)
	if err != nil {
		return err
	}
	same := func(a, b record.Field) bool { return a.Name == b.Name && a.Type == b.Type && a.Sample == b.Sample }
	if !slices.EqualFunc(source.Schema(), s.schemas[s.at], same) {
		source.Close()
		return fmt.Errorf("%s changed during the run", s.names[s.at])
	}
	s.current = source
	return nil
}

// seriesReader has a reader of the input at.
type seriesReader struct {
	series *Series
	at     int
	reader Reader
}

func (r *seriesReader) Next(ctx context.Context) (int, error) {
	for s := r.series; s.at < len(s.names); s.at++ {
		if s.current == nil {
			if err := s.reopen(ctx); err != nil {
				return 0, err
			}
		}
		if r.at != s.at {
			if old, ok := r.reader.(Rebinding); !ok || !old.Rebind(s.current) {
				r.reader = s.current.NewReader()
			}
			r.at = s.at
		}
		if n, err := r.reader.Next(ctx); err != io.EOF { //nolint:errorlint // a failure may wrap io.EOF
			return n, err
		}
		if err := s.closeCurrent(); err != nil {
			return 0, err
		}
	}
	return 0, io.EOF
}

func (r *seriesReader) Decode(b *record.Batch, keepGoing bool) error {
	if err := r.reader.Decode(b, keepGoing); err != nil {
		return err
	}
	s, name := r.series, value.OfString(r.series.names[r.at])
	places := s.places[r.at]
	missing := value.Absent
	if slices.ContainsFunc(s.schemas[r.at], func(f record.Field) bool { return f.Spelled }) {
		missing = value.Nil // a text file has no keys to lack
	}
	arrange(b, s.schemas[r.at], s.schema, places, missing)
	if s.named {
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = name
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	for i := range b.Rejects {
		if bad := &b.Rejects[i]; bad.Row != nil {
			row := make([]value.Value, len(places), len(s.schema))
			for c, at := range places {
				if at >= 0 {
					row[c] = bad.Row[at]
				}
			}
			if bad.Row = row; s.named {
				bad.Row = append(row, name)
			}
		}
	}
	return nil
}
