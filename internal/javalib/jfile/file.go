// Package jfile declares java.io.File, and the readers and writers of text files. All that they do goes through
// the sandbox, so a relative path starts at the flow's folder.
package jfile

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// File is a java.io.File: a path with no doubled separator, and none at its end.
type File struct{ path string }

var fileClass = rt.ClassFor[*File]("java.io.File", rt.Comparable).Immutable()

const separator = string(filepath.Separator)

func newFile(path string) *File {
	path = filepath.FromSlash(path)
	tidy := strings.Join(strings.FieldsFunc(path, func(r rune) bool { return r == filepath.Separator }), separator)
	if strings.HasPrefix(path, separator) {
		tidy = separator + tidy
	}
	return &File{strings.Clone(tidy)}
}

func (f *File) child(name string) *File { return newFile(f.path + separator + name) }

// Class implements rt.Instance.
func (*File) Class() *rt.Class { return fileClass }

// AppendText implements rt.Texter.
func (f *File) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, f.path...) }

// Equal implements rt.Equaler.
func (f *File) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*File)
	return ok && o.path == f.path
}

// Hash implements rt.Equaler.
func (f *File) Hash(*rt.Env) int32 { return text.Hash(f.path) ^ 1234321 }

// Compare implements rt.Comparer.
func (f *File) Compare(e *rt.Env, other value.Value) int {
	return text.Compare(f.path, rt.Convert(e, other, fileClass.Type()).Object().(*File).path)
}

func (f *File) name() string { return f.path[strings.LastIndex(f.path, separator)+1:] }

func (f *File) parent() (string, bool) {
	end := strings.LastIndex(f.path, separator)
	if end < 0 || f.path == separator {
		return "", false
	}
	return f.path[:max(end, 1)], true
}

// work is about how many steps a call to the system takes, so that an endless loop of them ends soon.
const work = 200

// succeeded reports whether something that was done to the file worked.
func (f *File) succeeded(e *rt.Env, action string, err error) bool {
	e.Work(work)
	return e.Outcome(action, f.path, err) == nil
}

func (f *File) stat(e *rt.Env) fs.FileInfo {
	if info, err := e.Host.Stat(f.path); f.succeeded(e, "", err) {
		return info
	}
	return nil
}

// ask declares a question about what is at the path. Where nothing is, the answer is zero.
func ask[R any](of func(fs.FileInfo) R) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, f *File) (answer R) {
		if info := f.stat(e); info != nil {
			return of(info)
		}
		return answer
	})
}

func listing(element *rt.Class, item func(f *File, name string) value.Value) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, f *File) value.Value {
		names, err := e.Host.List(f.path)
		if !f.succeeded(e, "", err) {
			return value.Nil
		}
		list := jcollect.MakeArray(e, element, false, len(names))
		for i, name := range names {
			list.Elements(nil)[i] = item(f, name)
		}
		return value.OfObject(list)
	}).Returns(jcollect.ArrayClass(element, false).OrNull())
}

