package scratch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantNames(t *testing.T, folder string, want ...string) {
	t.Helper()
	got, err := filepath.Glob(filepath.Join(folder, "*"))
	if slices.Sort(want); err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestASweepRemovesOnlyWhatTheDeadHaveLeft(t *testing.T) {
	folder := t.TempDir()
	alive, err := FolderIn(folder, 0o700)
	must(t, err)
	dead, err := FolderIn(folder, 0o700)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dead.Path, "rows"), nil, 0o600))
	must(t, dead.lock.Close())
	must(t, os.WriteFile(stemOf(folder, 1)+ownSuffix, nil, 0o600))
	var others []string
	for _, name := range []string{".rowsmith-notes.tmp", ".rowsmith-0000000000000002", ".rowsmith-0000000000000003.csv", "rowsmith-0000000000000004.tmp"} {
		others = append(others, filepath.Join(folder, name))
		must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	Sweep(folder)
	wantNames(t, folder, append(others[:4:4], alive.Path, alive.lock.Name())...)
	alive.Close()
	wantNames(t, folder, others...)
}

func TestSweepsThatRaceWithClaimsTakeNoneThatIsHeld(t *testing.T) {
	folder := t.TempDir()
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for range 100 {
				c, err := FolderIn(folder, 0o700)
				if err == nil {
					Sweep(folder)
					_, err = os.Stat(c.Path)
				}
				if c.Close(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	wantNames(t, folder)
}

func TestOneRunAtATimeHasTheTurnOfAFile(t *testing.T) {
	folder := t.TempDir()
	first, err := Turn(t.Context(), filepath.Join(folder, "a"))
	must(t, err)
	other, err := Turn(t.Context(), filepath.Join(folder, "b"))
	must(t, err)
	other.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, err := Turn(ctx, filepath.Join(folder, "a")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a second turn gives %v", err)
	}
	must(t, os.WriteFile(first.Path, nil, 0o600))
	must(t, first.lock.Close())
	second, err := Turn(t.Context(), filepath.Join(folder, "a"))
	must(t, err)
	wantNames(t, folder, second.lock.Name())
	second.Close()
}
