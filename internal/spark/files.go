package spark

// This file reaches files: those of this machine directly, and those with a scheme through the driver.

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const (
	// pieceSize is the most that Spark is asked to read at a time.
	pieceSize = 4 << 20
	// stagingPrefix starts the name of whatever a run leaves beside the user's files while it lasts.
	stagingPrefix = ".rowsmith-"
)

// isURL reports whether a path has a scheme.
func isURL(path string) bool {
	return strings.Contains(path, ":/") && regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:/`).MatchString(path)
}

// file is a file that Spark can reach. Messages call it name. A folder has the size -1.
type file struct {
	name, path string
	size       int64
}

func (f file) isFolder() bool { return f.size < 0 }

// piece is a range of a file, or else literal bytes. A task is given its pieces as one stream.
type piece struct {
	path           string
	offset, length int64
	literal        []byte
}

func (f file) pieces(start, end int64) (all []piece) {
	for end = min(end, f.size); start < end; start += pieceSize {
		all = append(all, piece{path: f.path, offset: start, length: min(pieceSize, end-start)})
	}
	return all
}

// spell returns pieces as Job.java reads them.
func spell(pieces []piece) string {
	words := make([]string, len(pieces))
	for i, p := range pieces {
		if words[i] = base64.StdEncoding.EncodeToString(p.literal); p.path != "" {
			words[i] = fmt.Sprintf("%s:%d:%d", base64.StdEncoding.EncodeToString([]byte(p.path)), p.offset, p.length)
		}
	}
	return strings.Join(words, " ")
}

func (s *Session) onFile(ctx context.Context, action string, reply any, arguments ...any) error {
	return s.call(ctx, "file", map[string]any{"action": action, "arguments": arguments}, reply)
}

// literal returns the pattern that matches only that URL.
func literal(url string) string {
	start := strings.Index(url, ":/") + len(":/")
	if url[start] == '/' { // the host is no pattern
		start += 1 + strings.IndexByte(url[start+1:]+"/", '/')
	}
	return url[:start] + regexp.MustCompile(`[*?[\]{}\\]`).ReplaceAllString(url[start:], `\$0`)
}

// list returns what a URL matches, and entries what a folder holds.
func (s *Session) list(ctx context.Context, pattern string) ([]file, error) {
	return s.listing(ctx, pattern, false)
}

func (s *Session) entries(ctx context.Context, folder string) ([]file, error) {
	return s.listing(ctx, folder, true)
}

func (s *Session) listing(ctx context.Context, path string, entries bool) (found []file, _ error) {
	var lines string
	err := s.onFile(ctx, "list", &lines, path, entries)
	for line := range strings.Lines(lines) {
		digits, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		size, _ := strconv.ParseInt(digits, 10, 64)
		found = append(found, file{path, path, size})
	}
	return found, err
}

// readerAt reads a file. It holds nothing open.
type readerAt struct {
	ctx     context.Context
	session *Session
	file
}

func (r readerAt) ReadAt(p []byte, offset int64) (int, error) {
	path := r.path
	if isURL(path) {
		path = filepath.Join(r.session.folder.Path, "download")
		if err := r.session.onFile(r.ctx, "download", nil, r.path, offset, len(p), path); err != nil {
			return 0, err
		}
		offset = 0
	}
	local, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer local.Close()
	n, err := local.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s changed during the run", r.name)
	}
	return n, err
}

// open returns a file's bytes from an offset on.
func (s *Session) open(ctx context.Context, f file, offset int64) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(readerAt{ctx, s, f}, offset, f.size-offset), 256<<10)
}

// stream returns the bytes of some pieces.
func (s *Session) stream(ctx context.Context, pieces []piece) io.Reader {
	return &chunks{next: func() ([]byte, error) {
		if len(pieces) == 0 {
			return nil, io.EOF
		}
		p := pieces[0]
		if pieces = pieces[1:]; p.path == "" {
			return p.literal, nil
		}
		data := make([]byte, p.length)
		_, err := readerAt{ctx, s, file{name: p.path, path: p.path}}.ReadAt(data, p.offset)
		return data, err
	}}
}

// chunks reads what next gives, until that fails.
type chunks struct {
	next func() ([]byte, error)
	rest []byte
	err  error
}

func (c *chunks) Read(p []byte) (int, error) {
	for len(c.rest) == 0 && c.err == nil {
		c.rest, c.err = c.next()
	}
	if c.err != nil {
		return 0, c.err
	}
	n := copy(p, c.rest)
	c.rest = c.rest[n:]
	return n, nil
}

// store writes a new file.
func (s *Session) store(ctx context.Context, path string, data []byte) error {
	if !isURL(path) {
		return os.WriteFile(path, data, 0o666)
	}
	local := filepath.Join(s.folder.Path, "upload")
	if err := os.WriteFile(local, data, 0o600); err != nil {
		return err
	}
	return s.onFile(ctx, "upload", nil, local, path)
}

// own has the driver remove a URL when it ends, which it does even if the run is interrupted.
func (s *Session) own(ctx context.Context, path string) error {
	return s.call(ctx, "own", map[string]any{"path": path}, nil)
}

// remove removes a URL that the driver owns, and so tries again as it ends.
func (s *Session) remove(ctx context.Context, path string) {
	if s.cluster != nil {
		_ = s.onFile(ctx, "remove", nil, path)
	}
}

// scratchIn returns a new hidden name in a folder that has a scheme.
func scratchIn(folder string) string {
	return strings.TrimSuffix(folder, "/") + "/" + stagingPrefix + unique()
}

// folderOf returns the folder that a path or a URL is in.
func folderOf(path string) string {
	if isURL(path) {
		return path[:strings.LastIndexByte(path, '/')]
	}
	return filepath.Dir(path)
}
