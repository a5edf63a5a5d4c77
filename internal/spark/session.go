// Package spark runs a flow on Apache Spark, with the rows of a local run.
//
// Spark moves only bytes: ranges of files, cells of a database, and blobs in a staging folder. This program parses, changes and spells every
// row, in a worker on each executor, so no value passes through one of Spark's types outside an sql step.
//
// The process that the user started binds the flow, cuts it into stages, and has the driver (driver.py) run each as one
// Spark job. A task stores its blobs under names of its own, and its result is a report that lists them, with its counts
// and its failure. Spark hands back one result for each task however often it was tried, so nothing counts twice. At
// the end the blobs that the reports name become the outputs, which this process commits as a local run does.
package spark

import (
	"context"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// Settings say how to reach a cluster.
type Settings struct {
	// Args go to spark-submit.
	Args []string
	// Program is the rowsmith that the executors run. The default is this one.
	Program string
	// Stderr, unless it is nil, is told what Spark is waiting for or can't do, and with Verbose all that Spark prints.
	Stderr  io.Writer
	Verbose bool

	secrets *atomic.Pointer[flow.Secrets]
}

// tell writes a line to Stderr, less its secrets.
func (s Settings) tell(line string) {
	if secrets := s.secrets.Load(); secrets != nil {
		line = secrets.Hide(line)
	}
	if s.Stderr != nil {
		_, _ = io.WriteString(s.Stderr, line+"\n") // there is nowhere else to say so
	}
}

// Session is a Spark application, which starts when a flow first needs it. It runs one flow at a time.
type Session struct {
	settings Settings
	folder   *scratch.Claim
	cluster  cluster
	// computes says that the flow which starts it has Spark itself sort or query rows.
	computes bool
	// program is the name by which the executors know Program, once they do.
	program string
}

// NewSession refuses what can't work, and starts nothing. The caller closes the session.
func NewSession(settings Settings) (_ *Session, err error) {
	if _, err := findSubmit(settings.Args); err != nil {
		return nil, err
	}
	return newSession(settings)
}

func newSession(settings Settings) (_ *Session, err error) {
	s := &Session{settings: settings}
	if s.settings.secrets = new(atomic.Pointer[flow.Secrets]); settings.Program == "" {
		s.settings.Program, err = os.Executable()
	} else if _, err = os.Stat(settings.Program); err != nil {
		err = diag.WithHint(err, "--program takes the file of a rowsmith that is built for the executors")
	}
	if err == nil {
		s.folder, err = scratch.Folder()
	}
	return s, err
}

func (s *Session) call(ctx context.Context, method string, arguments map[string]any, reply any) error {
	if s.cluster == nil {
		started, err := submit(ctx, s.folder.Path, s.settings, s.computes)
		if err != nil {
			return err
		}
		s.cluster = started
	}
	return s.cluster.call(ctx, method, arguments, reply)
}

// programThere returns the name by which the executors know the program. A local master's need no copy of it.
func (s *Session) programThere(ctx context.Context) (_ string, err error) {
	if s.program != "" {
		return s.program, nil
	}
	var isLocal bool
	if err := s.call(ctx, "is_local", nil, &isLocal); err != nil {
		return "", err
	}
	name, err := filepath.Abs(s.settings.Program)
	if info, missing := os.Stat(name); !isLocal || missing != nil || info.Mode()&0o100 == 0 {
		name, err = s.ship(ctx, s.settings.Program)
	}
	if err == nil {
		s.program = name
	}
	return name, err
}

// ship has Spark copy a file of this machine to each executor, and returns its name there.
func (s *Session) ship(ctx context.Context, path string) (string, error) {
	name := "rowsmith-" + unique()
	return name, s.shipAs(ctx, path, name)
}

// shipAs keeps the file for as long as the session lasts, since an executor that starts late fetches all that was shipped.
func (s *Session) shipAs(ctx context.Context, path, name string) error {
	kept := filepath.Join(s.folder.Path, name)
	// Spark names a file after its real path, so a symbolic link won't do.
	if real, err := filepath.EvalSymlinks(path); err != nil || os.Link(real, kept) != nil {
		if err := copyFile(path, kept); err != nil {
			return err
		}
	}
	return s.call(ctx, "ship", map[string]any{"path": kept}, nil)
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE, 0o700)
	if err != nil {
		return err
	}
	defer out.Close()
	if _, err := io.Copy(out, in); err != nil {
		return err
	}
	return out.Close()
}

func unique() string { return strings.ToLower(rand.Text()[:16]) }

// Close ends the application.
func (s *Session) Close() {
	if s.cluster != nil {
		s.cluster.close()
	}
	s.folder.Close()
}
