package designer

import (
	"bufio"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

func TestAPreviewShowsUnsavedScriptsAndWritesNothing(t *testing.T) {
	s := serve(t, map[string]string{"sub/shout.groovy": "skip()"})
	text := flowOf("read: {path: ../people.csv}", "{groovy: {file: shout.groovy}, errors: {path: bad.csv}}", "write: {path: out.csv}")
	unsaved := map[string]string{"sub/shout.groovy": "println 'hello'; data['Name'] = data['Name'].toUpperCase(); data['Next'] = data['Age'] + 1"}
	s.wantIn(s.ask("preview", question{Path: "sub/flow.yaml", Text: text, Files: unsaved, Step: "shout", Rows: 10}),
		`{"name":"Next","type":"decimal"}],"rows":[["ANN","31","32"]]`, `"rows":[["Ann","31"],["Bo","x"]]`, `"from":[0]`, `"changes":["c.a"]`,
		`"rejects":[{"step":"shout","line":3,`, `{"step":"shout","text":"hello"}`)
	s.ask("preview", question{Path: "sub/flow.yaml", Text: text, Rows: 10})
	if s.onDisk("sub/out.csv") != "absent" || s.onDisk("sub/bad.csv") != "absent" {
		t.Error("a file was written")
	}
}

func TestAProblemIsPlacedAsTheEditorCounts(t *testing.T) {
	const code = "def face = '😀é'\ndata['A'] = face.trimm()\n"
	s := serve(t, map[string]string{"sub/saved.groovy": code})
	for spec, file := range map[string]string{
		"{file: saved.groovy}":   "sub/saved.groovy",
		"{file: unsaved.groovy}": "sub/unsaved.groovy",
		"\n      code: |\n        " + strings.Replace(code, "\n", "\n        ", 1): "sub/flow.yaml",
		"{code: " + string(marshal(code)) + "}":                                    "sub/flow.yaml",
	} {
		q := question{Path: "sub/flow.yaml", Files: map[string]string{"sub/unsaved.groovy": code}, Rows: 1}
		q.Text = flowOf("read: {path: ../people.csv}", "name: it\n    groovy: "+spec, "write: {path: out.csv}")
		for _, task := range []string{"check", "preview"} {
			found := last[answer](s, s.ask(task, q)).Problems
			if len(found) != 1 || found[0].From == nil {
				t.Fatalf("%s of %s: %s", task, spec, marshal(found))
			}
			p := found[0]
			marked := string(utf16.Decode(utf16.Encode([]rune(code))[*p.From:p.To]))
			if inline := p.Code != nil && *p.Code == code; p.Step != "it" || p.File != file || p.Line != 2 || marked != "trimm" || inline != (file == q.Path) {
				t.Errorf("%s of %s marks %q: %s", task, spec, marked, marshal(p))
			}
		}
	}
}

func TestFlowsAndScriptsReachOnlyTheFolder(t *testing.T) {
	s := serve(t, map[string]string{
		"../outside/script.groovy": "// Private-Value\nString f() { 'Private-Value' }\ndata['A'] = f()",
		"../outside/flow.yaml":     flowOf("read: {path: private.csv}", "write: {path: new.csv}"),
	})
	s.link("link", s.outside)
	s.link("linked.csv", "../outside/private.csv")
	s.link("dangling.csv", "../outside/new.csv")
	s.put("parts/a.csv", "Name\nAnn\n")
	s.link("parts/b.csv", "../../outside/private.csv")
	const show = `write: {path: "-"}`
	for _, outside := range []string{"../outside", "link", filepath.ToSlash(s.outside)} {
		for _, steps := range [][]string{
			{"read: {path: OUT/private.csv}", show},
			{"read: {path: 'OUT/*.csv'}", show},
			{"read: {path: people.csv, also: OUT/private.csv}", show},
			{"read: {path: people.csv, also: 'OUT/*.csv'}", show},
			{"read: {path: ., match: linked.csv}", show},
			{"read: {path: people.csv, master: OUT/private.csv}", show},
			{"read: {path: '*/private.csv'}", show},
			{"read: {path: 'linked.*'}", show},
			{"read: {path: OUT}", show},
			{"read: {path: parts}", show},
			{"read: {path: OUT/private.csv, optional: true}", show},
			{"read: {path: OUT, match: '.*csv', recurse: true}", show},
			{readPeople, "groovy: {file: OUT/script.groovy}", show},
			{readPeople, "focus: {file: OUT/script.groovy}", show},
			{readPeople, "javascript: {code: ';', start: {file: OUT/script.groovy}}", show},
			{readPeople, "javascript: {code: ';', end: {file: OUT/script.groovy}}", show},
			{readPeople, "write: {path: OUT/new.csv/}"},
			{readPeople, "write: {path: OUT/new.csv/a.csv, create_folder: true}"},
			{readPeople, "write: {path: linked.csv, append: true}"},
			{readPeople, "write: {path: dangling.csv}"},
			{readPeople, "write: {path: OUT/new.csv, format: xlsx, keep_sheets: true}"},
			{"read: {database: 'sqlite:OUT/private.csv', table: t}", show},
			{readPeople, "execute: {database: 'sqlite:OUT/new.csv', query: 'CREATE TABLE t(a)', once: true}", show},
			{"files: {paths: OUT, match: '.*', fields: {Text: text}}", show},
			{"files: {paths: ., match: linked.csv, fields: {Text: text}}", show},
			{readPeople, "write: {path: OUT/new.csv}"},
			{readPeople, "write: {path: new.xlsx, template: OUT/private.csv}"},
			{readPeople, "write: {database: 'sqlite:OUT/new.csv', table: t}"},
			{"{read: {path: people.csv, types: {Age: integer}}, errors: {path: OUT/new.csv}}", show},
			{readPeople, `javascript: {code: "var a = loadFileContent('OUT/private.csv')", fields: [{name: a}]}`, show},
			{readPeople, `javascript: {code: "appendToFile('OUT/new.csv', 'x')"}`, show},
			{readPeople, `sql: {query: "SELECT * FROM read_csv('OUT/private.csv')"}`, show},
		} {
			text := strings.ReplaceAll(flowOf(steps...), "OUT", outside)
			if got := s.run(text); len(last[answer](s, got).Problems) == 0 || strings.Contains(got, "Private-Value") || !strings.Contains(got, "outside the f") {
				t.Errorf("%s gave %s", text, got)
			}
		}
		s.put("job.yaml", "version: 1\ntasks: [{flow: "+outside+"/flow.yaml}]")
		s.put("want.test.yaml", "script: a.groovy\ncases: [{name: a, input: [{Name: x}], want: {path: "+outside+"/private.csv}}]")
		s.put("a.groovy", "data['Name'] = 'y'")
		for _, got := range []string{
			s.preview(flowOf("read: {path: " + outside + "/private.csv}")),
			s.preview(flowOf("read: {path: people.csv, also: " + outside + "/private.csv}")),
			s.ask("run", question{Path: "job.yaml"}),
			s.ask("test", question{Path: "want.test.yaml"}),
			s.ask("eval", question{Language: "groovy", Text: "f()", Functions: []string{outside + "/script.groovy"}}),
		} {
			if strings.Contains(got, "Private-Value") || !strings.Contains(got, "outside the folder") {
				t.Errorf("with %s: %s", outside, got)
			}
		}
	}
	s.wantIn(s.ask("run", question{Path: "link/flow.yaml"}), "outside the folder")
	s.wantIn(s.ask("run", question{Path: "../outside/flow.yaml"}), "not a path within the folder")
	if s.onDisk("../outside/new.csv") != "absent" {
		t.Error("a file was written outside")
	}
}

func TestSecretsNeverReachThePage(t *testing.T) {
	const secret = "tulip-Anvil-4471"
	t.Setenv("KEY", secret)
	t.Setenv("PIN", "907")
	s := serve(t, nil)
	with := func(steps ...string) string {
		return flowOf(append([]string{readPeople}, steps...)...) + "params: {key: \"${env:KEY}\", pin: \"${env:PIN}\"}\n"
	}
	const copies = `groovy: {code: "data['K'] = options.get('key') + ' ' + options.get('pin'); println options.get('key')"}`
	for name, got := range map[string]string{
		"a row":                s.preview(with(copies)),
		"a row, respelled":     s.preview(with(`groovy: {code: "data['K'] = options.get('key').toLowerCase().replace('-', '') + options.get('key')"}`)),
		"a constant":           s.preview(with(`constants: {K: "${key}"}`)),
		"a constant respelled": s.preview(with(`constants: {K: "${env:KEY}"}`, `groovy: {code: "data['L'] = data['K'].toUpperCase()"}`)),
		"a row of a rows step": s.preview(flowOf("rows:\n      - K: |\n          ${env:KEY}", `case: {field: K, style: upper}`, `constants: {L: "${env:KEY}"}`)),
		"a long cell":          s.preview(with(`constants: {K: "${key}` + strings.Repeat("x", longestText-len(secret)-5) + `${key}"}`)),
		"a column's name":      s.preview(with(`rename: {Name: "${key}"}`)),
		"a refusal":            s.ask("check", question{Path: "f.yaml", Text: with(`select: ["${key}"]`)}),
		"a missing file":       s.preview(flowOf(`read: {path: "${env:KEY}.csv"}`)),
		"a run's output":       s.run(with(copies, `write: {path: "-"}`)),
		"a run's failure":      s.run(with(`groovy: {code: "throw new Exception(options.get('key'))"}`, "write: {path: out.csv}")),
		"a run's rejects":      s.run(with(copies, `{cast: {K: integer}, errors: {path: bad.csv}}`, "write: {path: out.csv}")),
	} {
		if lower := strings.ToLower(got); strings.Contains(lower, "tulip") || strings.Contains(got, " 907") || !strings.Contains(got, "${env:KEY}") {
			t.Errorf("%s: %.1000s", name, got)
		}
	}

	s.run(with(copies, "write: {path: out.csv}"))
	s.wantIn(s.onDisk("out.csv"), secret+" 907")
	_, asText := s.call("GET", "file", "", "path", "out.csv")
	for _, got := range []string{asText, s.preview(flowOf("read: {path: out.csv}"))} {
		if strings.Contains(got, secret) || !strings.Contains(got, "${env:KEY}") {
			t.Errorf("a file that holds it is sent as %s", got)
		}
	}
	if status, _ := s.call("PUT", "file", "", "path", "out.csv", "version", s.version("out.csv")); status != http.StatusConflict {
		t.Errorf("the stand-in can be saved over the secret: status %d", status)
	}
}

func TestARunawayScriptIsStoppedAndTheServerGoesOn(t *testing.T) {
	s := serve(t, nil)
	for _, step := range []string{
		`groovy: {code: "while (true) {}"}`,
		`groovy: {code: "def f(n) { f(n + 1) + 1 }; f(0)"}`,
		`javascript: {code: "var s = 'x'; for (;;) s += s"}`,
	} {
		if got := s.preview(flowOf(readPeople, step)); len(last[answer](s, got).Problems) == 0 {
			t.Errorf("%s gave %s", step, got)
		}
	}
	s.wantIn(s.preview(flowOf(readPeople)), `"Ann"`)
}

func TestAWorkerThatHangsOrDiesIsReported(t *testing.T) {
	for mode, want := range map[string]string{"hang": "took more than 1s, so it was stopped", "die": "ended before it had finished"} {
		s := serve(t, nil, func(o *Options) {
			if o.Worker[1] = mode; mode == "hang" {
				o.Patience = time.Second
			}
		})
		s.wantIn(s.preview(flowOf(readPeople)), want)
	}
}

func TestARunReportsCountsLogsAndRejects(t *testing.T) {
	s := serve(t, nil)
	got := s.run(flowOf(readPeople, `{name: next, groovy: {code: "data['Age'] += 1; println 'seen'"}, errors: {path: bad.csv}}`, "write: {path: out.csv}"))
	s.wantIn(got, `{"name":"next","in":2,"out":1,"skipped":0,"rejected":1}`, `{"step":"next","text":"seen"}`,
		`{"step":"next","line":3,"message":"field \"Age\" is \"x\"`, `"rows":[["Bo","x"]]`, `"ended":true`)
	s.wantIn(s.onDisk("out.csv"), "Ann,32")

	s.put("job.yaml", "version: 1\ntasks: [{flow: flow.yaml}, {abort: stop here, after: flow}, {log: never, after: abort}]")
	s.wantIn(s.ask("run", question{Path: "job.yaml"}), `{"name":"flow","state":"succeeded"}`, `{"name":"log","state":"skipped"}`,
		`"name":"flow/next"`, `{"step":"flow/next","line":3`, `"problems":[{"step":"abort","message":"stop here"}]`)
}

func TestACancelledRunLeavesTheOldOutput(t *testing.T) {
	s := serve(t, map[string]string{"out.csv": "old", "flow.yaml": flowOf(
		"generate: {count: 1000000000000, sequence: {name: n}}", `filter: {groovy: "data['n'] < 3"}`, "write: {path: out.csv}")})
	response, err := http.DefaultClient.Do(s.request("POST", "api/task/run", `{"path": "flow.yaml"}`, "id", "mine"))
	s.must(err)
	defer response.Body.Close()
	line := ""
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if line = lines.Text(); strings.Contains(line, `"counts"`) {
			s.call("POST", "cancel", "", "id", "mine")
		}
	}
	if s.wantIn(line, "cancelled"); s.onDisk("out.csv") != "old" {
		t.Errorf("the output is %.50s", s.onDisk("out.csv"))
	}
}

