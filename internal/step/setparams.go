package step

import (
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() {
	define((*Env).newSetParams)
	define(func(_ *Env, _ context.Context, u *flow.Unsupported, _ Input) (Built, error) {
		return nil, diag.Errorf(u.At, "%s", u.Value)
	})
}

// setParams is a target that takes the values of parameters from its one row, if it has one.
type setParams struct {
	env     *Env
	names   flow.SetParams
	columns []int
	values  map[string]string
}

func (e *Env) newSetParams(_ context.Context, spec *flow.SetParams, in Input) (engine.Target, error) {
	var fields flow.List
	for _, pair := range *spec {
		fields = append(fields, pair.Value)
	}
	columns, err := keyColumns(fields, in)
	return &setParams{env: e, names: *spec, columns: columns}, err
}

func (s *setParams) Open(context.Context, record.Schema) error { return nil }
func (s *setParams) Ordered() bool                             { return true }
func (s *setParams) NewEncoder() engine.Encoder                { return s }
func (s *setParams) Write([]byte) error                        { return nil }
func (s *setParams) Prepare() error                            { return nil }
func (s *setParams) Close()                                    {}

func (s *setParams) Encode(dst []byte, b *record.Batch, _ bool) ([]byte, error) {
	if s.values != nil || b.Len > 1 {
		return dst, errors.New("parameters are set from one row, but there are more")
	}
	s.values = map[string]string{}
	for i, column := range s.columns {
		text, err := value.AppendText(nil, b.Value(0, column))
		if err != nil {
			return dst, err
		}
		s.values[s.names[i].Key.Value] = string(text)
	}
	return dst, nil
}

func (s *setParams) Commit() error {
	s.env.assign(s.values)
	return nil
}

// assigning guards Env.Assigned, since the steps of different branches may end at once.
var assigning sync.Mutex

// assign hands parameters to the later tasks of a job.
func (e *Env) assign(values map[string]string) {
	assigning.Lock()
	defer assigning.Unlock()
	if e.Assigned == nil {
		e.Assigned = map[string]string{}
	}
	maps.Copy(e.Assigned, values)
}
