package groovy_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy"
	"github.com/rowsmith/rowsmith/internal/record"
)

func compileUnbound(t *testing.T, script string) error {
	_, err := groovy.Compile(&diag.Source{Name: "s", Text: script}, groovy.Options{Unbound: true})
	if _, refused := errors.AsType[*groovy.Refusal](err); err != nil && !refused {
		t.Fatalf("%q: %v", script, err)
	}
	return err
}

func FuzzCompileAcceptsOrRefuses(f *testing.F) {
	paths, _ := filepath.Glob("testdata/cases/language-*.txt")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for i, c := range strings.Split(string(content), "\n\n") {
			if end := strings.LastIndexByte(c, '\n'); end > 0 && i%3 == 0 && c[0] != '#' {
				f.Add(c[:end])
			}
		}
	}
	f.Fuzz(func(t *testing.T, script string) { _ = compileUnbound(t, script) })
}

// numbered repeats a template, with @ for a count and ^ for the count before.
func numbered(n int, template string) string {
	var all strings.Builder
	for i := 1; i <= n; i++ {
		all.WriteString(strings.NewReplacer("@", fmt.Sprint(i), "^", fmt.Sprint(i-1)).Replace(template))
	}
	return all.String()
}

// The memory that is allocated stands for the work done, as it doesn't depend on the machine.
func TestLargeScriptsCompileWithLittleWork(t *testing.T) {
	for name, script := range map[string]string{
		"variables":        "def v0 = 1\n" + numbered(5000, "def v@ = v^ + 1\n"),
		"branches":         "def v0 = 1\n" + numbered(2500, "def v@ = 'a'\nif (v^) v@ = 2\n"),
		"loops":            "def n = 0\n" + numbered(2500, "for (i in 0..2) { n += i }\n[1].each { n += it }\n"),
		"a chain of calls": "def f0(x) { x }\n" + numbered(2000, "def f@(x) { f^(x) + 1 }\n") + "f2000(1)",
		"fields":           numbered(1000, "data['out@'] = data['in@'].trim()\n"),
		"classes":          numbered(500, "class C@ { def v; def f() { v } }\nnew C@(v: 1).f()\n"),
		"a long sum":       "def a = 1\na" + strings.Repeat(" + a", 3000),
		"a long text":      "def a = 'a'\na" + strings.Repeat(" + a", 3000),
		"a long chain":     "def a = 'a'\na" + strings.Repeat(".trim()", 3000),
		"else if":          "def a = 1\n" + numbered(1500, "if (a == @) a = 'x' else ") + "a = 0",
		"a long switch":    "def a = 1\nswitch (a) {\n" + numbered(2500, "case @: a = 'x'; break\n") + "}",
		"a table":          "def m = [" + numbered(5000, "k@: 'v@',\n") + "]",
		"nested closures":  "def n = 0\n" + numbered(100, "[1].each { x@ -> n += x@\n") + strings.Repeat("}", 100),
		"nested loops":     "def n = 0\n" + numbered(200, "for (x@ in 1..2) { n += x@\n") + strings.Repeat("}", 200),
		"nested finally":   "def n = 0\n" + strings.Repeat("try { n++ } finally {\n", 200) + strings.Repeat("}", 200),
	} {
		t.Run(name, func(t *testing.T) {
			compilesWithin(t, 400, script, groovy.Options{Unbound: true})
		})
	}
}

func TestLoopsOverManyFieldsCompileWithLittleWork(t *testing.T) {
	input := make(record.Schema, 900)
	for i := range input {
		input[i].Name = fmt.Sprint("c", i)
	}
	for _, body := range []string{
		"data[k] = data[k].trim()",
		"data[k] = 'x'; emit(data)",
		"def r = [:]; r[k] = 1; emit(r)",
		"try { data[k] = data[k] as int } catch (e) { }",
		"for (i in 1..2) data[k] += i",
	} {
		t.Run(body, func(t *testing.T) {
			compilesWithin(t, 60, "for (k in data.keySet()) { "+body+" }", groovy.Options{Input: input})
		})
	}
}

func compilesWithin(t *testing.T, megabytes uint64, script string, options groovy.Options) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := groovy.Compile(&diag.Source{Name: "s", Text: script}, options); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > megabytes {
		t.Errorf("allocated %d MB", allocated)
	}
}