// Declare adds the classes to a library.
func Declare(lib *rt.Library) {
	c := lib.Class(fileClass)
	c.New("A path, or a name in a folder.", rt.Pure1(newFile), rt.Pure2((*File).child),
		rt.Pure2(func(folder, name string) *File { return newFile(folder).child(name) }))
	c.Constant("separator", "What stands between the names of a path.", value.OfString(separator))
	c.Constant("separatorChar", "The separator, as a character.", value.OfChar(filepath.Separator))
	c.Constant("pathSeparator", "What stands between the paths of a list.", value.OfString(string(filepath.ListSeparator)))
	c.Method("getPath", "The path.", rt.Pure1(func(f *File) string { return f.path }))
	c.Method("getName", "The last name of the path.", rt.Pure1((*File).name))
	c.Method("getParent", "The path without its last name, or null.", rt.Pure1(func(f *File) value.Value {
		if parent, ok := f.parent(); ok {
			return value.OfString(parent)
		}
		return value.Nil
	}).Returns(rt.String.OrNull()))
	c.Method("getParentFile", "The same as getParent, as a File.", rt.Pure1(func(f *File) value.Value {
		if parent, ok := f.parent(); ok {
			return value.OfObject(&File{parent})
		}
		return value.Nil
	}).Returns(fileClass.OrNull()))
	c.Method("isAbsolute", "Whether the path starts at the root.", rt.Pure1(func(f *File) bool { return filepath.IsAbs(f.path) }))
	c.Method("getAbsolutePath", "The path from the root.", rt.Fn1(func(e *rt.Env, f *File) string { return newFile(e.Host.Abs(f.path)).path }))
	c.Method("getAbsoluteFile", "The same as getAbsolutePath, as a File.", rt.Fn1(func(e *rt.Env, f *File) *File { return newFile(e.Host.Abs(f.path)) }))
	c.Method("isHidden", "Whether the name starts with a dot.", rt.Pure1(func(f *File) bool { return strings.HasPrefix(f.name(), ".") }))

	c.Method("exists", "Whether anything is at the path.", ask(func(fs.FileInfo) bool { return true })).Volatile()
	c.Method("isFile", "Whether a file is at the path.", ask(func(info fs.FileInfo) bool { return info.Mode().IsRegular() })).Volatile()
	c.Method("isDirectory", "Whether a folder is at the path.", ask(fs.FileInfo.IsDir)).Volatile()
	c.Method("length", "The bytes in the file, or 0.", ask(fs.FileInfo.Size)).Volatile()
	c.Method("lastModified", "When the file was last changed, in milliseconds from 1970, or 0.",
		ask(func(info fs.FileInfo) int64 { return info.ModTime().UnixMilli() })).Volatile()
	c.Method("list", "The sorted names in the folder, or null.", listing(rt.String, func(_ *File, name string) value.Value { return value.OfString(name) })).Volatile()
	c.Method("listFiles", "The same as list, as Files.", listing(fileClass, func(f *File, name string) value.Value { return value.OfObject(f.child(name)) })).Volatile()
	declareChanges(c)
	declareStreams(lib)
}

func declareChanges(c rt.Decl) {
	change := func(name, doc string, do func(e *rt.Env, f *File) error) {
		c.Method(name, doc+" Gives whether it did.", rt.Fn1(func(e *rt.Env, f *File) bool { return f.succeeded(e, name, do(e, f)) })).Volatile()
	}
	change("delete", "Deletes a file or an empty folder.", func(e *rt.Env, f *File) error { return e.Host.Remove(f.path) })
	change("mkdir", "Makes a folder.", func(e *rt.Env, f *File) error { return e.Host.MakeFolder(f.path, false) })
	change("mkdirs", "Makes a folder and any above it.", func(e *rt.Env, f *File) error {
		if f.stat(e) != nil {
			return fs.ErrExist
		}
		return e.Host.MakeFolder(f.path, true)
	})
	c.Method("renameTo", "Moves the file. Gives whether it did.", rt.Fn2(func(e *rt.Env, f, to *File) bool {
		return f.succeeded(e, "renameTo", e.Host.Move(f.path, to.path))
	})).Volatile()
	c.Method("createNewFile", "Makes an empty file, unless something is there. Gives whether it did.", rt.Fn1(func(e *rt.Env, f *File) bool {
		err := e.Host.Create(f.path)
		if !errors.Is(err, fs.ErrExist) {
			f.must(e, rt.IOException, "createNewFile", err)
		}
		return !errors.Is(err, fs.ErrExist)
	})).Volatile()
}

// must throws an exception of a class if something that was done to the file failed.
func (f *File) must(e *rt.Env, class *rt.Class, action string, err error) {
	if f.succeeded(e, action, err) {
		return
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	why := err.Error()
	panic(rt.Errorf(class, "%s (%s%s)", f.path, strings.ToUpper(why[:1]), why[1:]))
}
