package spark

// This file reads a portion of a file, in a worker.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

var errShort = errors.New("a record reaches past the bytes that its task was given")

// examine does the duties that come before a read step's stage.
func (w *worker) examine(ctx context.Context) error {
	s, p := stepNamed(w.flow, w.job.Stage.Source), &w.task.Portion
	opener, err := w.part.Env.NewOpener(s.Read)
	if err != nil {
		return err
	}
	if w.job.Duty == surveyJSON {
		keys, bad, fatal := opener.SurveyJSON(ctx, input.FromReader(p.Name, w.in), p.Line)
		w.report.Keys, w.report.Bad = keys, faultOf(bad)
		return fatal
	}
	source, err := w.openFile(ctx, opener)
	if err != nil {
		return err
	}
	defer source.Close()
	if w.job.Duty == countRows {
		// The stage meets any error again, and then the later rows' numbers don't matter.
		_ = eachBatch(ctx, source, true, true, func(b *record.Batch) error {
			w.report.Rows += int64(b.Len)
			return nil
		})
		return nil
	}
	w.report.Size, w.report.Lines, err = source.(*csv.Portion).Measure(ctx)
	if w.report.Short = errors.Is(err, errShort); err != nil {
		w.report.Size = math.MaxInt64 / 2 // likewise
	}
	return nil
}

// openPortion returns the task's rows, with all the columns of their step.
func (w *worker) openPortion(ctx context.Context, s *flow.Step) (engine.Source, error) {
	opener, err := w.part.Env.NewOpener(s.Read)
	if err != nil {
		return nil, err
	}
	source, err := w.openFile(ctx, opener)
	if err != nil {
		return nil, err
	}
	p, schema := &w.task.Portion, w.patterns.schema(w.job.Stage.Columns)
	if s.Read.RowField.Value != "" {
		schema = schema[:len(schema)-1]
	}
	return opener.Number(engine.OneOfSeries(source, p.Name, schema, p.Places), p.Before)
}

// openFile returns the task's rows, with the columns of their file.
func (w *worker) openFile(ctx context.Context, opener *step.Opener) (step.Source, error) {
	p := &w.task.Portion
	in := input.FromReader(p.Name, w.in)
	switch {
	case p.Family.isJSON():
		return opener.OpenJSON(in, p.Keys, p.Line)
	case p.Head == 0:
		source, err := opener.Open(ctx, in)
		if err != nil || p.Line == 1 {
			return source, err
		}
		return shifted{source, p.Line - 1}, nil
	}
	head := &io.LimitedReader{R: w.in, N: p.Head}
	source, err := opener.Open(ctx, input.FromReader(p.Name, head))
	if err != nil {
		return nil, err
	}
	text := source.(*csv.Source)
	if opening, ok := text.Opening(); !ok || opening.Head != p.Head {
		return nil, fmt.Errorf("%s changed during the run", p.Name)
	}
	if p.Cut {
		in = input.FromReader(p.Name, io.MultiReader(w.in, &chunks{err: errShort}))
	}
	return text.Portion(in, p.Line, p.End-p.Start), nil
}

// shifted is rows that follow so many lines.
type shifted struct {
	step.Source
	lines int64
}

func (s shifted) NewReader() engine.Reader { return shiftedReader{s.Source.NewReader(), s.lines} }

type shiftedReader struct {
	engine.Reader
	lines int64
}

func (r shiftedReader) Decode(b *record.Batch, keepGoing bool) error {
	err := r.Reader.Decode(b, keepGoing)
	for i := range b.Lines {
		b.Lines[i] += r.lines
	}
	for i := range b.Rejects {
		b.Rejects[i].Line += r.lines
	}
	return err
}
