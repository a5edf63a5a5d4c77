package jfile

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A reader holds what is left of a file, all of which is read when it is opened.
type reader struct {
	class *rt.Class
	*source
}

type source struct {
	bytes  []byte
	text   string
	closed bool
}

// A writer adds to its file at once, so nothing is lost if a script never closes it.
type writer struct {
	class *rt.Class
	*sink
}

type sink struct {
	file    *File
	charset *jcodec.Charset
	closed  bool
}

var (
	notFound = rt.NewClass("java.io.FileNotFoundException", rt.IOException)

	// The two roots are no classes of Java's: they only gather the methods.
	readerClass    = rt.ClassFor[*reader]("reader of a file").Consumable()
	inputStream    = rt.NewClass("java.io.FileInputStream", readerClass)
	streamReader   = rt.NewClass("java.io.InputStreamReader", readerClass)
	fileReader     = rt.NewClass("java.io.FileReader", streamReader)
	bufferedReader = rt.NewClass("java.io.BufferedReader", readerClass)

	writerClass    = rt.ClassFor[*writer]("writer of a file")
	outputStream   = rt.NewClass("java.io.FileOutputStream", writerClass)
	textWriter     = rt.NewClass("writer of a text file", writerClass)
	streamWriter   = rt.NewClass("java.io.OutputStreamWriter", textWriter)
	fileWriter     = rt.NewClass("java.io.FileWriter", streamWriter)
	bufferedWriter = rt.NewClass("java.io.BufferedWriter", textWriter)
	printWriter    = rt.NewClass("java.io.PrintWriter", textWriter)
)

func (r *reader) Class() *rt.Class { return r.class }
func (w *writer) Class() *rt.Class { return w.class }

func open(e *rt.Env, f *File) *reader {
	content, err := e.Host.ReadFile(f.path)
	f.must(e, notFound, "", err)
	e.Grow(len(content))
	return &reader{inputStream, &source{bytes: content}}
}

func (r *reader) decoded(class *rt.Class, charset *jcodec.Charset) *reader {
	r.text, r.bytes = string(charset.Decode(nil, r.bytes)), nil
	return &reader{class, r.source}
}

func needOpen(closed bool) {
	if closed {
		panic(rt.Errorf(rt.IOException, "Stream closed"))
	}
}

func (r *reader) line() value.Value {
	if needOpen(r.closed); r.text == "" {
		return value.Nil
	}
	line := r.text
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	r.text = strings.TrimPrefix(strings.TrimPrefix(r.text[len(line):], "\r"), "\n")
	return value.OfString(line)
}

func create(e *rt.Env, class *rt.Class, f *File, adding bool) *writer {
	if adding {
		f.must(e, notFound, "writing", e.Host.Append(f.path, nil))
	} else {
		f.must(e, notFound, "writing", e.Host.Empty(f.path))
	}
	return &writer{class, &sink{file: f, charset: jcodec.UTF8}}
}

func (w *writer) write(e *rt.Env, s string) {
	needOpen(w.closed)
	if e.Grow(len(s)); !e.Host.Dry {
		w.file.must(e, rt.IOException, "writing", e.Host.Append(w.file.path, w.charset.Encode(nil, s)))
	}
}

// ofFile returns the overloads that take a File or a path.
func ofFile[R any](f func(*rt.Env, *File) R) []*rt.Impl {
	return []*rt.Impl{rt.Fn1(f), rt.Fn1(func(e *rt.Env, path string) R { return f(e, newFile(path)) })}
}

func creators(class *rt.Class) []*rt.Impl {
	return append(ofFile(func(e *rt.Env, f *File) *writer { return create(e, class, f, false) }),
		rt.Fn2(func(e *rt.Env, f *File, adding bool) *writer { return create(e, class, f, adding) }),
		rt.Fn2(func(e *rt.Env, path string, adding bool) *writer { return create(e, class, newFile(path), adding) }))
}

