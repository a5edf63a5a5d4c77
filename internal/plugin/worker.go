package plugin

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/plugin/wire"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// worker has one batch at a time with an instance, which other workers may share.
type worker struct {
	step     *Step
	instance *instance
	// rows and frame are the request. The batch's results borrow reply.
	rows, frame, reply []byte

	// sent holds the rows that the plug-in was sent, and misfits the others, as far as the batch was read.
	sent    []int32
	misfits []misfit
	// first is how many rows the instance was sent before these.
	first int64
	// The answer may be read once previous is closed. answered is nil unless a batch is out.
	previous, answered chan struct{}

	results [][]value.Value
	kept    []int32
}

// misfit is a row with a value that isn't of its input's type.
type misfit struct {
	row int
	err error
}

// Send sends the rows of b. The workers of one instance call it one at a time.
func (w *worker) Send(b *record.Batch, keepGoing bool) error {
	i, flags := w.instance, 0
	if keepGoing {
		flags |= wire.KeepGoing
	}
	if i.withRecord {
		flags |= wire.WithRecord
	}
	w.encode(b, keepGoing)
	if len(w.rows) >= wire.LargestFrame-16 {
		return errors.New("the rows of one batch are over 1 GB, which is more than a plug-in can be sent")
	}
	w.frame = append(wire.AppendCount(wire.AppendCount(wire.Begin(w.frame, wire.Batch), flags), len(w.sent)), w.rows...)
	w.first, w.previous, w.answered = i.rows, i.answered, make(chan struct{})
	i.rows, i.answered = i.rows+int64(len(w.sent)), w.answered
	i.send(w.frame)
	return nil
}

func (w *worker) encode(b *record.Batch, keepGoing bool) {
	fields := w.step.fields.Inputs
	if w.instance.withRecord {
		fields = append(fields[:len(fields):len(fields)], w.step.fields.Record...)
	}
	rows, sent := w.rows[:0], w.sent[:0]
	w.misfits = w.misfits[:0]
	for row := range b.Len {
		longer, err := w.appendRow(rows, b, row, fields)
		if err == nil {
			rows, sent = longer, append(sent, int32(row))
		} else if w.misfits = append(w.misfits, misfit{row, err}); !keepGoing {
			break
		}
	}
	w.rows, w.sent = rows, sent
}

func (w *worker) appendRow(dst []byte, b *record.Batch, row int, fields []wire.Field) ([]byte, error) {
	for i := range fields {
		field := &fields[i]
		if column := &b.Columns[field.Position]; column.Values == nil && field.Type == wire.String {
			if cell := b.Text.Raw(row, column.Cell); cell != "" && cell[0] != '"' {
				dst = wire.AppendString(dst, cell)
				continue
			}
		}
		v, err := asInput(b.Value(row, field.Position), &w.step.in[field.Position], field.Type, &b.Arena)
		if err != nil {
			return nil, err
		}
		dst = wire.AppendValue(dst, v)
	}
	return dst, nil
}

// Run waits for the plug-in's answer to b, and puts it into the output columns.
func (w *worker) Run(b *record.Batch, keepGoing bool, _ engine.Emit) (err error) {
	if w.answered == nil {
		if err := w.Send(b, keepGoing); err != nil {
			return err
		}
	}
	if err := w.receive(b); err != nil {
		return err
	}
	if err := w.decode(b, keepGoing); err != nil {
		return w.failed(b, w.instance.stop(err))
	}
	for i, field := range w.step.fields.Outputs {
		if field.Position == len(b.Columns) {
			b.Columns = append(b.Columns, record.Column{})
		}
		b.Columns[field.Position] = record.Column{Values: w.results[i]}
	}
	if len(w.kept) < b.Len {
		b.Select(w.kept)
	}
	return nil
}

func (w *worker) receive(b *record.Batch) (err error) {
	defer close(w.answered)
	if w.answered = nil; w.previous != nil {
		<-w.previous
	}
	if value.Poison {
		value.Spoil(w.reply)
	}
	w.reply, err = w.instance.receive(wire.Results, w.reply)
	if b.Logs = w.instance.printed.take(b.Logs); err != nil {
		return w.failed(b, err)
	}
	return nil
}

// failed words the end of an instance, with as much as is known of where in b it had got to.
func (w *worker) failed(b *record.Batch, err error) error {
	_, hangs := errors.AsType[hang](err)
	_, gaveReason := errors.AsType[failure](err)
	if hangs {
		err = diag.WithHint(err, "if a row may take longer, give the step `timeout: SECONDS`")
	}
	if len(w.sent) == 0 {
		return fmt.Errorf("%s failed: %w", w.step.plugin.Name, err)
	}
	from, to := b.Lines[w.sent[0]], b.Lines[w.sent[len(w.sent)-1]]
	if hangs || gaveReason {
		if at := w.instance.begun - 1 - w.first; at >= 0 && at < int64(len(w.sent)) {
			from, to = b.Lines[w.sent[at]], b.Lines[w.sent[at]]
		}
	}
	lines := fmt.Sprintf("lines %d to %d", from, to)
	if from == to {
		lines = fmt.Sprintf("line %d", from)
	}
	return fmt.Errorf("%s %s: %s failed: %w", b.Origin, lines, w.step.plugin.Name, err)
}

// decode fills results and kept, and rejects the other rows.
func (w *worker) decode(b *record.Batch, keepGoing bool) error {
	w.results, w.kept = w.results[:0], w.kept[:0]
	for range w.step.fields.Outputs {
		w.results = append(w.results, b.NewValues(b.Len))
	}
	d, misfits := wire.NewDecoder(value.Borrow(w.reply)), w.misfits
	for row := range b.Len {
		var bad error
		if len(misfits) > 0 && misfits[0].row == row {
			bad, misfits = misfits[0].err, misfits[1:]
		} else if bad = w.decodeRow(&d, row); d.Err() != nil {
			return d.Err()
		}
		if bad == nil {
			w.kept = append(w.kept, int32(row))
		} else if b.Reject(row, bad); !keepGoing {
			return nil
		}
	}
	if d.More() {
		return wire.ErrMalformed
	}
	return nil
}

// decodeRow reads one row's answer, and returns the row's error.
func (w *worker) decodeRow(d *wire.Decoder, row int) (bad error) {
	name, outputs := w.step.plugin.Name, w.step.fields.Outputs
	count := d.Count() - 1
	if count < 0 {
		return fmt.Errorf("%s: %s", name, strings.ToValidUTF8(d.Text(), "\uFFFD"))
	}
	if count != len(outputs) {
		for range count {
			if d.Value(); d.Err() != nil {
				break
			}
		}
		return fmt.Errorf("%s returned %s, but the step has %s", name, diag.Count(count, "value"), diag.Count(len(outputs), "output field"))
	}
	for i := range outputs {
		v, wrong := asOutput(d.Value(), outputs[i].Type)
		if w.results[i][row] = v; wrong != "" && bad == nil {
			bad = fmt.Errorf("for the field %s, %s returned %s", diag.Quote(outputs[i].Name), name, wrong)
		}
	}
	return bad
}
