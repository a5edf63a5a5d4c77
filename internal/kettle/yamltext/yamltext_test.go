package yamltext

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestAFlowReadsBackWhateverTextWasWritten(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"a", "é", "null", "true", "1", "~", " ", "\n", "\r", "\t", "#", ": ", "- ", "'", `"`, `\`, "${", "$", "}", "{", "[", ",", "*", "&", "|", ">",
		"%", "\x01", "\u00a0", "\u2028", "\u0085", "😀", "---", "<<", "?", strings.Repeat("long", 40),
	})
	text := rapid.Map(rapid.SliceOfN(piece, 1, 7), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		name, value := "f"+text.Draw(t, "name"), text.Draw(t, "value")
		step := append(Map{{Key: "name", Value: value, Comments: []string{value}}}, Of("constants", Of(name, Of("value", value)))...)
		written := Text(Of("version", 1, "params", Of("p", value), "steps", List{Of("name", "the first", "rows", Kept{List{}}), step}))
		d, err := flow.ParseDocument(&diag.Source{Name: "f", Text: written}, flow.Origin{Dir: "."}, flow.Given{})
		if err != nil {
			t.Fatalf("%v in\n%s", err, written)
		}
		f := d.Flow
		constant := (*f.Steps[1].Constants)[0]
		if f.Params["p"] != value || f.Steps[1].Name.Value != value || constant.Field.Value != name || constant.Value.Value != value {
			t.Fatalf("%q and %q don't come back from\n%s", name, value, written)
		}
	})
}