func TestAScriptOnItsOwnMayBeAFunctionFileOrAStep(t *testing.T) {
	s := serve(t, nil)
	const function = "DEFINE FUNCTION TWICE(N/I5 DEFAULT 4)\n  TWICE/I5 = N * 2;\nEND\n"
	for text, want := range map[string]string{
		function:            `"signatures":["TWICE(N I5) I5"]`,
		"A/I5 = PRICE + 1;": "{}",
		"A/I5 = 1;\nB = ;":  `"file":"sub/a.fex","line":2`,
		strings.Replace(function, "* 2", "* M", 1): `"file":"sub/a.fex","line":2`,
	} {
		s.wantIn(s.ask("script", question{Path: "sub/a.fex", Text: text}), want)
	}
	unsaved := map[string]string{"sub/a.fex": function}
	s.wantIn(s.ask("eval", question{Language: "focus", Text: "TWICE()", Functions: []string{"sub/a.fex"}, Files: unsaved}), `"value":"8"`)
}

func TestImportsAKettleFileAndLosesNothing(t *testing.T) {
	s := serve(t, map[string]string{"old.ktr": `<transformation><info><name>old</name></info>
		<step><name>odd</name><type>NoSuchStep</type></step></transformation>`})
	got := last[imported](s, s.ask("import", question{Path: "old.ktr", To: "new"}))
	if !slices.Equal(got.Written, []string{"new/old.yaml"}) || len(got.Notes) == 0 {
		t.Errorf("got %s", marshal(got))
	}
	s.put("new/old.yaml", "edited")
	s.wantIn(s.ask("import", question{Path: "old.ktr", To: "new"}), "is now new/old.yaml.old")
	s.wantIn(s.onDisk("new/old.yaml.old"), "edited")
	s.link("link", s.outside)
	s.wantIn(s.ask("import", question{Path: "old.ktr", To: "link"}), "outside the folder")
}

func TestAnImportReadsNoFileThatAJobNamesOutsideTheFolder(t *testing.T) {
	s := serve(t, map[string]string{"old.kjb": `<job><name>old</name><entries>
		<entry><name>start</name><type>SPECIAL</type><start>Y</start></entry>
		<entry><name>sql</name><type>SQL</type><connection>db</connection><sqlfromfile>T</sqlfromfile><sqlfilename>../outside/private.csv</sqlfilename></entry>
		<entry><name>set</name><type>SET_VARIABLES</type><filename>../outside/private.csv</filename></entry></entries>
		<hops><hop><from>start</from><to>sql</to><enabled>Y</enabled><unconditional>Y</unconditional></hop>
		<hop><from>sql</from><to>set</to><enabled>Y</enabled><unconditional>Y</unconditional></hop></hops></job>`})
	said := s.ask("import", question{Path: "old.kjb", To: "new"})
	if text := s.onDisk("new/old.yaml"); strings.Contains(text, "Private-Value") || strings.Count(text, "outside the folder") < 2 {
		t.Errorf("the import said %s and wrote %s", said, text)
	}
}
