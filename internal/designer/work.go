package designer

// This file is a worker's side: it takes one task, and hides the secrets in all that it answers.

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"reflect"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

// Each line of a worker's answer is one of these marks, and then JSON.
const (
	moreToCome = '\x01'
	lastLine   = '\x02'
)

// mostMemory bounds the heap of any task that isn't long.
const mostMemory = 2 << 30

var errCancelled = errors.New("cancelled")

// question is what the page asks. Each task uses a few of its fields. Paths are from the served folder.
type question struct {
	Path, To string
	// Text stands in for the file at Path, and Files for others.
	Text  string
	Files map[string]string

	Params    map[string]string
	Step      string
	Rows      int
	Given     *table
	Language  string
	Functions []string
}

// request is a question and what the server adds to it.
type request struct {
	question
	Task string
	// Variables names the environment variables that any flow in the folder is known to use.
	Variables []string
	Inherited map[string]string
	Policy    sandbox.Policy
	Workers   int
}

type taskKind struct {
	do func(*task, context.Context) any
	// long marks a task that takes as long as its data needs.
	long bool
}

func taskNamed(name string) (taskKind, bool) {
	kind, found := map[string]taskKind{
		"check":     {do: (*task).check},
		"preview":   {do: (*task).preview},
		"reference": {do: (*task).reference},
		"functions": {do: (*task).functions},
		"script":    {do: (*task).script},
		"eval":      {do: (*task).eval},
		"plugins":   {do: (*task).plugins},
		"run":       {do: (*task).run, long: true},
		"test":      {do: (*task).test, long: true},
		"import":    {do: (*task).importKettle, long: true},
	}[name]
	return kind, found
}

type task struct {
	request
	// origin is that of the file at Path.
	origin flow.Origin

	mu      sync.Mutex
	out     io.Writer
	secrets []flow.Secrets
}

// Work does the one task that a Server sends, in the working folder. It stops when in ends.
func Work(in io.Reader, out io.Writer) error {
	// A spare worker has time on its hands, and the first script of each language would otherwise pay for this.
	for _, name := range []string{"groovy", "focus", "phixscript"} {
		if language, err := step.LanguageNamed(name); err == nil {
			language.Library()
		}
	}
	t := &task{out: out}
	lines := bufio.NewReader(in)
	line, err := lines.ReadBytes('\n')
	if err != nil {
		return nil
	}
	if err := json.Unmarshal(line, &t.request); err != nil {
		return err
	}
	kind, known := taskNamed(t.Task)
	if !known {
		return fmt.Errorf("there is no task %q", t.Task)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	go func() {
		_, _ = io.Copy(io.Discard, lines)
		cancel(errCancelled)
		// If the server was killed, nothing else would end a script that doesn't stop.
		time.Sleep(2 * runGrace)
		os.Exit(1)
	}()
	if !kind.long {
		go t.watchMemory()
	}
	if err := t.settle(); err != nil {
		return err
	}
	defer func() {
		if caught := recover(); caught != nil {
			t.send(lastLine, t.failure(diag.NewBug(caught)))
		}
	}()
	t.send(lastLine, kind.do(t, ctx))
	return nil
}

func (t *task) settle() (err error) {
	t.origin = flow.Origin{Dir: path.Dir(t.Path), Files: map[string]string{}}
	for name, text := range t.Files {
		relative := relativeTo(t.origin.Dir, name)
		t.origin.Files[relative], t.origin.Files["./"+relative] = text, text
	}
	t.secrets = []flow.Secrets{flow.SecretsOf(flow.VariablesIn(t.Text), 1), flow.SecretsOf(t.Variables, shortestOfOthers)}
	t.origin.Confine, err = os.Getwd()
	return err
}

func (t *task) watchMemory() {
	debug.SetMemoryLimit(mostMemory / 2)
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > mostMemory {
			t.send(lastLine, answer{Problems: []problem{{Message: fmt.Sprintf("this needs more than %d GB of memory, so it was stopped", mostMemory>>30)}}})
			os.Exit(1)
		}
	}
}

// send is the only way out of a worker.
func (t *task) send(mark byte, answer any) {
	copied := reflect.New(reflect.TypeOf(answer)).Elem()
	copied.Set(reflect.ValueOf(answer))
	t.hideWithin(copied)
	line, err := json.Marshal(copied.Interface())
	if err != nil {
		panic(err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprintf(t.out, "\n%c%s\n", mark, line)
}
