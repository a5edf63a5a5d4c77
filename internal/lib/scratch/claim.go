// Package scratch makes every temporary file and folder, so that none outlasts its run for long, however that ends.
//
// What needs no name is a [Tape], which the system removes with the process. What does is made at the path of a [Claim].
// Beside that lies a lock file, which its process holds for as long as it lives. [Sweep] removes all that nobody holds.
package scratch

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// A name is the prefix, a number of so many hexadecimal digits, and a suffix.
const (
	prefix, digits        = ".rowsmith-", 16
	ownSuffix, lockSuffix = ".tmp", ".lock"
)

const (
	// patience is how long [Turn] waits.
	patience = 10 * time.Second
	// longestSweep keeps a huge or remote folder from holding a run up.
	longestSweep = 100 * time.Millisecond
)

var (
	errHeld = errors.New("it is held")
	// errNoLocks comes with an open file, on a file system that can't lock it.
	errNoLocks = errors.New("it can't be locked")
)

// Claim is a hidden path that only its holder uses, for a file or a folder. It must be closed.
type Claim struct {
	Path string
	lock *os.File
}

func stemOf(folder string, number uint64) string {
	return filepath.Join(folder, fmt.Sprintf("%s%0*x", prefix, digits, number))
}

// take claims a name. With errNoLocks there is a claim too, which may be someone else's.
func take(stem string) (*Claim, error) {
	lock, err := hold(stem + lockSuffix)
	if lock == nil {
		return nil, err
	}
	return &Claim{stem + ownSuffix, lock}, err
}

// New claims a path in a folder, and makes nothing there.
func New(folder string) (*Claim, error) {
	for {
		switch c, err := take(stemOf(folder, rand.Uint64())); {
		case c != nil:
			return c, nil
		case !errors.Is(err, errHeld): // by a sweep, which came between making the lock and taking it
			return nil, err
		}
	}
}

// Turn is [New] beside a file, but first waits for whoever else has that file's turn.
func Turn(ctx context.Context, path string) (*Claim, error) {
	folder, name := filepath.Split(path)
	hash := fnv.New64a()
	hash.Write([]byte(name))
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		switch c, err := take(stemOf(folder, hash.Sum64())); {
		case err == nil:
			os.RemoveAll(c.Path) // its last holder may have been killed
			return c, nil
		case !errors.Is(err, errHeld):
			if c != nil {
				release(c.lock)
			}
			return New(folder)
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case time.Since(began) > patience:
			return nil, fmt.Errorf("another run has been writing it for over %v", patience)
		}
	}
}

// FolderIn sweeps a folder, and makes a new one in it.
func FolderIn(parent string, mode fs.FileMode) (*Claim, error) {
	Sweep(parent)
	c, err := New(parent)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(c.Path, mode); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Folder makes a folder under TMPDIR that only this user can enter. Its path is absolute.
func Folder() (*Claim, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	c, err := FolderIn(parent, 0o700)
	return c, Explain(err)
}

// Close removes whatever is at the path, and gives it up. c may be nil, or closed already.
func (c *Claim) Close() {
	if c != nil && c.lock != nil {
		os.RemoveAll(c.Path)
		release(c.lock)
		c.lock = nil
	}
}

// Sweep removes what killed runs have left in a folder, as far as the user may.
func Sweep(folder string) {
	listing, err := os.Open(filepath.Clean(folder))
	if err != nil {
		return
	}
	var stems []string
	for began := time.Now(); err == nil && time.Since(began) < longestSweep; {
		var names []string
		names, err = listing.Readdirnames(4096)
		for _, name := range names {
			if isClaimed(name) {
				stems = append(stems, filepath.Join(folder, name[:len(prefix)+digits]))
			}
		}
	}
	listing.Close()
	for _, stem := range stems {
		if c, err := take(stem); err == nil {
			c.Close()
		} else if c != nil {
			c.lock.Close()
		}
	}
}

func isClaimed(name string) bool {
	rest, ours := strings.CutPrefix(name, prefix)
	suffix := strings.TrimLeft(rest, "0123456789abcdef")
	return ours && len(rest)-len(suffix) == digits && (suffix == ownSuffix || suffix == lockSuffix)
}

// Replace renames a file that is closed and synced, in a way that lasts through a crash.
func Replace(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	Sync(filepath.Dir(to))
	return nil
}

// Sync syncs a folder. It ignores a failure, as some systems don't allow it.
func Sync(path string) {
	if file, err := os.Open(path); err == nil {
		_ = file.Sync()
		file.Close()
	}
}

// ErrUnkept is part of every error from [Explain].
var ErrUnkept = errors.New("can't keep a temporary file")

// Explain words the failure of a file under TMPDIR. It returns nil for nil.
func Explain(err error) error {
	if err == nil {
		return nil
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	err = fmt.Errorf("%w in %s: %w", ErrUnkept, os.TempDir(), err)
	return diag.WithHint(err, "set TMPDIR to a folder with room for it")
}
