package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

var errorFields = record.Schema{
	{Name: "error_step", Type: record.String},
	{Name: "error_line", Type: record.Integer},
	{Name: "error_message", Type: record.String},
}

// rejectFile is a target that one or more nodes send their bad rows to.
type rejectFile struct {
	target Target
	nodes  []*Node
	sink   int
	// columns is how many come before errorFields, and places is where each node has them, or -1.
	columns int
	places  map[*Node][]int
	// unicode says that the file's text must be UTF-8, as a typed file's is.
	unicode bool
}

// reject is a bad row, and where it was met.
type reject struct {
	record.Reject
	node   *Node
	origin string
}

func (r *reject) rowError() *RowError {
	return &RowError{
		Step: r.node.name, Origin: r.origin, Line: r.Line, Err: r.Err,
		Rejectable: !r.node.keepsGoing() && !r.IsFatal(),
	}
}

// reject fails the job, or keeps a copy of the row, whose batch may be gone before the job is done.
func (w *worker) reject(r reject) {
	j, arena := w.job, &w.keptText
	// Behind a spool, a target's rejects would follow all others.
	if !r.node.keepsGoing() || r.IsFatal() || r.node.isGuessed() {
		j.counts[r.node.id].cut = true
		j.fail(r.Line, r.rowError())
		return
	}
	if r.node.diversion != nil {
		w.divert(&r)
		r.Row, r.Verbatim = nil, ""
	}
	start := len(w.kept)
	for _, v := range r.Row {
		if v.Kind() == value.Cell {
			v = value.OfCell(arena.String(append(arena.Buffer(), v.Str()...)), 0)
		} else {
			v = writable(v).Clone()
		}
		w.kept = append(w.kept, v)
	}
	r.Row, r.Verbatim = w.kept[start:], arena.String(append(arena.Buffer(), r.Verbatim...))
	j.rejects = append(j.rejects, r)
}

// writable returns v, or something near it if v may be why a target rejected the row.
func writable(v value.Value) value.Value {
	switch v.Kind() {
	case value.String:
		if text.HasLoneSurrogate(v.Str()) {
			return value.OfString(strings.ToValidUTF8(v.Str(), "\uFFFD"))
		}
	case value.List, value.Record:
		if json, err := value.AppendText(nil, v); err != nil || text.HasLoneSurrogate(string(json)) {
			return value.Nil
		}
	}
	return v
}

func (r *run) openRejectFiles() error {
	for _, n := range r.nodes {
		if n.rejects == nil {
			continue
		}
		at := slices.IndexFunc(r.files, func(f *rejectFile) bool { return f.target == n.rejects })
		if at < 0 {
			at, r.files = len(r.files), append(r.files, &rejectFile{target: n.rejects})
		}
		r.files[at].nodes = append(r.files[at].nodes, n)
		r.states[n.id].file = r.files[at]
	}
	for _, f := range r.files {
		typed, ok := f.target.(TypedTarget)
		f.unicode = ok && typed.Unsettled(&record.Field{Type: record.Undeclared}, true)
		var err error
		if f.sink, err = r.openTarget(f.nodes[0], f.target, f.layOut()); err != nil {
			return err
		}
	}
	return nil
}

// layOut settles the file's columns.
func (f *rejectFile) layOut() record.Schema {
	onlyTargets := !slices.ContainsFunc(f.nodes, func(n *Node) bool { return n.target == nil })
	var schemas []record.Schema
	for _, n := range f.nodes {
		if n.target == nil || onlyTargets {
			schemas = append(schemas, n.entering())
		}
	}
	schema, _ := unite(schemas)
	schema = withErrorFields(schema)
	f.columns, f.places = len(schema)-len(errorFields), map[*Node][]int{}
	for _, n := range f.nodes {
		f.places[n] = match(schema[:f.columns], n.entering())
	}
	for i := range f.columns {
		schema[i].Type = record.Any // the cell that was rejected needn't fit its column's type
	}
	return schema
}

// withErrorFields adds the error columns. Those of rows that were rejected before give way to the new ones.
func withErrorFields(schema record.Schema) record.Schema {
	return append(slices.DeleteFunc(slices.Clone(schema), func(field record.Field) bool {
		return slices.ContainsFunc(errorFields, func(e record.Field) bool { return e.Name == field.Name })
	}), errorFields...)
}

// encodeRejects puts the job's rejects in input order, whichever steps they are from, and encodes them.
func (w *worker) encodeRejects() {
	j := w.job
	if len(j.rejects) == 0 {
		return
	}
	slices.SortStableFunc(j.rejects, func(a, b reject) int { return cmp.Compare(a.Line, b.Line) })
	for _, f := range w.pass.files {
		b := &w.rejected
		b.Reset()
		for range f.columns + len(errorFields) {
			b.Columns = append(b.Columns, record.Column{Values: b.NewValues(len(j.rejects))[:0]})
		}
		for i := range j.rejects {
			if r := &j.rejects[i]; w.pass.states[r.node.id].file == f && j.precedesFailure(r.Line) {
				if f.unicode {
					r.Verbatim = escapeBytes(r.Verbatim)
				}
				addReject(b, r, f.places[r.node])
			}
		}
		if b.Len == 0 {
			continue
		}
		err := guard(func() (err error) {
			j.encoded[f.sink], err = w.encoder(f.sink).Encode(j.encoded[f.sink], b, false)
			return err
		})
		if err != nil {
			j.abandon(f.nodes[0].blame(err))
		} else if len(b.Rejects) > 0 {
			lost := reject{Reject: b.Rejects[0], node: f.nodes[0], origin: j.rejects[0].origin}
			j.fail(lost.Line, diag.WithHint(lost.rowError(), "this is a rejected row, which the rejects file can't hold"))
		}
	}
	w.kept = w.kept[:0]
	w.keptText.Reset()
}

// escapeBytes spells each byte that isn't UTF-8 as in \xE9.
func escapeBytes(line string) string {
	if utf8.ValidString(line) {
		return line
	}
	var out []byte
	for line != "" {
		c, size := utf8.DecodeRuneInString(line)
		if c == utf8.RuneError && size == 1 {
			out = fmt.Appendf(out, `\x%02X`, line[0])
		} else {
			out = append(out, line[:size]...)
		}
		line = line[size:]
	}
	return string(out)
}

// addReject adds a row of the values at places, and then the error columns.
func addReject(b *record.Batch, r *reject, places []int) {
	put := func(column int, v value.Value) { b.Columns[column].Values = append(b.Columns[column].Values, v) }
	for c, at := range places {
		switch {
		case len(r.Row) == 0 && c == 0:
			put(c, value.OfCell(r.Verbatim, c))
		case len(r.Row) == 0 || at < 0:
			put(c, value.Nil)
		default:
			put(c, r.Row[at])
		}
	}
	put(len(places), value.OfString(r.node.name))
	put(len(places)+1, value.OfLong(r.Line))
	put(len(places)+2, writable(value.OfString(r.Err.Error())))
	b.Lines = append(b.Lines, r.Line)
	b.Len++
}
