package output

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPartThatCantBeSyncedIsNotAdopted(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "out.csv")
	f := ToPath(folder)
	f.InParts(".csv")
	defer f.Close()
	if err := f.Open(t.Context()); err != nil {
		t.Fatal(err)
	}
	part := filepath.Join(f.Scratch(), "try")
	if err := syscall.Mkfifo(part, 0o600); err != nil { // fsync fails on a pipe
		t.Fatal(err)
	}
	if err := f.Adopt([]string{part}); err == nil {
		t.Error("the part was adopted")
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder was made")
	}
}
