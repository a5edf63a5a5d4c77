package flow

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// MaxFileSize bounds the bytes of a flow, a script or a file of parameters.
const MaxFileSize = 4 << 20

// ReadSource reads a flow or a script, without its byte-order mark and with LF line ends.
func ReadSource(path string) (*diag.Source, error) {
	data, err := readSmallFile(path)
	if err != nil {
		return nil, err
	}
	return newSource(path, data)
}

// SourceFrom is ReadSource for a stream.
func SourceFrom(name string, r io.Reader) (*diag.Source, error) {
	data, err := readSmall(name, r)
	if err != nil {
		return nil, err
	}
	return newSource(name, data)
}

func newSource(path string, data []byte) (*diag.Source, error) {
	src := &diag.Source{Name: path, Text: plainLines(string(data))}
	if strings.HasPrefix(src.Text, "\xff\xfe") || strings.HasPrefix(src.Text, "\xfe\xff") {
		return nil, diag.WithHint(fmt.Errorf("%s is saved as UTF-16", path), "save it as UTF-8")
	}
	for i, r := range src.Text {
		if r == utf8.RuneError && !strings.HasPrefix(src.Text[i:], "\uFFFD") {
			return nil, diag.Errorf(diag.Span{Source: src, Start: i, End: i + 1}, "%s is not UTF-8", path).Hint("save it as UTF-8")
		}
	}
	return src, nil
}

func plainLines(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}

func readSmallFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	return readSmall(path, file)
}

func readSmall(path string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MB, the limit for a flow, a script or parameters", path, MaxFileSize>>20)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("can't read %s: %w", path, err)
}

// Source returns the text of a script of the flow.
func (o *Origin) Source(s Script) (*diag.Source, error) {
	if s.Code.Source != nil {
		return s.Code.Source, nil
	}
	if text, ok := o.Files[s.File.Value]; ok {
		return newSource(s.File.Value, []byte(text))
	}
	path, err := o.Locate(s.File)
	if err != nil {
		return nil, err
	}
	src, err := o.readScript(path)
	if err != nil {
		return nil, diag.At(s.File.At, err)
	}
	return src, nil
}

func (o *Origin) readScript(path string) (*diag.Source, error) {
	if o.Scripts == nil {
		return ReadSource(path)
	}
	read, _ := o.Scripts.LoadOrStore(path, sync.OnceValues(func() ([]byte, error) { return readSmallFile(path) }))
	data, err := read.(func() ([]byte, error))()
	if err != nil {
		return nil, err
	}
	return newSource(path, data)
}

// inlineSource places a script within the flow file. If escapes or folding make its text differ from the
// file's, no column of the file is right, so positions count within the script, which is named for its line.
func inlineSource(n *node) *diag.Source {
	file := n.at.Source
	line, column := n.at.Position()
	rest := file.Text[n.at.Start:]
	if n.block {
		_, body, _ := strings.Cut(rest, "\n")
		if indent, ok := blockIndent(body, n.text); ok {
			return &diag.Source{Name: file.Name, Text: n.text, LinesAbove: line, Indent: indent}
		}
	} else if !strings.Contains(n.text, "\n") {
		if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
			rest, column = rest[1:], column+1
		}
		if strings.HasPrefix(rest, n.text) {
			return &diag.Source{Name: file.Name, Text: n.text, LinesAbove: line - 1, Indent: column - 1}
		}
	}
	return &diag.Source{Name: fmt.Sprintf("%s:%d, code", file.Name, line), Text: n.text}
}

// blockIndent reports whether body starts with the lines of script, all indented alike, and by how much.
func blockIndent(body, script string) (indent int, ok bool) {
	indent = -1
	for want := range strings.Lines(script) {
		var got string
		got, body, _ = strings.Cut(body, "\n")
		got, want = strings.TrimRight(got, " \t"), strings.TrimRight(want, " \t\n")
		if got == "" && want == "" {
			continue
		}
		if indent < 0 {
			indent = len(got) - len(want)
		}
		if !strings.HasSuffix(got, want) || len(got)-len(want) != indent {
			return 0, false
		}
	}
	return max(indent, 0), true
}
