// Package designer is the server behind `rowsmith serve`: it gives a browser the page built from web/, the files of one
// folder, and what checking, previewing and running them gives.
//
// The server itself never compiles or runs a script. Each such task goes to a process of its own (see [Work]), which
// can be killed whatever the script is doing.
package designer

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rowsmith/rowsmith/docs"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

//go:embed dist
var page embed.FS

// Options are the settings of a server.
type Options struct {
	// Dir is the folder to serve.
	Dir string
	// Port is that to listen on, or 0 for any.
	Port int
	// Worker is the command that calls Work.
	Worker []string
	// Params holds values for the parameters that a flow lists and the page doesn't set.
	Params  map[string]string
	Policy  sandbox.Policy
	Workers int
	// Patience is how long any task but a run, a test or an import may take. The default is 20 seconds.
	Patience time.Duration
}

// Server serves one folder.
type Server struct {
	options  Options
	folder   *folder
	workers  *pool
	listener net.Listener
	port     string
	// token is the first part of every path. ticket stands for it once.
	token  string
	ticket atomic.Pointer[string]
}

// Listen opens the folder and a port on the loopback address.
func Listen(options Options) (*Server, error) {
	dir, err := filepath.Abs(options.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	var root *os.Root
	if err == nil {
		root, err = os.OpenRoot(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("can't serve %s: %w", options.Dir, causeOf(err))
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port)))
	if err != nil {
		root.Close()
		return nil, diag.WithHint(fmt.Errorf("can't listen on port %d: %w", options.Port, causeOf(err)), "leave out --port to take any free one")
	}
	if options.Patience == 0 {
		options.Patience = 20 * time.Second
	}
	s := &Server{options: options, folder: &folder{root: root}, workers: newPool(options.Worker, dir), listener: listener, token: rand.Text()}
	_, s.port, _ = net.SplitHostPort(listener.Addr().String())
	return s, nil
}

func causeOf(err error) error {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	return err
}

// URL returns the address of the page. Whoever has it can do all that the page can.
func (s *Server) URL() string { return "http://127.0.0.1:" + s.port + "/" + s.token + "/" }

// Ticket returns an address that leads to the page once. It is for a command line, which other users can see.
func (s *Server) Ticket() string {
	ticket := rand.Text()
	s.ticket.Store(&ticket)
	return "http://127.0.0.1:" + s.port + "/" + ticket + "/"
}

// Serve answers until ctx is cancelled. It then cancels the runs that are under way, and waits for them.
func (s *Server) Serve(ctx context.Context) error {
	defer s.folder.root.Close()
	defer s.workers.close()
	s.workers.refill()
	s.folder.walk() // to learn the secrets before anything is sent
	server := &http.Server{
		Handler: s.guard(s.routes()), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		s.workers.close()
		return server.Close()
	}
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	assets, _ := fs.Sub(page, "dist")
	mux.Handle("GET /{asset}", http.FileServerFS(assets))
	mux.HandleFunc("GET /{$}", index)
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) (any, error){
		"GET /api/about":        s.about,
		"GET /api/files":        s.folder.list,
		"GET /api/file":         s.folder.read,
		"PUT /api/file":         s.folder.write,
		"DELETE /api/file":      s.folder.remove,
		"POST /api/folder":      s.folder.makeFolder,
		"POST /api/move":        s.folder.move,
		"POST /api/sdk":         s.folder.writeSDK,
		"POST /api/task/{task}": s.delegate,
		"POST /api/cancel":      s.cancel,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			if answer, err := handle(w, r); err != nil {
				http.Error(w, err.Error(), statusOf(err))
			} else if answer != nil {
				_ = json.NewEncoder(w).Encode(answer)
			}
		})
	}
	return mux
}

// refusal is an error with the status that it is sent with.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

func statusOf(err error) int {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status
	}
	if errors.Is(err, fs.ErrNotExist) {
		return http.StatusNotFound
	}
	return http.StatusBadRequest
}

const contentPolicy = "default-src 'none'; script-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; " +
	"form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard lets through only requests that are addressed to this server by its own name, that come from its own page,
// and that have the token. The first keeps out a site that has pointed its name at the loopback address.
func (s *Server) guard(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+s.token, next)
	same := func(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": contentPolicy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
			"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		first, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		host, port, err := net.SplitHostPort(r.Host)
		if err != nil {
			host, port = r.Host, "80"
		}
		origin, ticket := r.Header.Get("Origin"), s.ticket.Load()
		switch {
		case host != "127.0.0.1" && host != "localhost" || port != s.port:
			http.Error(w, "This server answers only to 127.0.0.1 and localhost, at port "+s.port+".", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server answers only to its own page.", http.StatusForbidden)
		case same(first, s.token) && hasSlash:
			next.ServeHTTP(w, r)
		case same(first, s.token), ticket != nil && same(first, *ticket) && s.ticket.CompareAndSwap(ticket, nil):
			http.Redirect(w, r, "/"+s.token+"/", http.StatusSeeOther)
		default:
			http.Error(w, "Open the address that rowsmith serve printed. It changes each time that it starts.", http.StatusForbidden)
		}
	})
}

// index sends the page, with the nonce that lets the editor add its styles.
func index(w http.ResponseWriter, _ *http.Request) {
	html, _ := page.ReadFile("dist/index.html")
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", contentPolicy+"; style-src 'self' 'nonce-"+nonce+"'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, strings.Replace(string(html), "NONCE", nonce, 1))
}

func (s *Server) about(http.ResponseWriter, *http.Request) (any, error) {
	schemas := map[string]json.RawMessage{}
	entries, _ := docs.Schemas.ReadDir(".")
	for _, entry := range entries {
		schemas[entry.Name()], _ = docs.Schemas.ReadFile(entry.Name())
	}
	sources, targets := flow.SourcesAndTargets()
	return map[string]any{
		"folder": filepath.Base(s.folder.root.Name()), "schemas": schemas, "sources": sources, "targets": targets, "types": record.Declarable(),
	}, nil
}
