package spark

// This file starts spark-submit, and talks to the driver that it runs.

import (
	"bufio"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/await"
)

//go:embed driver.py *.java
var sources embed.FS

// quickJVM leaves out the optimising compiler, which takes half a core for as long as Spark takes to start. It pays only
// where the JVM computes with rows.
const quickJVM = "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 "

// cluster does what the driver's method of that name does. reply may be nil.
type cluster interface {
	call(ctx context.Context, method string, arguments map[string]any, reply any) error
	close()
}

// submission is a running spark-submit.
type submission struct {
	command    *exec.Cmd
	ended      chan struct{}
	printed    *printed
	connection net.Conn
	replies    *json.Decoder
}

// findSubmit returns the path of spark-submit, unless it can't run the driver beside this process.
func findSubmit(args []string) (string, error) {
	if regexp.MustCompile(`(--deploy-mode[ =]|spark\.submit\.deployMode=)cluster`).MatchString(strings.Join(args, " ")) {
		return "", diag.WithHint(errors.New("Spark's cluster deploy mode is not supported, as the driver runs beside rowsmith"), //nolint:staticcheck // a name
			"leave it out, or pass --deploy-mode client")
	}
	path, err := exec.LookPath("spark-submit")
	if home := os.Getenv("SPARK_HOME"); err != nil && home != "" {
		path, err = exec.LookPath(filepath.Join(home, "bin", "spark-submit"))
	}
	if err != nil {
		return "", diag.WithHint(errors.New("spark-submit is not on the PATH, nor in $SPARK_HOME/bin"),
			"install Spark 4.1 or later, as with `pip install pyspark pyarrow`, and Java 17 or later")
	}
	return path, nil
}

// submit starts the driver, whose files go in a folder that only this user can enter.
func submit(ctx context.Context, folder string, settings Settings, computes bool) (_ *submission, err error) {
	program, err := findSubmit(settings.Args)
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(folder, sources); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	listener, err := net.Listen("unix", filepath.Join(folder, "socket"))
	if err != nil {
		return nil, diag.WithHint(err, "set TMPDIR to a folder with a short path")
	}
	defer listener.Close()
	s := &submission{ended: make(chan struct{}), printed: &printed{settings: settings}}
	s.command = exec.Command(program, append(append([]string{"--name", "rowsmith"}, settings.Args...), filepath.Join(folder, "driver.py"), folder)...)
	// The user's own options come later, and so win.
	s.command.Env = append(os.Environ(), "SPARK_LAUNCHER_OPTS="+quickJVM+os.Getenv("SPARK_LAUNCHER_OPTS"))
	if !computes {
		s.command.Env = append(s.command.Env, "SPARK_SUBMIT_OPTS="+quickJVM+os.Getenv("SPARK_SUBMIT_OPTS"))
	}
	s.command.Stdout, s.command.Stderr, s.command.WaitDelay = s.printed, s.printed, time.Second
	detach(s.command)
	if err := s.command.Start(); err != nil {
		return nil, fmt.Errorf("can't start %s: %w", program, err)
	}
	go func() {
		_ = s.command.Wait() // what it printed says more than its status
		listener.Close()
		close(s.ended)
	}()
	if s.connection, err = await.Call(ctx, listener.Accept); err != nil {
		err = s.stopped(ctx)
	} else {
		s.replies = json.NewDecoder(bufio.NewReader(s.connection))
		err = s.call(ctx, "start", nil, nil)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *submission) call(ctx context.Context, method string, arguments map[string]any, reply any) error {
	if arguments == nil {
		arguments = map[string]any{}
	}
	// The driver takes the end of its requests as the word to cancel its jobs and clean up.
	defer context.AfterFunc(ctx, func() { s.connection.Close() })()
	answer := struct {
		Result  any
		Failure string
	}{Result: reply}
	if json.NewEncoder(s.connection).Encode([]any{method, arguments}) != nil || s.replies.Decode(&answer) != nil {
		return s.stopped(ctx)
	}
	if answer.Failure != "" {
		return explain(answer.Failure)
	}
	return nil
}

// stopped says why the driver no longer answers.
func (s *submission) stopped(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	s.close()
	err := diag.Errorf(diag.Span{}, "spark-submit stopped, with %v", s.command.ProcessState)
	for _, line := range s.printed.gist() {
		err = err.Hint("%s", line)
	}
	return err.Hint(verboseHint)
}

func (s *submission) close() {
	patience := 30 * time.Second
	if s.connection == nil {
		patience = 0
	} else {
		s.connection.Close()
	}
	for _, signal := range []os.Signal{syscall.SIGTERM, os.Kill} {
		select {
		case <-s.ended:
			return
		case <-time.After(patience):
			_ = s.command.Process.Signal(signal) // it may just have ended
			patience = 10 * time.Second
		}
	}
	<-s.ended
}

// printed takes what spark-submit prints, and keeps the last lines that may say why it stopped.
type printed struct {
	settings Settings

	mu      sync.Mutex
	partial string
	last    []string
	warned  bool
}

var noise = regexp.MustCompile(`^\s|^$| (INFO|DEBUG|WARN) |^WARNING: |^Traceback|^Using Spark's|^Setting default|^To adjust`)

func (p *printed) Write(text []byte) (int, error) {
	const mostKept, longest = 3, 300
	p.mu.Lock()
	defer p.mu.Unlock()
	lines := strings.Split(p.partial+string(text), "\n")
	p.partial = lines[len(lines)-1]
	for _, line := range lines[:len(lines)-1] {
		if p.settings.Verbose {
			p.settings.tell(line)
		} else if !p.warned && strings.Contains(line, "has not accepted any resources") {
			p.warned = true
			p.settings.tell("Spark has no free executor yet; waiting for one")
		}
		if !noise.MatchString(line) {
			p.last = append(p.last[max(0, len(p.last)+1-mostKept):], line[:min(len(line), longest)])
		}
	}
	return len(text), nil
}

func (p *printed) gist() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.last
}
