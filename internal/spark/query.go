package spark

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
)

type translation struct{}

func (r *run) translate(ctx context.Context, s *flow.Step) (*translation, error) {
	return nil, diag.Errorf(s.At, "the sql step is not supported on Spark")
}
func (r *run) cutQuery(s *flow.Step, at spot, spots map[flow.Link]spot) *stage { return nil }
func (r *run) countTables(s *stage)                                            {}
func (r *run) storedColumns(e *exit) record.Schema                             { return nil }
func (r *run) runQuery(ctx context.Context, s *stage) ([]task, error)          { return nil, nil }
func (w *worker) openResult(ctx context.Context, s *flow.Step) (engine.Source, error) {
	return nil, nil
}
func (w *worker) newTable(e *exit, to *sink) engine.Target { return nil }
