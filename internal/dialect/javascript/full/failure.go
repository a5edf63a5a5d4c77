package full

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// failure turns an error of goja's into the row's, at the place in the script that was running.
func (w *worker) failure(err error) *rt.Failure {
	var stack []goja.StackFrame
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		stack, err = interrupted.Stack(), interrupted.Value().(error)
	} else if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		stack, err = overflow.Stack(), limit.Exceededf("calls or values are nested more than %d deep; is this recursion endless?", limit.Depth)
	} else if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		if stack, err = thrown.Stack(), w.dog.interruption(); err == nil {
			err = w.uncaught(thrown.Value())
		}
	}
	return &rt.Failure{Err: diag.At(w.place(stack), err)}
}

func (w *worker) uncaught(thrown goja.Value) error {
	if exception := w.bridge.Exception(thrown); exception != nil {
		return exception
	}
	text := "an object that has no text"
	describe, _ := goja.AssertFunction(w.vm.ToValue(func(goja.FunctionCall) goja.Value {
		text = thrown.String()
		return nil
	}))
	_, _ = describe(nil) // if the object's own toString fails too, the first text stands
	if o, ok := thrown.(*goja.Object); ok && o.ClassName() == "Error" {
		return errors.New(strings.Clone(text))
	}
	return fmt.Errorf("the script threw %s", diag.Quote(text))
}

// here returns the place in a script that has called the running Go function.
func (w *worker) here() diag.Span { return w.place(w.vm.CaptureCallStack(0, nil)) }

// place returns the word of a script at which the innermost of its frames stands.
func (w *worker) place(stack []goja.StackFrame) diag.Span {
	for _, frame := range stack {
		c := w.sources[frame.SrcName()]
		if c == nil {
			continue
		}
		text := c.Text()
		at := front.Offset(text, frame.Position())
		start, end := at, at+len(text[at:])-len(strings.TrimLeftFunc(text[at:], inWord))
		if strings.HasPrefix(text[at:], "(") {
			start = len(strings.TrimRightFunc(text[:at], inWord))
		}
		return c.Between(start+1, end+1)
	}
	return diag.Span{}
}

func inWord(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// blame, when deferred, gives a place to a panic that scripts can't catch.
func (w *worker) blame(at diag.Span) {
	if r := recover(); r != nil {
		panic(placed(r, at))
	}
}

// blameHere is blame for the place that has called the running Go function.
func (w *worker) blameHere() {
	if r := recover(); r != nil {
		panic(placed(r, w.here()))
	}
}

func placed(panicked any, at diag.Span) any {
	switch panicked.(type) {
	case *rt.Exception, *rt.Failure, *rt.Unsupported, *limit.Exceeded, *record.Fatal:
		return &rt.Failure{Err: diag.At(at, panicked.(error))}
	}
	return panicked
}
