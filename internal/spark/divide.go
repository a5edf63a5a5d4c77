package spark

// This file divides the files of a read step into portions, one for each task.

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/record"
)

// portion is some of a file's rows.
type portion struct {
	Name   string
	Family family
	// Places is where the file has each of the step's columns. Keys holds all the columns of a JSON file.
	Places []int
	Keys   record.Schema
	// Head, unless it is 0, is how many bytes from the start of a text file come before the portion's own.
	Head int64
	// The portion has the records that start from Start up to End. Cut says that the file goes on past what the task is given.
	Start, End int64
	Cut        bool
	// Line is that of its first record, and Before how many good rows precede it in all the step's files.
	Line, Before int64

	// ahead is how many bytes past End the task is given, and measured what was found when it last started at measuredAt.
	ahead, measuredAt int64
	measured          *report
	// rows is known only of Parquet.
	rows int64
}

func (rd *reading) size() (total int64) {
	for _, in := range rd.inputs {
		total += in.size
	}
	return total
}

func (rd *reading) stage() *stage {
	return &stage{Source: rd.step.Name.Value, Columns: columnsOf(rd.united)}
}

// divide returns a task for each portion.
func (r *run) divide(ctx context.Context, rd *reading) (tasks []task, err error) {
	split := r.splitOf(rd.size())
	if err := r.measure(ctx, rd, split); err != nil {
		return nil, err
	}
	for _, in := range rd.inputs {
		own := in.tasks()
		if in.family == parquetFamily {
			if own, err = r.divideParquet(ctx, in.file, split); err != nil {
				return nil, err
			}
		}
		for _, t := range own {
			t.Portion.Places = in.places
			tasks = append(tasks, t)
		}
	}
	if rd.step.Read.RowField.Value == "" || len(tasks) == 1 {
		return tasks, nil
	}
	reports, err := r.submit(ctx, r.newJob(countRows, rd.stage()), tasks[:len(tasks)-1], nil)
	for i, counted := range reports {
		tasks[i+1].Portion.Before = tasks[i].Portion.Before + counted.Rows
	}
	return tasks, err
}

// tasks returns those for the portions that a file of text has, or one for all of it.
func (in *inputFile) tasks() (tasks []task) {
	if in.portions == nil {
		return []task{in.task(in.whole())}
	}
	for _, p := range in.portions {
		if p.Start < p.End || len(in.portions) == 1 {
			tasks = append(tasks, in.task(p))
		}
	}
	return tasks
}

func (in *inputFile) whole() portion {
	return portion{Name: in.name, Family: in.family, End: in.size, Line: 1}
}

func (in *inputFile) task(p portion) task {
	p.Cut = p.End+p.ahead < in.size
	return task{Portion: p, pieces: slices.Concat(in.pieces(0, p.Head), in.pieces(p.Start, p.End+p.ahead))}
}

func (r *run) divideParquet(ctx context.Context, f file, split int64) (tasks []task, _ error) {
	// A task that stops at the first row group past its share would leave the last with much less.
	portions, err := parquet.Divide(readerAt{ctx, r.session, f}, f.size, split-split/16)
	if err == nil && portions == nil {
		err = errors.New(f.name + " changed during the run")
	}
	if len(portions) > 1 {
		portions = portions[1:]
	}
	for _, p := range portions {
		tasks = append(tasks, task{Portion: portion{Name: f.name, Family: parquetFamily, Line: p.Before + 1, rows: p.Rows}, pieces: f.groups(p)})
	}
	return tasks, err
}

// cutAtLines gives a file portions of about split bytes, each of which starts a line. first is the first.
func (r *run) cutAtLines(ctx context.Context, in *inputFile, first portion, split int64) error {
	for p := first; ; p.Start, p.Line = p.End, p.Line+1 {
		if p.End = in.size; p.Start+split+split/8 < in.size {
			p.End = p.Start + split
			for rest, err := r.session.open(ctx, in.file, p.End), bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
				var line []byte
				line, err = rest.ReadSlice('\n')
				if p.End += int64(len(line)); err != nil && !errors.Is(err, bufio.ErrBufferFull) && !errors.Is(err, io.EOF) {
					return err
				}
			}
		}
		if in.portions = append(in.portions, p); p.End == in.size {
			return nil
		}
	}
}

