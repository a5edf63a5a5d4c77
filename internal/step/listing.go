package step

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() { define((*Env).newListing) }

// listing is a source with a row, and a batch, for each of some files.
type listing struct {
	env     *Env
	spec    *flow.Listing
	schema  record.Schema
	charset encoding.Encoding
	paths   []string
}

func (e *Env) newListing(_ context.Context, spec *flow.Listing, in Input) (_ Source, err error) {
	types := map[string]record.Type{
		"path": record.String, "name": record.String, "folder": record.String, "extension": record.String, "uri": record.String,
		"type": record.String, "size": record.Integer, "modified": record.Timestamp, "hidden": record.Boolean,
		"readable": record.Boolean, "writable": record.Boolean, "text": record.String, "bytes": record.Bytes,
	}
	l := &listing{env: e, spec: spec}
	for _, pair := range spec.Fields {
		t, known := types[pair.Value.Value]
		if !known {
			return nil, diag.Errorf(pair.Value.At, "there is no fact %s", diag.Quote(pair.Value.Value)).
				Hint("the facts are %s", strings.Join(slices.Sorted(maps.Keys(types)), ", "))
		}
		l.schema = append(l.schema, record.Field{Name: pair.Key.Value, Type: t})
	}
	if name := spec.Encoding; name.Value != "" {
		if l.charset, err = htmlindex.Get(name.Value); err != nil {
			return nil, diag.Errorf(name.At, "the encoding %s is not supported", diag.Quote(name.Value))
		}
	}
	return l, l.list(in.Unbound)
}

func (l *listing) list(unbound bool) error {
	match, err := wholeName(l.spec.Match)
	exclude, excludeErr := wholeName(l.spec.Exclude)
	if err = cmp.Or(err, excludeErr); err != nil || unbound {
		return err
	}
	take := func(path string) error {
		if info, err := os.Stat(path); err == nil && l.spec.Only.Value != "all" && info.IsDir() != (l.spec.Only.Value == "folders") {
			return nil
		}
		l.paths = append(l.paths, path)
		return l.env.Flow.Confined(path)
	}
	for _, given := range l.spec.Paths {
		top, err := l.env.Flow.Locate(given)
		if err != nil {
			return err
		}
		switch _, err = os.Stat(top); {
		case errors.Is(err, fs.ErrNotExist) && !l.spec.Required.Value:
			continue
		case errors.Is(err, fs.ErrNotExist):
			err = fmt.Errorf("%s doesn't exist", top)
		case err != nil:
		case l.spec.Match.Value == "":
			err = take(top)
		default:
			err = fs.WalkDir(os.DirFS(top), ".", func(path string, entry fs.DirEntry, err error) error {
				if err == nil && path != "." && match.MatchString(entry.Name()) && !exclude.MatchString(entry.Name()) {
					err = take(filepath.Join(top, path))
				}
				if err == nil && path != "." && entry.IsDir() && !l.spec.Recurse.Value {
					return fs.SkipDir
				}
				return err
			})
		}
		if err != nil {
			return diag.At(given.At, err)
		}
	}
	if len(l.paths) == 0 && l.spec.Required.Value {
		return diag.Errorf(l.spec.Paths[0].At, "no file was found")
	}
	return nil
}

func (l *listing) Schema() record.Schema    { return l.schema }
func (l *listing) Size() int64              { return -1 }
func (l *listing) Close() error             { return nil }
func (l *listing) NewReader() engine.Reader { return &listingReader{listing: l} }

type listingReader struct {
	*listing
	path string
}

func (r *listingReader) Next(context.Context) (int, error) {
	if len(r.paths) == 0 {
		return 0, io.EOF
	}
	r.path, r.paths = r.paths[0], r.paths[1:]
	return 0, nil
}

func (r *listingReader) Decode(b *record.Batch, _ bool) error {
	path, err := filepath.Abs(r.path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	b.Len, b.Origin, b.Lines = 1, r.path, append(b.Lines, 1)
	for _, pair := range r.spec.Fields {
		v, err := r.fact(pair.Value.Value, path, info)
		if err != nil {
			return fmt.Errorf("can't read %s: %w", r.path, err)
		}
		b.Columns = append(b.Columns, record.Column{Values: append(b.NewValues(1)[:0], v)})
	}
	return nil
}

func (l *listing) fact(fact, path string, info fs.FileInfo) (value.Value, error) {
	switch fact {
	case "text", "bytes":
		return l.content(path, info, fact == "text")
	case "size":
		if info.IsDir() {
			return value.Nil, nil
		}
		return value.OfLong(info.Size()), nil
	case "modified":
		at := date.FromMillis(info.ModTime().UnixMilli())
		_, offset := info.ModTime().In(l.env.Host.Zone).Zone()
		at.Offset = int32(offset)
		return value.OfDateTime(at.Local()), nil
	case "hidden":
		return value.OfBool(strings.HasPrefix(info.Name(), ".")), nil
	case "readable":
		return value.OfBool(info.Mode()&0o444 != 0), nil
	case "writable":
		return value.OfBool(info.Mode()&0o222 != 0), nil
	}
	return value.OfString(map[string]string{
		"path": path, "name": info.Name(), "folder": filepath.Dir(path), "extension": strings.TrimPrefix(filepath.Ext(info.Name()[1:]), "."),
		"uri": (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String(), "type": map[bool]string{false: "file", true: "folder"}[info.IsDir()],
	}[fact]), nil
}

func (l *listing) content(path string, info fs.FileInfo, asText bool) (value.Value, error) {
	const mostBytes = 256 << 20
	if !info.Mode().IsRegular() {
		return value.Nil, errors.New("it is not an ordinary file")
	} else if info.Size() > mostBytes {
		return value.Nil, fmt.Errorf("it is larger than %d MB, the limit for a file that is read whole", mostBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil || !asText {
		return value.OfBytes(value.Borrow(data)), err
	}
	if l.charset != nil {
		data, err = l.charset.NewDecoder().Bytes(data)
	} else if !utf8.Valid(data) {
		err = diag.WithHint(errors.New("it is not UTF-8"), "give the step an encoding")
	}
	return value.OfString(value.Borrow(data)), err
}
