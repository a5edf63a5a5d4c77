package kettle

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "record the translations in testdata")

// Each file of the archive is followed by NAME.want: its translation, and then its gaps.
func TestFilesTranslateAsRecorded(t *testing.T) {
	const path = "testdata/translations.txtar"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	t.Setenv("KETTLE_HOME", dir)
	for _, f := range archive.Files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, f.Name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	place := func(path string) string { return filepath.Join(dir, "flows", stemOf(path)+".yaml") }
	for i, f := range archive.Files {
		name, wanted := strings.CutSuffix(f.Name, ".want")
		if !wanted {
			continue
		}
		translation := Examine(t.Context(), filepath.Join(dir, name), Options{Place: place})
		got := translation.Text
		for _, gap := range translation.Gaps {
			got += "gap: " + gap.String() + "\n"
		}
		if got = strings.ReplaceAll(got, dir, "DIR"); *update {
			archive.Files[i].Data = []byte(got)
		} else if got != string(f.Data) {
			t.Errorf("%s gives\n%s\nnot\n%s", name, got, f.Data)
		}
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAStoredPasswordIsUnmasked(t *testing.T) {
	if got := unmask("Encrypted 2be98afc86aa7f2e4bb18bd63c99dbdde"); got != "password" {
		t.Errorf("got %q", got)
	}
}

func FuzzTranslate(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/translations.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		if Is(file.Name) {
			f.Add(file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		path := filepath.Join(t.TempDir(), "f.ktr")
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		if translation, err := Translate(path, Options{}); err == nil && len(translation.Gaps) > 0 && !strings.Contains(translation.Text, "unsupported") {
			t.Errorf("the gaps %v aren't marked in\n%s", translation.Gaps, translation.Text)
		}
	})
}
