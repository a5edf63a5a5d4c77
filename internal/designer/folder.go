package designer

// This file reads and changes the served folder, always through its os.Root.

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/plugin/jvm"
)

const (
	mostUploaded = 1 << 30
	// anyVersion lets a write replace whatever is there.
	anyVersion = "*"
)

type folder struct {
	root *os.Root
	// changing is held from a look at a file's version until it has been replaced.
	changing sync.Mutex
	catalogue
}

// isHidden reports whether a name is one that the page neither sees nor touches, such as .git or .env.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// checkPath refuses a path from the page that isn't plainly within the folder. The root then refuses links that leave it.
func checkPath(name string) error {
	if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.Contains(name, `\`) {
		return refuse(http.StatusForbidden, "%q is not a path within the folder that is being served", name)
	}
	if slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
		return refuse(http.StatusForbidden, "%q is hidden, so the designer leaves it alone", name)
	}
	return nil
}

func pathIn(r *http.Request, key string) (string, error) {
	name := r.URL.Query().Get(key)
	return name, checkPath(name)
}

func failed(verb, name string, err error) error {
	if _, isRefusal := errors.AsType[refusal](err); err == nil || isRefusal {
		return err
	}
	return fmt.Errorf("can't %s %s: %w", verb, name, causeOf(err))
}

// open opens an ordinary file. Opening a pipe would wait for ever.
func (f *folder) open(name string) (*os.File, error) {
	info, err := f.root.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it isn't an ordinary file")
	}
	if err != nil {
		return nil, err
	}
	return f.root.Open(name)
}

func (f *folder) text(name string) (string, error) {
	file, err := f.open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, flow.MaxFileSize+1))
	if err == nil && len(data) > flow.MaxFileSize {
		err = refuse(http.StatusRequestEntityTooLarge, "It is larger than %d MB, the most that can be edited here.", flow.MaxFileSize>>20)
	}
	return string(data), err
}

func versionOf(content io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func (f *folder) read(_ http.ResponseWriter, r *http.Request) (any, error) {
	name, err := pathIn(r, "path")
	if err != nil {
		return nil, err
	}
	text := ""
	if _, err = f.follow(name); err == nil {
		text, err = f.text(name)
	}
	if err != nil {
		return nil, failed("read", name, err)
	}
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, refuse(http.StatusUnsupportedMediaType, "It isn't text in UTF-8.")
	}
	answer := map[string]string{"text": flow.SecretsOf(f.variables(), shortestOfOthers).Replace(text)}
	if answer["text"] == text {
		answer["version"], _ = versionOf(strings.NewReader(text))
	} else {
		answer["version"] = rand.Text()
		answer["locked"] = "This file holds the value of a secret. It is shown as ${env:NAME}, so the file can't be edited here."
	}
	return answer, nil
}

func (f *folder) write(w http.ResponseWriter, r *http.Request) (any, error) {
	name, err := pathIn(r, "path")
	if err != nil {
		return nil, err
	}
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "%s is larger than %d GB; copy it into the folder instead", name, mostUploaded>>30)
	if r.ContentLength > mostUploaded {
		return nil, tooLarge
	}
	version, err := f.replace(name, http.MaxBytesReader(w, r.Body, mostUploaded), r.URL.Query().Get("version"))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	return map[string]string{"version": version}, failed("write", name, err)
}

// replace makes a file the old one or the complete new one, with the old one's permissions. The old one must be of
// the version given, where "" stands for no file. It returns the new version.
func (f *folder) replace(name string, content io.Reader, old string) (version string, err error) {
	if name, err = f.follow(name); err != nil {
		return "", err
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return "", err
	}
	mode := fs.FileMode(0o666)
	info, err := f.root.Stat(name)
	if err == nil {
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return "", errors.New("it is read-only")
		}
	}
	// MkdirAll has shown that this folder is within the root.
	beside := filepath.Join(f.root.Name(), path.Dir(name))
	scratch.Sweep(beside)
	claim, err := scratch.New(beside)
	if err != nil {
		return "", err
	}
	defer claim.Close()
	draftName := path.Join(path.Dir(name), filepath.Base(claim.Path))
	draft, err := f.root.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	version, err = versionOf(io.TeeReader(content, draft))
	if info != nil {
		// The mask may have taken some away.
		_ = draft.Chmod(mode)
	}
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", err
	}

	f.changing.Lock()
	defer f.changing.Unlock()
	if err := f.expect(name, old); err != nil {
		return "", err
	}
	return version, f.root.Rename(draftName, name)
}

// follow returns the file that a link stands for, so that saving doesn't put a file in the link's place. It refuses a
// link to a hidden file.
func (f *folder) follow(name string) (string, error) {
	if _, err := f.root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	real, err := filepath.EvalSymlinks(filepath.Join(f.root.Name(), name))
	if err != nil {
		return name, nil
	}
	name, err = filepath.Rel(f.root.Name(), real)
	if err != nil {
		return "", err
	}
	return filepath.ToSlash(name), checkPath(filepath.ToSlash(name))
}

func (f *folder) expect(name, version string) error {
	file, err := f.open(name)
	if errors.Is(err, fs.ErrNotExist) {
		// Nothing is lost by writing again a file that has gone.
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	switch version {
	case anyVersion:
		return nil
	case "":
		return refuse(http.StatusConflict, "there is already a file %s", name)
	}
	found, err := versionOf(file)
	if err == nil && found != version {
		return refuse(http.StatusConflict, "%s has changed on disk", name)
	}
	return err
}

func (f *folder) remove(_ http.ResponseWriter, r *http.Request) (any, error) {
	name, err := pathIn(r, "path")
	if err != nil {
		return nil, err
	}
	return nil, failed("delete", name, f.root.Remove(name))
}

func (f *folder) makeFolder(_ http.ResponseWriter, r *http.Request) (any, error) {
	name, err := pathIn(r, "path")
	if err != nil {
		return nil, err
	}
	return nil, failed("make", name, f.root.MkdirAll(name, 0o777))
}

func (f *folder) move(_ http.ResponseWriter, r *http.Request) (any, error) {
	name, err := pathIn(r, "path")
	to, errTo := pathIn(r, "to")
	if err = errors.Join(err, errTo); err != nil {
		return nil, err
	}
	f.changing.Lock()
	defer f.changing.Unlock()
	if _, err := f.root.Lstat(to); err == nil {
		return nil, refuse(http.StatusConflict, "there is already a file %s", to)
	}
	if err = f.root.MkdirAll(path.Dir(to), 0o777); err == nil {
		err = f.root.Rename(name, to)
	}
	return nil, failed("rename", name, err)
}

func (f *folder) writeSDK(_ http.ResponseWriter, r *http.Request) (any, error) {
	name, err := pathIn(r, "path")
	if err != nil {
		return nil, err
	}
	same, _ := versionOf(strings.NewReader(jvm.SDK))
	_, err = f.replace(name, strings.NewReader(jvm.SDK), same)
	if statusOf(err) == http.StatusConflict {
		return nil, refuse(http.StatusConflict, "%s is another version of the jar; delete it first", name)
	}
	return nil, failed("write", name, err)
}
