package rt_test

import (
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

func TestPrependingWorksAfterARowWasRefusedAtIt(t *testing.T) {
	e, long := rt.NewEnv(t.Context(), nil, nil, nil), strings.Repeat("x", rt.LongText)
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the row went past the limit")
			}
		}()
		e.Grow(limit.Bytes)
		e.Concat("a", long)
	}()
	if e.StartRow(); e.Concat("b", long) != "b"+long {
		t.Error("the next row's text is wrong")
	}
}
