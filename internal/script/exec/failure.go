package exec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// protect runs f, and turns a panic into an error at the place in the script that was running.
func (w *Worker) protect(f func()) (err error) {
	mark := w.env.Mark()
	defer func() {
		if r := recover(); r != nil {
			err = w.failure(r, mark)
		}
	}()
	if f(); w.thrown != nil {
		err, w.thrown = w.failure(w.thrown, mark), nil
	}
	return err
}

func (w *Worker) failure(panicked any, mark rt.Mark) error {
	w.unwind(mark)
	return diag.At(w.program.Sites[w.env.Site], asError(panicked))
}

func asError(r any) error {
	switch r := r.(type) {
	case *rt.Exception, *rt.Unsupported, *rt.Failure, *limit.Exceeded, *record.Fatal:
		return r.(error)
	}
	return &record.Fatal{Err: diag.NewBug(r)}
}

// unwind forgets the calls that a panic left.
func (w *Worker) unwind(mark rt.Mark) {
	w.env.Unwind(mark)
	for _, fr := range w.frames {
		if fr.activeAt > w.env.Depth {
			fr.activeAt = 0
		}
	}
}

// withRow adds to an error the values that the script reads from the current row.
func (w *Worker) withRow(err error) error {
	const most = 5
	var inputs []*tree.Input
	for _, f := range w.program.All() {
		f.Walk(func(x tree.Expr) {
			if in, ok := x.(*tree.Input); ok {
				inputs = append(inputs, in)
			}
		})
	}
	// The likeliest culprit is what was read last: on the failing line, or nearest above it.
	failing, _ := w.program.Sites[w.env.Site].Position()
	distance := func(in *tree.Input) uint {
		line, _ := w.program.Sites[in.Site].Position()
		return uint(failing - line)
	}
	inputs = inputs[:min(len(inputs), 1000)]
	slices.SortStableFunc(inputs, func(a, b *tree.Input) int { return cmp.Compare(distance(a), distance(b)) })
	var shown []string
	for _, in := range inputs {
		held := "null"
		if v := w.batch.Value(w.row, in.Column); !v.IsNull() {
			spelled, _ := value.AppendText(nil, v)
			held = diag.Quote(string(spelled))
		}
		if pair := w.program.Input[in.Column].Name + " = " + held; len(shown) < most && !slices.Contains(shown, pair) {
			shown = append(shown, pair)
		}
	}
	if shown == nil {
		return err
	}
	return diag.WithHint(err, "this row has %s", strings.Join(shown, ", "))
}
