//go:build unix

package scratch

import (
	"errors"
	"math/rand/v2"
	"os"

	"golang.org/x/sys/unix"
)

// hold locks a file, which it creates if need be. NFS locks only one that is open for writing.
func hold(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0o666)
	if err != nil {
		return nil, err
	}
	switch err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); {
	case err == nil && isAt(file, path):
		return file, nil
	case err == nil || errors.Is(err, unix.EWOULDBLOCK):
		file.Close()
		return nil, errHeld
	}
	return file, errNoLocks
}

// isAt reports false for a lock that its last holder removed after it was opened.
func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Lstat(path)
	return err == nil && os.SameFile(opened, named)
}

func release(lock *os.File) {
	os.Remove(lock.Name())
	lock.Close()
}

// createFleeting returns a file that goes when it is closed.
func createFleeting(folder string) (*os.File, error) {
	if file := Unnamed(folder, 0o600); file != nil {
		return file, nil
	}
	Sweep(folder)
	file, err := os.OpenFile(stemOf(folder, rand.Uint64())+ownSuffix, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		os.Remove(file.Name())
	}
	return file, err
}
