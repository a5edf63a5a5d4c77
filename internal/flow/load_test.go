package flow

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/diag"
)

func load(t testing.TB, text string, given map[string]string) (*Flow, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f.yaml", []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	src, err := ReadSource("f.yaml")
	if err != nil {
		return nil, err
	}
	d, err := ParseDocument(src, Origin{Dir: "."}, Given{Params: given})
	if err != nil {
		return nil, err
	}
	return d.Flow, d.Flow.CheckEnds()
}

func mustLoad(t *testing.T, text string, given map[string]string) *Flow {
	t.Helper()
	f, err := load(t, text, given)
	if err != nil {
		t.Fatal(diag.Render(err))
	}
	return f
}

const (
	head  = "version: 1\nsteps:\n"
	read  = "  - read: {path: in.csv}\n"
	write = "  - write: {path: out.csv}\n"
)

func TestMistakesAreRefusedAtTheirPlace(t *testing.T) {
	laughs := "version: 1\na0: &a0 [x, x, x, x, x, x, x, x]\n"
	doubling := "version: 1\nparams:\n  p0: xxxxxxxx\n"
	for i := 1; i < 40; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
		doubling += fmt.Sprintf("  p%d: ${p%d}${p%[2]d}\n", i, i-1)
	}
	for _, c := range []struct{ flow, place, message string }{
		{"", "1:1", "is not a flow"},
		{"- a\n", "1:1", "is not a flow"},
		{"steps:\n" + read + write, "1:1", `needs the key "version"`},
		{head + read + "  - convert: {a: {type: Number, grouping: .}}\n", "4:33", `did you mean "group"`},
		{head + read + "  - convert: {a: {type: Number, pattern: x}}\n", "4:33", `did you mean "mask"`},
		{head + read + "  - cast: {a: {type: number, group: .}}\n", "4:30", `did you mean "grouping"`},
		{head + read + "  - cast: {a: {type: number, mask: x}}\n", "4:30", `did you mean "pattern"`},
		{head + read + "  - lookup: {with: read}\n", "4:14", `did you mean "from"`},
		{head + read + "  - join: {from: read}\n", "4:12", `did you mean "with"`},
		{head + read + "  - js: {code: x}\n", "4:5", `did you mean "javascript"`},
		{"version: 2\nstages: []\n", "1:10", `version "2" are not supported`},
		{"version: 1\nsteps: []\n", "2:8", "empty list"},
		{"version: 1\nversion: 1\n", "2:1", "given twice; the first is on line 1"},
		{head + read + write + "---\na: 1\n", "6:2", "a second"},
		{head + "\t- read: x\n", "3:1", "not tabs"},
		{head + "  - read: {pth: in.csv}\n", "3:12", `did you mean "path"`},
		{head + "  - read: {path: é, pth: x}\n", "3:21", `unknown key "pth"`},
		{head + "  - read: {path: \"a\tb\"}\n", "3:18", `write it as \t`},
		{head + "  - read: {path: 1\t2}\n", "3:18", "in single quotes"},
		{head + "  - read:\n", "3:5", "has nothing"},
		{head + "  - read: {path: ''}\n", "3:18", "path is empty"},
		{head + "  - read: {path: !!str a}\n", "3:18", "not supported"},
		{head + "  - read: {path: a, header: no}\n", "3:29", "true or false"},
		{head + "  - read: {path: ${x}}\n", "3:19", "in quotes"},
		{head + "  - read: {path: 'a${x'}\n", "3:18", "no closing"},
		{head + "  - read: {path: 'a${env:ROWSMITH_UNSET}'}\n", "3:20", "is not set"},
		{head + "  - read: {path: *nowhere}\n", "3:18", "no anchor"},
		{head + "  - {read: {path: a}, errors: {path: b, limit: -1}}\n", "3:48", "whole number"},
		{head + "  - {read: {path: a}, write: {path: b}}\n", "3:23", "both read and write"},
		{head + "  - {name: a}\n", "3:6", "no kind"},
		{head + read + "  - grovy: {code: x}\n", "4:5", `did you mean "groovy"`},
		{head + read + "  - groovy: {}\n", "4:5", "either file or code"},
		{head + read + "  - groovy: {code: x, file: y}\n", "4:5", "either file or code"},
		{head + write, "3:5", "no step above"},
		{head + read, "3:5", `step "read" go nowhere`},
		{head + read + read + write, "3:5", "go nowhere"},
		{head + read + "  - {from: raed, write: {path: a}}\n", "4:12", `did you mean "read"`},
		{head + read + "  - {from: [read, read], write: {path: a}}\n", "4:19", "taken twice"},
		{head + read + "  - {name: a, from: a, write: {path: a}}\n", "4:21", "not above"},
		{head + read + "  - {from: read, read: {path: a}}\n", "4:12", "takes no rows"},
		{head + "  - {name: a, read: {path: a}}\n  - {name: a, write: {path: b}}\n", "4:12", "two steps are called"},
		{"version: 1\nparams: {day: }\n", "2:10", "-p day=VALUE"},
		{"version: 1\nparams: {day: 1}\nlocale: ${dya}\n", "3:9", `did you mean "day"`},
		{"version: 1\n# caf\xe9\n", "2:6", "not UTF-8"},
		{"a: " + strings.Repeat("[", 40_000), "1:68", "nested"},
		{"a: [" + strings.Repeat("1,", 130_000) + "]", "1:250002", "more than 250000"},
		{head + "  - read: in.csv\n", "3:11", "write it as {path: in.csv}"},
		{head + "  - read:\n    path: in.csv\n", "3:5", "indent its keys"},
		{head + "  - read:\n      path: -\n", "4:13", `write "-"`},
		{head + `  - read: {path: "C:\data"}`, "3:18", "single quotes"},
		{"version:\u00a01\nsteps: []\n", "1:1", "no-break space"},
		{"a:\n" + strings.Repeat("  b:\n    c: 1\n", 20_001), "40002:3", "more than 20000 keys"},
		{head + strings.Repeat(read, 2001), "2003:5", "more than 2000 steps"},
		{laughs, "7:40", "aliases expand"},
		{doubling, "24:8", "parameters expand"},
	} {
		_, err := load(t, c.flow, nil)
		if err == nil {
			t.Errorf("no error for:\n%.200s", c.flow)
		} else if got := diag.Render(err); !strings.Contains(got, "f.yaml:"+c.place+"\n") || !strings.Contains(got, c.message) {
			t.Errorf("want %q at %s, got:\n%s", c.message, c.place, got)
		}
	}
}

