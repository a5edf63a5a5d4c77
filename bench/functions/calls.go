package main

import (
	"iter"
	"slices"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus"
	focusfuncs "github.com/rowsmith/rowsmith/internal/dialect/focus/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	jsfuncs "github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

type language struct {
	name    string
	lib     *rt.Library
	funcs   []*rt.Func
	compile func(*diag.Source) (*tree.Program, error)
}

// languages lists the Java classes under Groovy alone, as their examples are written in it.
func languages() []language {
	return []language{
		{"groovy", gdk.Library(), gdk.Library().Funcs(), func(src *diag.Source) (*tree.Program, error) {
			return groovy.Compile(src, groovy.Options{})
		}},
		{"javascript", jsfuncs.Library(), slices.Concat(added.Library().Funcs(), jsfuncs.Library().Funcs()), func(src *diag.Source) (*tree.Program, error) {
			step, err := javascript.Compile(javascript.Options{Options: front.Options{Main: src, Host: sandbox.New()}})
			if err != nil {
				return nil, err
			}
			return step.Program, nil
		}},
		{"focus", focusfuncs.Library(), focusfuncs.Library().Funcs(), func(src *diag.Source) (*tree.Program, error) {
			if p, err := focus.Compile(src, focus.Options{}); err == nil {
				return p, nil
			}
			return focus.CompileFormula(src, focus.Options{}, tree.YieldValue)
		}},
		{"phixscript", phixscript.Library(), phixscript.Library().Funcs(), func(src *diag.Source) (*tree.Program, error) {
			return phixscript.CompileFormula(src, nil, false, phixscript.Options{Host: sandbox.New()}, tree.YieldValue)
		}},
	}
}

// calls yields the programs that call f, each with its text. It leaves out those that would reach the world outside.
func (l language) calls(f *rt.Func) iter.Seq2[string, *tree.Program] {
	return func(yield func(string, *tree.Program) bool) {
		for _, example := range f.Examples {
			p, err := l.compile(&diag.Source{Name: "example", Text: example.Code})
			if err == nil && !isVolatile(p) && !yield(example.Code, p) {
				return
			}
		}
		if len(f.Examples) > 0 || f.IsVolatile {
			return
		}
		for _, m := range f.Impls {
			if p := l.onSamples(m); p != nil && !yield("("+m.ParamList()+")", p) {
				return
			}
		}
	}
}

func isVolatile(p *tree.Program) (found bool) {
	volatile := func(m *rt.Impl) bool { return m.Func.IsVolatile }
	for _, f := range append([]*tree.Func{p.Row}, p.Funcs...) {
		f.Walk(func(x tree.Expr) {
			switch x := x.(type) {
			case *tree.Apply:
				found = found || volatile(x.Impl)
			case *tree.Dispatch:
				found = found || slices.ContainsFunc(x.Candidates, volatile)
			}
		})
	}
	return found
}

// samples holds a value of each common class, as Groovy lowers it. The first that fits a parameter is used.
var samples = sync.OnceValue(func() (values []tree.Expr) {
	for _, code := range []string{
		"'Harbour Lane 12'", "3", "3L", "2.75d", "1234.56", "3G", "true", "'a' as char", "[3, 1, 2]", "[a: 1, b: 2]", "[3, 1] as Set",
		"new Date(1700000000000)", "new GregorianCalendar(2024, 1, 29)", "TimeZone.getTimeZone('Europe/Oslo')", "Locale.GERMANY",
		"LocalDate.of(2024, 2, 29)", "LocalTime.of(13, 5)", "LocalDateTime.of(2024, 2, 29, 13, 5)", "Instant.ofEpochSecond(1700000000)",
		"OffsetDateTime.parse('2024-02-29T13:05+01:00')", "ZonedDateTime.parse('2024-02-29T13:05+01:00[Europe/Oslo]')", "ZoneId.of('Asia/Tokyo')",
		"Duration.ofMinutes(95)", "Period.of(1, 2, 3)", "YearMonth.of(2024, 2)", "ChronoUnit.DAYS", "ChronoField.DAY_OF_MONTH", "RoundingMode.HALF_UP",
	} {
		p, err := groovy.Compile(&diag.Source{Text: "import java.time.*; import java.time.temporal.*; import java.math.*; " + code}, groovy.Options{})
		if err != nil {
			panic(err)
		}
		values = append(values, p.Row.Body[0].(*tree.Do).X)
	}
	return values
})

// onSamples returns a program that calls m, or nil if some parameter has no sample.
func (l language) onSamples(m *rt.Impl) *tree.Program {
	call := &tree.Apply{Impl: m}
	for _, t := range m.Params {
		i := slices.IndexFunc(samples(), func(x tree.Expr) bool { return x.Type().NotNull().Within(t) })
		if i < 0 {
			return nil
		}
		call.Args = append(call.Args, samples()[i])
	}
	const sites = 16 // more than any sample has
	start := &tree.Func{Result: rt.Null.Type(), Last: &tree.Const{}}
	p := &tree.Program{Lib: l.lib, Sites: make([]diag.Span, sites), Start: start, Row: &tree.Func{Result: m.Result, Last: call}}
	p.Analyse()
	return p
}
