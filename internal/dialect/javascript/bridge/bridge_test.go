package bridge_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/value"
)

func spell(t *testing.T, values ...value.Value) string {
	var cells []string
	for _, v := range values {
		cell, err := value.AppendText(nil, v)
		if err != nil {
			t.Fatal(err)
		}
		cells = append(cells, string(cell))
	}
	return strings.Join(cells, "|")
}

func (s *step) run(t *testing.T, code string) {
	t.Helper()
	if answer := s.answer(code); !strings.HasPrefix(answer, "=> ") {
		t.Fatalf("%s gives %s", code, answer)
	}
}

func TestPutRowKeepsTheSpellingOfWhatItDoesNotChange(t *testing.T) {
	s := newStep(t, newHost(t), plain)
	s.run(t, `var copy = createRowCopy(12); copy[1] = 6; copy[11] = new java.math.BigDecimal('1.10'); putRow(copy);
		copy[0] = null; copy[11] = row[10]; putRow(copy); putRow(['short'])`)
	want := []string{
		" Ada marsh|6|2.5|10.50|2024-01-31T13:05:00|false||007|2.50|2024-02-10|9007199254740993|1.10",
		"|6|2.5|10.50|2024-01-31T13:05:00|false||007|2.50|2024-02-10|9007199254740993|9007199254740993",
		"short|||||||||||",
	}
	var got []string
	for _, row := range s.put {
		got = append(got, spell(t, row...))
		for i, v := range row {
			if output[i].Spelled && v.Kind() != value.Cell {
				t.Errorf("%s holds only cells, but got the kind %d", output[i].Name, v.Kind())
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestOnlyChangedFieldsAreWrittenBack(t *testing.T) {
	for _, c := range []struct {
		how        mode
		code, want string
	}{
		{plain, `row[7].length(); row[0] = 'new'; row[15] = 1`, "Name=new"},
		{compatible, `Code.getInteger(); Weight.getNumber(); Weight.compare(Qty); Total.Clone().plus(1); Day.getDate()`, ""},
		{compatible, `Qty.setValue(6.5); row.getValue(0).trim(); Price.setValue('x'); Total.setNull()`, "Name=Ada marsh Qty=7 Price=0 Total="},
		{compatible, `Day.getDate().setHours(0)`, "Day=2024-01-31T00:05:00"},
		{compatible, `Weight.plus(1); Due.add_days(1); None.setValue(1); Paid.bool_not()`, "Paid=true None=1 Weight=3.5 Due=2024-02-11T00:00:00"},
	} {
		s := newStep(t, newHost(t), c.how)
		s.run(t, c.code)
		var got []string
		for column, before := range row {
			if v := s.Final(column); v != before {
				got = append(got, input[column].Name+"="+spell(t, v))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s changes %q, want %s", c.code, got, c.want)
		}
	}
}

func TestOutputsGoByTheirType(t *testing.T) {
	s := newStep(t, newHost(t), compatible)
	s.run(t, "java")
	for _, c := range []struct {
		code string
		as   record.Type
		want string
	}{
		{"Qty", record.String, " 5"}, {"None", record.Integer, "0"}, {"None", record.Decimal, ""}, {"Price", record.Integer, "3"},
		{"new java.math.BigDecimal('0.10')", record.String, "0.10"}, {"new java.math.BigDecimal('0.10')", record.Decimal, "0.10"},
		{"new java.util.Date(0)", record.String, "Thu Jan 01 00:00:00 UTC 1970"}, {"new Boolean(false)", record.Boolean, "false"},
	} {
		v, err := s.vm.RunString(c.code)
		if err != nil {
			t.Fatal(err)
		}
		if got := spell(t, s.bridge.Output(v, c.as)); got != c.want {
			t.Errorf("%s as %s is %q, want %q", c.code, c.as, got, c.want)
		}
	}
}

func TestValuesSurviveTheWayThereAndBack(t *testing.T) {
	s := newStep(t, newHost(t), plain)
	const code = `({half: '😀'[0], n: -1.5, yes: true, no: null, un: undefined, when: new Date(5), list: [1, ['a']], error: new TypeError('m')})`
	v, err := s.vm.RunString(code)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.vm.Set("o", s.bridge.ToGoja(s.bridge.FromGoja(v))); err != nil {
		t.Fatal(err)
	}
	got := s.answer(`JSON.stringify(o) + ('un' in o) + (o.error instanceof TypeError) + o.error.message`)
	if want := `=> {"half":"\ud83d","n":-1.5,"yes":true,"no":null,"when":"1970-01-01T00:00:00.005Z","list":[1,["a"]],"error":{}}truetruem`; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if s.bridge.FromGoja(goja.Undefined()) != js.Undefined {
		t.Error("undefined became something else")
	}
}

func TestAnUncaughtErrorKeepsItsExplanation(t *testing.T) {
	s := newStep(t, newHost(t), plain)
	s.run(t, "java")
	_, err := s.vm.RunString(`new java.text.SimpleDateFormat('yyyy').parse('x')`)
	thrown, _ := errors.AsType[*goja.Exception](err)
	if x := s.bridge.Exception(thrown.Value()); x == nil || x.Error() != `"x" is not a date of the form yyyy` {
		t.Errorf("got %v", x)
	}
}

func TestAnErrorThatCannotBeCaughtIsGivenItsPlace(t *testing.T) {
	s := newStep(t, newHost(t), plain)
	s.run(t, "java")
	here := diag.Span{Source: &diag.Source{Name: "s.js", Text: "code"}, End: 4}
	s.bridge.Here = func() diag.Span { return here }
	defer func() {
		err, _ := recover().(error)
		if at, _ := diag.Describe(err); at != here || !errors.As(err, new(*limit.Exceeded)) {
			t.Errorf("got %v at %v", err, at)
		}
	}()
	_, _ = s.vm.RunString(`new java.lang.String('ab').repeat(2e9)`)
}

func TestPathsAreCheckedBeforeTheRun(t *testing.T) {
	for path, want := range map[string]string{
		"java.util": "", "Packages.java.util.Calendar.MONTH": "", "java.lang.System.out.println": "", "java.util.Map.Entry": "",
		"java.util.GregorianCalendar.getInstance": "", "Packages": "",
		"java.text.SimpleDateFormt":    "the Java class java.text.SimpleDateFormt is not supported; did you mean",
		"java.util.Calendar.MONHT":     "java.util.Calendar.MONHT doesn't exist, or is not supported; did you mean",
		"Packages.org.apache.commons":  "the Java package org.apache.commons is not supported",
		"Packages.groovy.lang.GString": "the Java class groovy.lang.GString is not supported",
		"java.lang.Runtime.getRuntime": "the Java class java.lang.Runtime is not supported",
	} {
		if err := java.CheckPath(path); (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", path, err, want)
		}
	}
}

func TestTheLogShowsLevelsDownToTheChosenOne(t *testing.T) {
	const code = `writeToLog('plain'); 'E m b l d r x em'.split(' ').forEach(function (level) { writeToLog(level, level) });
		writeToLog(null); writeToLog('e', null); print(1, 2); println(3); java.lang.System.out.println(4)`
	for level, want := range map[sandbox.Level]string{
		sandbox.LogError: "E 123 4.0 ", sandbox.LogBasic: "plain E m b 123 4.0 ", sandbox.LogRow: "plain E m b l d r 123 4.0 ",
	} {
		host := newHost(t)
		host.LogLevel = level
		s := newStep(t, host, plain)
		s.run(t, code)
		if got := strings.ReplaceAll(s.env.Printed(), "\n", " "); got != want {
			t.Errorf("level %d shows %q, want %q", level, got, want)
		}
	}
}

func TestAPreviewChangesNothingAndSaysSo(t *testing.T) {
	host := newHost(t)
	host.Dry, host.Grants = true, sandbox.Exec
	s := newStep(t, host, plain)
	s.run(t, `touch('a'); createFolder('b'); appendToFile('c', 'x'); new java.io.FileWriter('d').write('x'); new java.io.File('e').mkdirs()`)
	if got := s.answer(`execProcess('touch f')`); got != "-- execProcess in a preview is not supported" {
		t.Errorf("execProcess gives %s", got)
	}
	if made, _ := os.ReadDir(host.Folder); len(made) > 0 {
		t.Errorf("the preview made %v", made)
	}
	if log := s.env.Printed(); strings.Count(log, "not done in a preview") != 5 {
		t.Errorf("the log is %q", log)
	}
}
