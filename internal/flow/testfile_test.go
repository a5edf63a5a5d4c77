package flow

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/rowsmith/rowsmith/internal/diag"
)

func TestPublishedTestSchemaIsFresh(t *testing.T) {
	const path = "../../docs/test.schema.json"
	data := &jsonschema.Schema{Ref: "#/$defs/Data"}
	r := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: func(t reflect.Type) *jsonschema.Schema {
		switch t {
		case reflect.TypeFor[TestData]():
			return &jsonschema.Schema{Ref: data.Ref}
		case reflect.TypeFor[TestInputs]():
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{data, {Type: "object", AdditionalProperties: data}}}
		case reflect.TypeFor[Tolerance]():
			return &jsonschema.Schema{AnyOf: append(anyOf("number", "string").AnyOf, leafSchema(reflect.TypeFor[Pairs]()))}
		}
		return leafSchema(t)
	}}
	if err := r.AddGoComments(reflect.TypeFor[Test]().PkgPath(), "./"); err != nil {
		t.Fatal(err)
	}
	s := r.Reflect(&Test{})
	s.Title, s.OneOf = "rowsmith test", exactlyOne("flow", "script")
	s.Definitions["TestCase"].Not = &jsonschema.Schema{Required: []string{"want", "error"}}
	const step = "flow.schema.json#/$defs/Step/properties/"
	s.Definitions["Data"] = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Ref: step + "rows"}, {Ref: step + "read"}}}
	want, err := json.MarshalIndent(s, "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(path, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != string(want) {
		t.Error("docs/test.schema.json is stale; run go test ./internal/flow -update")
	}
}

var recordings = [][2]string{
	{"  - name: a\n    want: [{A: 0}] # why\n\n  # next\n  - name: b\n", "  - name: a\n    want: # why\n      - {A: 1}\n\n  # next\n  - name: b\n"},
	{"- want:\n  # old\n  - A: '#0' # zero\n    B: 2\n  name: a", "- want:\n    # old\n    # zero\n    - {A: 1}\n  name: a"},
	{"  - name: a\n    input:\n    - {A: 0}\n  - name: b\n", "  - name: a\n    input:\n    - {A: 0}\n    want:\n      - {A: 1}\n  - name: b\n"},
	{"  - {name: it's, want: [{A: '}'''}], key: A} # é\n", "  - {name: it's, want: [{A: 1}], key: A} # é\n"},
	{"  - {name: é, input: [{A: \"\\\"}\"}]}\n", "  - {name: é, input: [{A: \"\\\"}\"}], want: [{A: 1}]}\n"},
	{"  - name: a\n    want: &w [{A: 0}]\n  - name: b\n    want: *w\n", ""},
}

func TestRecordingRowsKeepsTheRestOfTheFile(t *testing.T) {
	const top = "# top\nflow: f.yaml\ncases:\n"
	for _, r := range recordings {
		got, err := SetWant(&diag.Source{Name: "t", Text: top + r[0]}, 0, []string{"{A: 1}"})
		if (err != nil) != (r[1] == "") || err == nil && got.Text != top+r[1] {
			t.Errorf("%s\nbecame %+v, %v", r[0], got, err)
		}
	}
}

func FuzzRecordingRows(f *testing.F) {
	for _, r := range recordings {
		f.Add("flow: f.yaml\ncases:\n" + r[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		src := &diag.Source{Name: "t", Text: plainLines(strings.ToValidUTF8(text, ""))}
		if _, err := ParseTest(src, "."); err != nil {
			return
		}
		if got, err := SetWant(src, 0, []string{"{A: 1}"}); err == nil && !strings.Contains(got.Text, "{A: 1}") {
			t.Errorf("%s\nbecame %s", text, got.Text)
		}
	})
}
