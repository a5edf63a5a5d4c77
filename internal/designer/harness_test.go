package designer

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test's own program stand for a worker: a real one, one that never answers, or one that dies.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "work":
		if Work(os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
	case "hang":
		time.Sleep(time.Minute)
	case "die":
		_, _ = os.Stdin.Read(make([]byte, 1))
	default:
		m.Run()
	}
}

// site is a server, and a folder that has a neighbour which the server mustn't reach.
type site struct {
	*testing.T
	*Server
	dir, outside string
}

func serve(t *testing.T, files map[string]string, change ...func(*Options)) *site {
	t.Helper()
	// The race detector would otherwise keep each worker for a second after it has finished.
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	parent := t.TempDir()
	s := &site{T: t, dir: filepath.Join(parent, "served"), outside: filepath.Join(parent, "outside")}
	s.put("../outside/private.csv", "Name\nPrivate-Value\n")
	s.put("people.csv", "Name,Age\nAnn,31\nBo,x\n")
	for name, text := range files {
		s.put(name, text)
	}
	self, err := os.Executable()
	s.must(err)
	options := Options{Dir: s.dir, Worker: []string{self, "work"}}
	for _, f := range change {
		f(&options)
	}
	s.Server, err = Listen(options)
	s.must(err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		s.must(<-ended)
	})
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) put(name, text string) {
	s.Helper()
	name = filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(name), 0o777))
	s.must(os.WriteFile(name, []byte(text), 0o666))
}

// onDisk returns a file's text, or "absent".
func (s *site) onDisk(name string) string {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		return "absent"
	}
	return string(data)
}

func (s *site) send(r *http.Request) (*http.Response, string) {
	s.Helper()
	response, err := http.DefaultTransport.RoundTrip(r)
	s.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	s.must(err)
	return response, string(body)
}

// request takes the query as names, each followed by its value.
func (s *site) request(method, route, body string, query ...string) *http.Request {
	values := url.Values{}
	for i := 0; i < len(query); i += 2 {
		values.Set(query[i], query[i+1])
	}
	r, err := http.NewRequest(method, s.URL()+route+"?"+values.Encode(), strings.NewReader(body))
	s.must(err)
	return r
}

func (s *site) call(method, route, body string, query ...string) (int, string) {
	s.Helper()
	response, text := s.send(s.request(method, "api/"+route, body, query...))
	return response.StatusCode, text
}

func (s *site) ask(task string, q question) string {
	s.Helper()
	_, text := s.call("POST", "task/"+task, string(marshal(q)))
	return text
}

func marshal(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

// last decodes the last line of an answer.
func last[T any](s *site, text string) (v T) {
	s.Helper()
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &v); err != nil {
		s.Fatalf("%v in %s", err, text)
	}
	return v
}

func (s *site) wantIn(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%s is not in:\n%s", part, text)
		}
	}
}

// flowOf returns a flow of steps, each on one line.
func flowOf(steps ...string) string {
	return "version: 1\nsteps:\n  - " + strings.Join(steps, "\n  - ") + "\n"
}

const readPeople = "read: {path: people.csv}"

func (s *site) preview(text string) string {
	s.Helper()
	return s.ask("preview", question{Path: "flow.yaml", Text: text, Rows: 10})
}

func (s *site) run(text string) string {
	s.Helper()
	s.put("flow.yaml", text)
	return s.ask("run", question{Path: "flow.yaml"})
}