func TestParametersKeepTheirSpellingAndStayText(t *testing.T) {
	f := mustLoad(t, `version: 1
params: {rate: 1.10, code: 007, big: 12345678901234567890123, on: True, none: "", both: "${rate}/${code}", x: 1}
steps:
  - read: {path: "$${a}${x}"}
  - groovy: {code: "'${x}'"}
`+write, map[string]string{"x": "a}, header: ${rate}"})
	want := map[string]string{
		"rate": "1.10", "code": "007", "big": "12345678901234567890123", "on": "True", "none": "", "both": "1.10/007",
		"x": "a}, header: ${rate}",
	}
	if !maps.Equal(f.Params, want) {
		t.Errorf("params = %q", f.Params)
	}
	if got := f.Steps[0].Read.Path.Value; got != "${a}a}, header: ${rate}" {
		t.Errorf("path = %q", got)
	}
	if got := f.Steps[1].Groovy.Code.Source.Text; got != "'${x}'" {
		t.Errorf("code = %q", got)
	}
}

func TestInlineScriptsKnowTheirPlace(t *testing.T) {
	for code, want := range map[string]string{
		"|\n\n        a = 1\n\n          b = HERE\n":    "f.yaml:9:15",
		"|- # note\n       'é' + HERE  \n":              "f.yaml:6:14",
		"|\n        if (a)\n        \tHERE\n":           "f.yaml:7:10",
		"\"data['é'] = HERE\"\n":                        "f.yaml:5:26",
		"'a =\tb + HERE'\n":                             "f.yaml:5:22",
		"x = HERE # note\n":                             "f.yaml:5:17",
		"'data[''a''] = HERE'\n":                        "f.yaml:5, code:1:13",
		">\n        a = 1;\n        b = HERE\n":         "f.yaml:5, code:1:12",
		"\"a = 1\\nb = HERE\"\n":                        "f.yaml:5, code:2:5",
		"|\n        a = '''x \n        '''; b = HERE\n": "f.yaml:7:18",
	} {
		for _, saved := range []func(string) string{
			strings.Clone,
			func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			f := mustLoad(t, saved(head+read+"  - groovy:\n      code: "+code+write), nil)
			src := f.Steps[1].Groovy.Code.Source
			at := strings.Index(src.Text, "HERE")
			if got := (diag.Span{Source: src, Start: at, End: at}).String(); got != want {
				t.Errorf("%q: got %s, want %s", code, got, want)
			}
		}
	}
}

