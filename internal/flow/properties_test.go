package flow

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzProperties(f *testing.F) {
	f.Add("# no \\\r\n a = 1\nb:=x\nf\\ g=C:\\\\t\\t\nh=1,\\\n 2\ni=\\uD83D\\uDE00caf\xe9\nj=\\")
	path := filepath.Join(f.TempDir(), "p.properties")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadParams(path); err != nil && !strings.Contains(err.Error(), "p.properties") {
			t.Errorf("the error doesn't name the file: %v", err)
		}
	})
}
