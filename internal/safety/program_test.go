//go:build linux && !race

package safety

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/cli"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/udf"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the moments of the mishaps")
	rounds = flag.Int("rounds", 1, "how many times each target meets each mishap")
)

// capsVariable has a child's caps, each as the number of a resource and the most of it.
const capsVariable = "ROWSMITH_TEST_CAPS"

// TestMain makes this binary rowsmith, or a plug-in, when it is called by that name.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "rowsmith":
		var resource int
		var most uint64
		for caps := strings.NewReader(os.Getenv(capsVariable)); caps.Len() > 0; {
			if _, err := fmt.Fscan(caps, &resource, &most); err != nil || syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}) != nil {
				panic("the caps can't be set")
			}
		}
		os.Exit(cli.Main(os.Args[1:]))
	case "mortal":
		udf.Serve(mortal)
	default:
		os.Exit(m.Run())
	}
}

// mortal is a plug-in that returns its input, and is killed at the row which the file "doom" names.
func mortal(_ *udf.Step, in []udf.Value) ([]udf.Value, error) {
	if doom == nil {
		doom, _ = os.ReadFile("doom")
		doom = append(doom, '.')
	}
	if in[0].String()+"." == string(doom) {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		time.Sleep(time.Minute)
	}
	return in, nil
}

var doom []byte

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(diag.Render(err))
	}
}

// dice returns random numbers that depend only on the seed and the test.
func dice(t *testing.T) *rand.Rand {
	name := fnv.New64a()
	name.Write([]byte(t.Name()))
	return rand.New(rand.NewPCG(*seed, name.Sum64()))
}

// site is a folder that rowsmith runs in. Its TMPDIR is tmp, and the tests' outputs go to out.
type site string

func newSite(t *testing.T) site {
	s := site(t.TempDir())
	for _, folder := range []string{"tmp", "out", "plugins"} {
		must(t, os.Mkdir(s.path(folder), 0o777))
	}
	return s
}

func (s site) path(name string) string { return filepath.Join(string(s), name) }

func (s site) write(t testing.TB, name, content string) {
	t.Helper()
	must(t, os.WriteFile(s.path(name), []byte(content), 0o666))
}

// flowOf returns a flow of steps, each given as the keys of a map on one line.
func flowOf(steps ...string) string {
	return "version: 1\nsteps:\n  - {" + strings.Join(steps, "}\n  - {") + "}\n"
}

// hidden returns all that is in TMPDIR, and the hidden files and journals among the outputs.
func (s site) hidden() (paths []string) {
	for _, pattern := range []string{"tmp/*", "out/.*", "out/*-journal", ".rowsmith*"} {
		found, _ := filepath.Glob(s.path(pattern))
		paths = append(paths, found...)
	}
	return paths
}

// busy returns the processes that are working in the folder.
func (s site) busy() (found []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if folder, _ := os.Readlink(link); folder == string(s) {
			found = append(found, filepath.Dir(link))
		}
	}
	return found
}

// child is a run of rowsmith.
type child struct {
	*exec.Cmd
	said bytes.Buffer
	// ended is closed once it has ended.
	ended chan struct{}
}

func (s site) command(t *testing.T, args ...string) *child {
	self, err := os.Executable()
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	c := &child{Cmd: exec.CommandContext(ctx, self, args...), ended: make(chan struct{})}
	c.Args[0], c.Dir, c.Stderr = "rowsmith", string(s), &c.said
	c.Env = append(os.Environ(), "TMPDIR="+s.path("tmp"))
	return c
}

// capped sets limits, given as pairs of a resource and the most of it.
func (c *child) capped(caps ...any) *child {
	c.Env = append(c.Env, capsVariable+"="+fmt.Sprint(caps...))
	return c
}

func (c *child) start(t *testing.T) *child {
	must(t, c.Start())
	go func() {
		_ = c.Wait() // the status tells
		close(c.ended)
	}()
	return c
}

// status waits for the end, and returns the exit status, or -1 after a signal. Nothing of Go's own may show.
func (c *child) status(t *testing.T) int {
	t.Helper()
	if c.Process == nil {
		c.start(t)
	}
	<-c.ended
	if c.says("goroutine ", "runtime error", "fatal error", "internal error") {
		t.Errorf("%v crashed: %.600s", c.Args, &c.said)
	}
	return c.ProcessState.ExitCode()
}

func (c *child) says(anyOf ...string) bool {
	for _, words := range anyOf {
		if strings.Contains(c.said.String(), words) {
			return true
		}
	}
	return false
}

// want waits for an exit status, and for a message with some words in it.
func (c *child) want(t *testing.T, status int, words string) {
	t.Helper()
	if c.status(t) != status || !c.says(words) {
		t.Fatalf("%v: %v, and said %.600q; want status %d and %q", c.Args, c.ProcessState, &c.said, status, words)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that ", what)
		}
	}
}