func TestStepsAreNamedAndLinked(t *testing.T) {
	f := mustLoad(t, head+`
  - read: &in {path: a.csv, delimiter: ";"}
  - groovy: {file: scripts/tidy.groovy}
  - write: {path: one.csv}
  - write: {path: two.csv}
  - read: {<<: *in, path: b.csv}
  - {name: write, from: [read-2, tidy], write: {path: a.csv}}
`, nil)
	var got []string
	for _, s := range f.Steps {
		line := s.Kind() + " " + s.Name.Value
		for _, input := range s.Inputs {
			line += " <" + input.Name.Value
		}
		got = append(got, line)
	}
	want := []string{"read read", "groovy tidy <read", "write write-2 <tidy", "write write-3 <write-2", "read read-2", "write write <read-2 <tidy"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if merged := f.Steps[4].Read; merged.Path.Value != "b.csv" || merged.Delimiter.Value != ";" {
		t.Errorf("merged = %+v", merged)
	}
}

func TestEnvironmentValuesAreHidden(t *testing.T) {
	long := strings.Repeat("abcdefghij", 10)
	t.Setenv("TOKEN", `hunter"2`)
	t.Setenv("LONG", long)
	t.Setenv("SHORT", "in")
	t.Setenv("KEY", "first line\nsecond line\n")
	f := mustLoad(t, "params: {a: '${env:TOKEN}${env:LONG}${env:SHORT}${env:KEY}'}\n"+head+read+write, nil)
	for text, want := range map[string]string{
		"second line":                    "${env:KEY}",
		`xhunter"2x`:                     "x${env:TOKEN}x",
		diag.Quote(`hunter"2`):           `"${env:TOKEN}"`,
		diag.Quote("x" + long):           `"x${env:LONG}..."`,
		"line 3 in in.csv: ${env:SHORT}": "line 3 ${env:SHORT} ${env:SHORT}.csv: ${env:SHORT}",
	} {
		if got := f.Secrets.Hide(text); got != want {
			t.Errorf("Hide(%s) = %s, want %s", text, got, want)
		}
	}
	err := f.Secrets.HideError(diag.WithHint(fmt.Errorf("%s: %w", long, fs.ErrNotExist), "make %s", long))
	if strings.Contains(diag.Render(err), "abcd") || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %s", diag.Render(err))
	}
	_, err = load(t, head+"  - read: {path: a, header: '${env:TOKEN}'}\n", nil)
	if err == nil || strings.Contains(diag.Render(err), "hunter") {
		t.Errorf("got %v", err)
	}
}

func TestPropertiesAreReadAsJavaReadsThem(t *testing.T) {
	t.Chdir(t.TempDir())
	read := func(text string) (map[string]string, error) {
		if err := os.WriteFile("p", []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return ReadParams("p")
	}
	got, err := read("# no \\\r\n! no\n a = 1.10 \nb:=${x}\nc d\ne\nf\\ g=C:\\\\t\\t\nh=1,\\\n   2\ni=\\uD83D\\uDE00caf\xe9\nj=\\")
	want := map[string]string{"a": "1.10 ", "b": "=${x}", "c": "d", "e": "", "f g": "C:\\t\t", "h": "1,2", "i": "😀café", "j": ""}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := read("\na=C:\\users"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}

func FuzzAnyTextIsAFlowOrAnError(f *testing.F) {
	for _, seed := range []string{head + read + "  - groovy:\n      code: |\n        a\n" + write, "a: &a [*a]", "? a\n: b", "{<<: [a]}", "a: &\n", "a: |\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var p params
		if _, err := p.parse(&diag.Source{Name: "f.yaml", Text: plainLines(text)}, Origin{}, nil); err != nil {
			if got := diag.Render(err); !strings.Contains(got, "--> f.yaml:") {
				t.Errorf("no place in %s", got)
			}
		}
	})
}

func TestABlockKeepsTheBlanksThatEndIt(t *testing.T) {
	for block, want := range map[string]string{
		"|-\n    a\n    b \n": "a\nb ", ">-\n    a\n    b \t \n\n": "a b \t ", "|\n    a \n": "a \n", "|-\n    a\n": "a",
	} {
		f, err := load(t, "version: 1\nparams:\n  p: "+block+"steps:\n"+read+write, nil)
		if err != nil || f.Params["p"] != want {
			t.Errorf("%q gives %+v, %v", block, f, err)
		}
	}
}
