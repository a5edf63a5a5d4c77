package funcs

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// pattern is a pattern of dates or of numbers, which is compiled when a value first needs it.
type pattern struct {
	text   string
	date   *datefmt.Joda
	number *numfmt.Format
}

func (p *pattern) forDates(e *rt.Env) *datefmt.Joda {
	if p.date == nil {
		p.date = datePatterns.Get(e, p.text, 0)
	}
	return p.date
}

func (p *pattern) forNumbers(e *rt.Env) *numfmt.Format {
	if p.number == nil {
		p.number = jnumber.PatternFormat(e, p.text, jnumber.DefaultLocale(e))
	}
	return p.number
}

// byPattern declares a function of any value and a pattern. A call whose pattern is a constant looks it up only once.
func byPattern(f func(*rt.Env, value.Value, *pattern) value.Value) *rt.Impl {
	m := rt.Fn2(func(e *rt.Env, v value.Value, text string) value.Value { return f(e, v, &pattern{text: text}) })
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		arg, text, varies := rt.As[value.Value](args[0]), rt.As[string](args[1]), args[1].Boxed == nil
		p := new(pattern)
		if !varies {
			p.text = text.Get()
		}
		return rt.Computed(m.Result, func() value.Value {
			v := arg.Get()
			if varies {
				*p = pattern{text: text.Get()}
			}
			e.Site = site
			return f(e, v, p)
		})
	})
}

func isNumberPattern(pattern string) bool {
	return strings.IndexByte(pattern, '0') >= 0 || strings.IndexByte(pattern, '#') >= 0
}

func checkFormat(pattern string) error {
	if isNumberPattern(pattern) {
		return nil
	}
	return checkDatePattern(pattern)
}

func patternError(pattern string, err error) error {
	return fmt.Errorf("the date pattern %s can't be used: %w", diag.Quote(pattern), err)
}

func checkDatePattern(pattern string) error {
	if _, err := datefmt.CompileJoda(pattern, datenames.English()); err != nil {
		return patternError(pattern, err)
	}
	return nil
}

var datePatterns = rt.NewMemo(func(e *rt.Env, pattern string, _ int) *datefmt.Joda {
	e.Work(100 * len(pattern))
	compiled, err := datefmt.CompileJoda(pattern, jtime.FlowNames(e))
	if err != nil {
		panic(&rt.Failure{Err: patternError(pattern, err)})
	}
	return compiled
})