// measure divides the files of text. A line may start within a quoted cell, so tasks find where the records of each
// portion really end, and count its lines. One that didn't start where the one before it ended is measured again.
func (r *run) measure(ctx context.Context, rd *reading, split int64) error {
	for _, in := range rd.inputs {
		if in.opening != nil && in.size-in.opening.Start > split+split/8 {
			first := in.whole()
			first.Head, first.Start, first.ahead = in.opening.Head, in.opening.Start, cmp.Or(r.options.ahead, 1<<20)
			if err := r.cutAtLines(ctx, in, first, split); err != nil {
				return err
			}
		}
	}
	for {
		var tasks []task
		var doubtful []*portion
		for _, in := range rd.inputs {
			for _, p := range in.chain() {
				tasks, doubtful = append(tasks, in.task(*p)), append(doubtful, p)
			}
		}
		if tasks == nil {
			return nil
		}
		reports, err := r.submit(ctx, r.newJob(measureText, rd.stage()), tasks, nil)
		if err != nil {
			return err
		}
		for i, p := range doubtful {
			if p.measured, p.measuredAt = reports[i], p.Start; reports[i].Failure != nil {
				return r.errorOf(reports[i].Failure)
			}
			if reports[i].Short {
				p.measured, p.ahead = nil, min(16*p.ahead, 2*csv.MostRecordBytes)
			}
		}
	}
}

// chain starts each portion of a text file where the one before it ends, and returns those that are yet to be measured there.
func (in *inputFile) chain() (doubtful []*portion) {
	if in.opening == nil {
		return nil
	}
	at, line := in.opening.Start, in.opening.Line
	for i := range in.portions {
		p := &in.portions[i]
		if p.Start, p.Line = at, line; at >= p.End || p.End == in.size {
			continue
		}
		if p.measured == nil || p.measuredAt != at {
			doubtful = append(doubtful, p)
		}
		// A portion that started in the wrong place has most likely found its feet before its end.
		if at = p.End; p.measured != nil {
			at, line = p.measuredAt+p.measured.Size, line+p.measured.Lines
		}
	}
	return doubtful
}

// surveyJSON divides the files of JSON, and finds their columns, which only all of a file can tell.
func (r *run) surveyJSON(ctx context.Context, rd *reading) error {
	var tasks []task
	for _, in := range rd.inputs {
		if in.family == linesOfJSON && !in.compressed {
			if in.size > cmp.Or(r.options.split, leastSplit) {
				if err := r.chooseSplit(ctx); err != nil {
					return err
				}
			}
			if err := r.cutAtLines(ctx, in, in.whole(), r.splitOf(rd.size())); err != nil {
				return diag.At(rd.step.Read.Path.At, err)
			}
		} else if in.family.isJSON() {
			in.portions = []portion{in.whole()}
		}
		for _, p := range in.portions {
			tasks = append(tasks, in.task(p))
		}
	}
	reports, err := r.survey(ctx, rd, tasks)
	for _, in := range rd.inputs {
		if n := len(in.portions); err == nil && n > 0 {
			err, reports = r.settleJSON(ctx, rd, in, reports[:n]), reports[n:]
		}
	}
	if err != nil {
		return diag.At(rd.step.Read.Path.At, err)
	}
	return nil
}

// survey leaves Spark alone if the files are small, so that a flow can be refused without it.
func (r *run) survey(ctx context.Context, rd *reading, tasks []task) (reports []*report, _ error) {
	j := r.newJob(surveyJSON, rd.stage())
	if tasks != nil && rd.size() > cmp.Or(r.options.split, leastSplit) {
		return r.submit(ctx, j, tasks, nil)
	}
	for _, t := range tasks {
		reports = append(reports, r.atHome(ctx, j, t))
	}
	return reports, nil
}

func (r *run) settleJSON(ctx context.Context, rd *reading, in *inputFile, reports []*report) error {
	var findings []json.Findings
	line := int64(1)
	for i, found := range reports {
		in.portions[i].Line, line, findings = line, line+found.Keys.Lines, append(findings, found.Keys)
	}
	at := slices.IndexFunc(reports, func(found *report) bool { return found.Failure != nil })
	if at < 0 && !slices.ContainsFunc(findings, func(found json.Findings) bool { return found.HasRow }) {
		at = slices.IndexFunc(reports, func(found *report) bool { return found.Bad != nil })
	}
	if at >= 0 {
		// Only now is it known which line the portion starts on.
		again, err := r.survey(ctx, rd, []task{in.task(in.portions[at])})
		if err != nil {
			return err
		}
		return r.errorOf(cmp.Or(again[0].Failure, again[0].Bad, reports[at].Failure))
	}
	keys, err := json.Columns(in.name, findings)
	for i := range in.portions {
		in.portions[i].Keys = keys
	}
	return err
}
