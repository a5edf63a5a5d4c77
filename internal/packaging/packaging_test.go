package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/cli"
)

func TestTheManPageHasEachCommandWithItsFlags(t *testing.T) {
	page := manual(cli.Root())
	for _, want := range []string{`rowsmith apply SCRIPT [INPUT]`, `rowsmith plugins sdk DIR`, `\fB\&\-o, \-\-output\fR \fI\&FILE\fR`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestHelpIsNeverTakenForRoff(t *testing.T) {
	page := manual(&cobra.Command{Long: ".csv files\n.tsv 'a\\b'"})
	if want := "\n\\&.csv files\n\\&.tsv \\(aqa\\eb\\(aq\n"; !strings.Contains(page, want) {
		t.Errorf("got\n%s", page)
	}
}

func TestEveryLibraryHasItsLicenceShipped(t *testing.T) {
	dir := t.TempDir()
	if err := write(dir); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, "THIRD-PARTY-LICENSES"))
	for _, want := range []string{"The Go Authors", "==== github.com/dop251/goja: LICENSE", "arrow-go/v18: NOTICE.txt", "react"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the licences lack %s", want)
		}
	}
}
