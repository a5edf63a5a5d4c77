package datefmt

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestPlainJodaDatesAreReadAsAnyOthers(t *testing.T) {
	for pattern, texts := range map[string]string{
		"dd/MM/yyyy HH:mm:ss": `[0-3]?\d/[01]?\d/[12]\d{3,4} [0-2]?\d:[0-6]\d:[0-6]?\d`,
		"yyyyMMdd":            `[12]\d{3}[01]\d[0-3]\d?`,
		"ddMMYYYY'T'HHmm":     `[0-3]\d[01]\d[12]\d{3}T[0-2]\d[0-6]\d?`,
		"yyyy-M-d H":          `[12]\d{3}-[01]?\d-[0-3]?\d [0-2]?\d`,
	} {
		j, err := CompileJoda(pattern, datenames.English())
		if err != nil {
			t.Fatal(err)
		}
		plain := 0
		rapid.Check(t, func(t *rapid.T) {
			for _, s := range rapid.SliceOfN(rapid.StringMatching(texts), 10, 10).Draw(t, "texts") {
				got, ok := j.ParsePlain(s)
				if !ok {
					continue
				}
				plain++
				if want, err := j.Reader.ParseAs(s, temporal.LocalDateTime); err != nil || want.Local() != got {
					t.Fatalf("%s as %s is %v, not %v (%v)", s, pattern, got, want, err)
				}
			}
		})
		if plain == 0 {
			t.Errorf("no text of %s is plain", pattern)
		}
	}
}
