package query

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// DuckDB keeps at least leastMemory, or memoryPerCore for each core, before it spills.
const leastMemory, memoryPerCore = 1024, 256 // MB

// session is a DuckDB of one step's own, and the folder for its tables, its result and whatever it spills.
type session struct {
	folder *scratch.Claim
	// home is the flow's folder, unless that is the working one.
	home string
	db   *sql.DB
	conn *sql.Conn
}

// catchFileSize makes a write past the limit on a file's size an error. Go ignores that signal only on its own threads.
var catchFileSize = sync.OnceFunc(func() {
	const sigxfsz = syscall.Signal(25) // Windows has no name for it, and never sends it
	signal.Notify(make(chan os.Signal, 1), sigxfsz)
})

func openSession(ctx context.Context, host *sandbox.Host, memory int64) (_ *session, err error) {
	if !Available {
		return nil, diag.WithHint(errors.New("this build of rowsmith has no sql step"), "build it with a C and C++ compiler and CGO_ENABLED=1")
	}
	catchFileSize()
	s := &session{}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	if s.folder, err = scratch.Folder(); err != nil {
		return nil, err
	}
	if memory == 0 {
		memory = max(leastMemory, memoryPerCore*int64(runtime.GOMAXPROCS(0)))
	}
	options := url.Values{
		"autoinstall_known_extensions": {"false"}, "autoload_known_extensions": {"false"}, "allow_community_extensions": {"false"},
		"allow_persistent_secrets": {"false"}, "threads": {strconv.Itoa(runtime.GOMAXPROCS(0))}, "memory_limit": {fmt.Sprintf("%dMB", memory)},
		"temp_directory": {s.path("spill")},
	}
	if s.db, err = sql.Open(driverName, "?"+options.Encode()); err == nil {
		s.conn, err = s.db.Conn(ctx)
	}
	if err != nil {
		return nil, err
	}
	home, err := filepath.Abs(host.Folder)
	if err != nil {
		return nil, err
	}
	if working, _ := os.Getwd(); home != working {
		s.home = home
	}
	settings := []string{
		"errors_as_json = true", "Calendar = 'gregorian'", "TimeZone = " + literal(zoneName(host)),
		// The files are written again under the same names.
		"enable_external_file_cache = false",
	}
	if host.Grants&sandbox.Files == 0 {
		settings = append(settings, "allowed_directories = ["+literal(s.folder.Path)+", "+literal(home)+"]", "enable_external_access = false")
	}
	return s, s.exec(ctx, "SET "+strings.Join(append(settings, "lock_configuration = true"), "; SET "))
}

// zoneName returns the name that ICU has for the flow's zone.
func zoneName(host *sandbox.Host) string {
	name := host.Zone.String()
	if strings.ContainsAny(name, "/") || !strings.ContainsAny(name, "+-") {
		return name
	}
	_, offset := host.Now().In(host.Zone).Zone()
	if offset%3600 == 0 {
		return fmt.Sprintf("Etc/GMT%+d", -offset/3600)
	}
	return name
}

func (s *session) path(name string) string { return filepath.Join(s.folder.Path, name) }

func (s *session) exec(ctx context.Context, statement string, args ...any) error {
	_, err := s.conn.ExecContext(ctx, statement, args...)
	return err
}

func (s *session) text(ctx context.Context, query string, args ...any) (text string, err error) {
	err = s.conn.QueryRowContext(ctx, query, args...).Scan(&text)
	return text, err
}

// release frees DuckDB's memory, and keeps the files.
func (s *session) release() {
	if s.conn != nil {
		s.conn.Close()
	}
	if s.db != nil {
		s.db.Close()
	}
	s.conn, s.db = nil, nil
}

func (s *session) close() {
	s.release()
	s.folder.Close()
}

func literal(text string) string    { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
