package rowsmith_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rowsmith/rowsmith"
	"github.com/rowsmith/rowsmith/internal/diag"
)

func FuzzJSONLines(f *testing.F) {
	f.Add([]byte(`{"a":1.50,"b":"x\u00e9"}`+"\n"+`{"b":null,"a":[{"c":true}]}`+"\r\n\n{\"a\":\n"), uint8(0))
	fuzzRoundTrip(f, "format: jsonl", "format: jsonl")
}

func FuzzTextLayouts(f *testing.F) {
	for layout := range uint8(7) {
		f.Add([]byte("a,b||c\n'1,''',x\\,y||\"z\"\r\n\nNA,é\n03/14/2024,\"1,234.5\"\n"), layout)
	}
	fuzzRoundTrip(f, "format: jsonl",
		`quote: "'"`, `escape: "\\"`, `delimiter: "||"`, `quote: none, null_text: NA, skip_footer: 1`, `pad_short: true, cut_long: true`,
		`format: lines`, `format: fixed, widths: {a: 3, b: 9}`)
}

// fuzzRoundTrip reads any bytes with one of some sets of options. If that succeeds, every row must be accounted for, and what
// was written must read back as itself.
func fuzzRoundTrip(f *testing.F, output string, inputs ...string) {
	flows := make([]*rowsmith.Flow, len(inputs)+1)
	for i, input := range append(inputs, output) {
		path := filepath.Join(f.TempDir(), "f.yaml")
		text := "version: 1\nsteps:\n- read: {path: '-', " + input + "}\n- write: {path: '-', " + output + "}\n"
		err := os.WriteFile(path, []byte(text), 0o644)
		if err == nil {
			flows[i], err = rowsmith.Load(path, nil)
		}
		if err != nil {
			f.Fatal(rowsmith.Explain(err))
		}
	}
	f.Fuzz(func(t *testing.T, in []byte, which uint8) {
		run := func(flow *rowsmith.Flow, in []byte) ([]byte, *rowsmith.Report, error) {
			var out bytes.Buffer
			report, err := flow.Run(t.Context(), rowsmith.Options{Stdin: bytes.NewReader(in), Stdout: &out, Workers: 1})
			if bug, ok := errors.AsType[*diag.Bug](err); ok {
				t.Fatalf("%v\n%s", bug.Value, bug.Stack)
			}
			return out.Bytes(), report, err
		}
		out, report, err := run(flows[int(which)%len(inputs)], in)
		if err != nil || len(out) == 0 {
			return
		}
		if read := report.Steps[0]; read.In != read.Out+read.Skipped || read.Out != int64(bytes.Count(out, []byte("\n"))) {
			t.Errorf("the counts are %+v for %q", read, out)
		}
		if again, _, err := run(flows[len(inputs)], out); err != nil || !bytes.Equal(again, out) {
			t.Errorf("%q reads back as %q, %v", out, again, err)
		}
	})
}
