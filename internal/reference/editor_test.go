package reference

import (
	"slices"
	"testing"

	"github.com/rowsmith/rowsmith/internal/step"
)

func TestAnEditorGetsEachFunctionInItsCategory(t *testing.T) {
	for _, c := range []struct{ language, category, signature string }{
		{"groovy", "Functions", "dayOfWeek(Object): Integer"},
		{"groovy", "Spectrum", "new Date(year, month, day)"},
		{"javascript", "String", "substr(text, from[, length])"},
		{"javascript", "String", "upper(text)"},
		{"javascript", "Constants", "SKIP_TRANSFORMATION"},
		{"focus", "Numeric", "ABS(number)"},
		{"phixscript", "Maths", "mod(dividend, divisor)"},
		{"phixscript", "Control", "while(condition, expression...)"},
	} {
		language, _ := step.LanguageNamed(c.language)
		listed := ForEditor(c.language, language.Library())
		if !slices.ContainsFunc(listed, func(l Listed) bool { return l.Category == c.category && slices.Contains(l.Signatures, c.signature) }) {
			t.Errorf("%s has no %s under %s", c.language, c.signature, c.category)
		}
		if i := slices.IndexFunc(listed, func(l Listed) bool { return l.Category == "Functions" }); i >= 0 && c.language != "groovy" {
			t.Errorf("%s of %s is in no family", listed[i].Name, c.language)
		}
	}
}
