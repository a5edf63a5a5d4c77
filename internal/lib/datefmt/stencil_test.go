package datefmt

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

func TestStencilsWriteWhatThePatternsDo(t *testing.T) {
	for _, pattern := range append([]string{"'on' dd.MM.yyyy HH", "ss:mm:HH dd/MM/yyyy", "yyyy-MM-dd HH:mm:ss.SSSSSS", "yyyy-MMM-ddd"}, everyday...) {
		simple := must(CompileSimple(pattern))
		formatter, err := Compile(pattern, datenames.English())
		rapid.Check(t, func(t *rapid.T) {
			millis, plain := rapid.Int64Range(-2e13, 3e14).Draw(t, "millis"), *simple
			plain.stencil = nil
			if got, want := must(simple.Append([]byte("="), millis, english())), must(plain.Append([]byte("="), millis, english())); string(got) != string(want) {
				t.Fatalf("Simple writes %s, not %s", got, want)
			}
			if err != nil {
				return
			}
			bare := *formatter
			bare.stencil = nil
			v := temporal.FromMoment(english().Zone.Show(millis)).Keep(temporal.Kind(rapid.IntRange(0, int(temporal.YearMonth)).Draw(t, "kind")))
			got, gotErr := formatter.Append(nil, v)
			if want, wantErr := bare.Append(nil, v); string(got) != string(want) || (gotErr == nil) != (wantErr == nil) {
				t.Fatalf("Formatter writes %s (%v), not %s (%v)", got, gotErr, want, wantErr)
			}
		})
	}
}
