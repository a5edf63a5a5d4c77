//go:build unix

package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeAll(ctx context.Context, f *File, text string) error {
	if err := f.Open(ctx); err != nil {
		return err
	}
	defer f.Close()
	return f.CommitAll([]byte(text))
}

// wantFolder checks the names and contents of the working folder's files.
func wantFolder(t *testing.T, want string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name())
		got = append(got, entry.Name()+"="+string(text))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestAFileIsTheOldOneOrTheWholeNewOne(t *testing.T) {
	for _, named := range []bool{false, true} {
		for _, commit := range []bool{false, true} {
			t.Chdir(t.TempDir())
			must(t, os.WriteFile("out", []byte("old"), 0o600))
			f := ToPath("out")
			must(t, f.Open(t.Context()))
			if named {
				f.draft.discard()
				must(t, f.draft.createNamed(0o600))
			}
			must(t, f.Write([]byte("new")))
			if runtime.GOOS == "linux" && !named {
				wantFolder(t, "out=old")
			}
			must(t, f.Prepare())
			want := "out=old"
			if commit {
				must(t, f.Commit())
				want = "out=new"
			}
			f.Close()
			wantFolder(t, want)
		}
	}
}

func TestOfTwoAppendsAtOnceOneFailsAndNoneIsLost(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	first, second := ToPath("out"), ToPath("out")
	for _, f := range []*File{first, second} {
		f.Append()
		must(t, f.Open(t.Context()))
		must(t, f.Write([]byte(" more")))
	}
	must(t, first.Prepare())
	prepared := make(chan error)
	go func() { prepared <- second.Prepare() }()
	time.Sleep(30 * time.Millisecond) // for the second to get as far as it can
	must(t, first.Commit())
	if err := <-prepared; !strings.Contains(fmt.Sprint(err), "another program changed it") {
		t.Errorf("got %v", err)
	}
	first.Close()
	second.Close()
	wantFolder(t, "out=old more")
}

func TestPermissionsAreTheOldFilesOrFollowTheUmask(t *testing.T) {
	t.Chdir(t.TempDir())
	defer unix.Umask(unix.Umask(0o027))
	must(t, os.WriteFile("old", nil, 0o600))
	must(t, os.Chmod("old", 0o764))
	for name, want := range map[string]fs.FileMode{"old": 0o764, "new": 0o640} {
		must(t, writeAll(t.Context(), ToPath(name), "x"))
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%s has %v, want %v", name, info.Mode(), want)
		}
	}
}

func TestSymbolicLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("a/b", 0o700))
	must(t, os.Symlink("a/b", "short"))
	must(t, os.Symlink("../../real", "a/b/link"))
	for _, text := range []string{"made", "replaced"} {
		must(t, writeAll(t.Context(), ToPath("short/link"), text))
		wantFolder(t, "a= real="+text+" short=")
	}
	if !Same("short/link", "./real") || !Same("a/../absent", "absent") || Same("real", "absent") {
		t.Error("Same is wrong")
	}
}

func TestAnInputMayBeTheOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("data", []byte("old"), 0o600))
	in, err := os.Open("data")
	must(t, err)
	defer in.Close()
	must(t, writeAll(t.Context(), ToPath("data"), "new"))
	if text, _ := io.ReadAll(in); string(text) != "old" {
		t.Errorf("the input became %q", text)
	}
	wantFolder(t, "data=new")
}

func TestADescriptorIsWrittenWhereItStands(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	defer log.Close()
	fmt.Fprint(log, "before ")
	must(t, writeAll(t.Context(), ToPath(fmt.Sprint("/dev/fd/", log.Fd())), "rows"))
	fmt.Fprint(log, " after")
	wantFolder(t, "log=before rows after")
}

func TestANamedPipeIsWrittenDirectly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, unix.Mkfifo(path, 0o600))
	read := make(chan []byte)
	go func() {
		text, _ := os.ReadFile(path)
		read <- text
	}()
	must(t, writeAll(t.Context(), ToPath(path), "rows"))
	if text := <-read; string(text) != "rows" {
		t.Errorf("got %q", text)
	}
}

func TestAPipeThatIsStuckOrClosedEndsCleanly(t *testing.T) {
	r, w, err := os.Pipe()
	must(t, err)
	defer w.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := writeAll(ctx, ToWriter("out", w), strings.Repeat("x", 2<<20)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("stuck: %v", err)
	}
	r.Close()
	if err := writeAll(t.Context(), ToWriter("out", w), "x"); !errors.Is(err, ErrClosedPipe) {
		t.Errorf("closed: %v", err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) {
	return 0, &fs.PathError{Op: "write", Path: "hidden", Err: unix.ENOSPC}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"))
	must(t, os.Mkdir("folder", 0o700))
	for want, f := range map[string]*File{
		"can't write no/out: there is no folder no":           ToPath("no/out"),
		"can't write folder: it is a folder":                  ToPath("folder"),
		"can't write folder/: that is not the name of a file": ToPath("folder/"),
		"can't write loop: its symbolic links form a loop":    ToPath("loop"),
		"can't write out: the disk is full":                   ToWriter("out", fullDisk{}),
	} {
		if err := writeAll(t.Context(), f, "x"); fmt.Sprint(err) != want || errors.Is(err, ErrDiskFull) != (f.Name() == "out") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