// inCharset returns the overloads that take a stream and a charset, its name, or nothing for UTF-8.
func inCharset[S any](stream *rt.Class, f func(S, *jcodec.Charset) S) []*rt.Impl {
	return []*rt.Impl{
		rt.Pure1(func(s S) S { return f(s, jcodec.UTF8) }).Takes(0, stream.Type()), rt.Pure2(f).Takes(0, stream.Type()),
		rt.Fn2(func(e *rt.Env, s S, name string) S { return f(s, jcodec.CharsetNamed(e, name)) }).Takes(0, stream.Type()).Check(1, jcodec.CheckCharset),
	}
}

func declareStreams(lib *rt.Library) {
	lib.Class(notFound)
	lib.Class(inputStream).New("Opens a file, for an InputStreamReader.", ofFile(open)...).Volatile()
	lib.Class(streamReader).New("Reads a FileInputStream as UTF-8, or in a charset.",
		inCharset(inputStream, func(r *reader, c *jcodec.Charset) *reader { return r.decoded(streamReader, c) })...)
	lib.Class(fileReader).New("Opens a file of UTF-8.",
		ofFile(func(e *rt.Env, f *File) *reader { return open(e, f).decoded(fileReader, jcodec.UTF8) })...).Volatile()
	buffered := lib.Class(bufferedReader)
	buffered.New("Reads the lines of a file's reader.", rt.Pure1(func(r *reader) *reader { return &reader{bufferedReader, r.source} }).Takes(0, streamReader.Type()))
	buffered.Method("readLine", "The next line, or null.", rt.Pure1((*reader).line).Returns(rt.String.OrNull())).Mutates()
	buffered.Method("ready", "Whether anything is left.", rt.Pure1(func(r *reader) bool { needOpen(r.closed); return r.text != "" }))
	lib.Class(readerClass).Method("close", "Ends the reading.", rt.Proc1(func(_ *rt.Env, r *reader) { *r.source = source{closed: true} })).Mutates()

	const creates = "Empties a file, or with true adds to it."
	lib.Class(outputStream).New(creates, creators(outputStream)...).Volatile()
	lib.Class(fileWriter).New(creates, creators(fileWriter)...).Volatile()
	lib.Class(streamWriter).New("Writes to a FileOutputStream as UTF-8, or in a charset that has no byte order mark.",
		inCharset(outputStream, func(w *writer, c *jcodec.Charset) *writer {
			if len(c.Encode(nil, "aa")) != 2*len(c.Encode(nil, "a")) {
				panic(rt.Unsupportedf("writing a file in a charset that has a byte order mark"))
			}
			w.charset = c
			return &writer{streamWriter, w.sink}
		})...)
	around := func(class, inner *rt.Class) *rt.Impl {
		return rt.Pure1(func(w *writer) *writer { return &writer{class, w.sink} }).Takes(0, inner.Type())
	}
	endLine := func() *rt.Impl { return rt.Proc1(func(e *rt.Env, w *writer) { w.write(e, "\n") }) }
	printing := func(end string) *rt.Impl {
		return rt.Proc2(func(e *rt.Env, w *writer, v value.Value) { w.write(e, rt.Text(e, v)+end) })
	}
	lib.Class(bufferedWriter).New("Writes to a file's writer.", around(bufferedWriter, textWriter))
	lib.Class(bufferedWriter).Method("newLine", "Writes a line feed.", endLine()).Volatile()
	printer := lib.Class(printWriter)
	printer.New("Writes to a file's writer, or to a file that it empties.", append(creators(printWriter)[:2], around(printWriter, writerClass))...).Volatile()
	printer.Method("print", "Writes a value.", printing("")).Volatile()
	printer.Method("println", "Writes a value and a line feed.", printing("\n"), endLine()).Volatile()
	lib.Class(textWriter).Method("write", "Writes a text.", rt.Proc2(func(e *rt.Env, w *writer, s string) { w.write(e, s) })).Volatile()
	lib.Class(textWriter).Method("append", "Writes a text, and gives the writer.", rt.Fn2(func(e *rt.Env, w *writer, s string) *writer {
		w.write(e, s)
		return w
	})).Volatile()
	lib.Class(writerClass).Method("flush", "Does nothing, as nothing is held back.", rt.Proc1(func(*rt.Env, *writer) {}))
	lib.Class(writerClass).Method("close", "Ends the writing.", rt.Proc1(func(_ *rt.Env, w *writer) { w.closed = true })).Mutates()
}
