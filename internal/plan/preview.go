package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Sample is the first rows that leave a step, and what happened on the way to them.
type Sample struct {
	// Step is the step or the outlet.
	Step string
	Table
	// Input holds the rows that entered the step: the first ones, and any later one that gave one of Rows. It is
	// empty for a source, and for a step that takes all its rows before it gives any.
	Input Table
	// From holds, for each of Rows, the position in Input of the row that gave it, or -1.
	From []int
	// Rejects holds the first rows that this step and those above it rejected, and Rejected counts them all.
	Rejects  []Reject
	Rejected int
	Logs     []LogLine
	// Notes say what had to be read whole, and what was left unread.
	Notes []string
	// More says that the preview stopped before the end of its inputs.
	More bool
	// Partial says that a step which needs all of an input was given only its start.
	Partial bool
	// Err is the failure that came after Rows, or nil.
	Err error

	// places holds where Input has each column, or -1.
	places []int
}

// Reject is a row as it entered the step that failed on it.
type Reject struct {
	Step    string
	Line    int64
	Message string
	Schema  record.Schema
	Row     []value.Value
}

// LogLine is a line that a step logged.
type LogLine struct{ Step, Text string }

// Change is what a step did to a cell.
type Change uint8

// A cell is Same, too, if the row that gave it isn't known.
const (
	Same Change = iota
	Changed
	Added
)

// IsNew reports whether the step added a column.
func (s *Sample) IsNew(column int) bool { return s.places != nil && s.places[column] < 0 }

// Change compares a cell with that of the row as it entered the step, by how they would be written.
func (s *Sample) Change(row, column int) Change {
	if s.IsNew(column) {
		return Added
	}
	if s.places == nil || s.From[row] < 0 {
		return Same
	}
	place := s.places[column]
	was, is := s.Input.Rows[s.From[row]][place], s.Rows[row][column]
	before, wasNull := CellText(was, &s.Input.Schema[place])
	after, isNull := CellText(is, &s.Schema[column])
	// An empty cell is both null and ''.
	if before == after && (wasNull == isNull || was.Kind() == value.Cell) {
		return Same
	}
	return Changed
}

// Preview runs only the steps that lead to the wanted one, and only until enough rows have left it. It writes nothing,
// as a [Trial] doesn't. Its error is a refusal, or the cause that ctx was cancelled for; any other is the sample's.
func Preview(ctx context.Context, f *flow.Flow, want Request, options Options) (*Sample, error) {
	w := newWatch(f, want)
	sample, err := w.preview(ctx, options)
	if errors.Is(err, errNeedsAll) {
		w = newWatch(f, want)
		w.thorough = true
		sample, err = w.preview(ctx, options)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil && w.glanced != nil {
		err = diag.WithHint(err, onlyTheStart+"%s", w.glanced[0].Name.Value, w.cure())
	}
	return sample, f.Secrets.HideError(err)
}

const onlyTheStart = "only the start of the input of step %q was looked at"

var errNeedsAll = errors.New("the start of an input is not enough")

func (w *watch) preview(ctx context.Context, options Options) (*Sample, error) {
	run, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	log := options.Log
	options.Workers, options.Log = 1, func(step, line string) {
		if len(w.Logs) < mostKept {
			w.Logs = append(w.Logs, LogLine{step, line})
		}
		if log != nil {
			log(step, line)
		}
	}
	// Stopping between chunks lets the rejects of the last one arrive.
	options.Progress = func(_, _ int64) {
		if w.More {
			stop(errEnough)
		}
	}
	t, err := buildTrial(ctx, w.flow, w.want, options, w)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	if slices.ContainsFunc(w.glanced, func(s *flow.Step) bool { return w.whole[s] }) && w.want.Rows > 0 {
		return nil, errNeedsAll
	}
	if w.glanced == nil {
		w.tell()
	}
	w.Step, w.Schema = t.last.String(), t.Schema()
	if w.Input.Schema != nil {
		w.places = Places(w.Schema, w.Input.Schema)
	}
	if w.want.Rows == 0 {
		w.tell()
		return &w.Sample, nil
	}
	// Once there are enough rows, a failure can only be that of a later one.
	if err := t.Run(run, w.collect); err != nil && !w.More && !errors.Is(err, errEnough) {
		w.Err = err
	}
	if w.glanced != nil && !w.More && w.Err == nil {
		return nil, errNeedsAll
	}
	w.More = w.More || w.Partial
	w.tell()
	if last := len(w.From) - 1; last >= 0 && w.full() && w.From[last] >= 0 {
		w.Input.Rows = w.Input.Rows[:w.From[last]+1]
	}
	return &w.Sample, nil
}

// Places returns where have has each column of want, or -1. Columns of one name pair up in order.
func Places(want, have record.Schema) []int {
	free := map[string][]int{}
	for at, field := range have {
		free[field.Name] = append(free[field.Name], at)
	}
	places := slices.Repeat([]int{-1}, len(want))
	for column, field := range want {
		if left := free[field.Name]; len(left) > 0 {
			places[column], free[field.Name] = left[0], left[1:]
		}
	}
	return places
}
