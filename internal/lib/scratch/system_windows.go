package scratch

import (
	"errors"
	"math/rand/v2"
	"os"

	"golang.org/x/sys/windows"
)

// hold opens a file that goes when it is closed. Until then nobody else can open it, as Go doesn't share the right to delete.
func hold(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o666)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, errHeld
	}
	return file, err
}

func release(lock *os.File) { lock.Close() }

// createFleeting returns a file that goes when it is closed.
func createFleeting(folder string) (*os.File, error) {
	return hold(stemOf(folder, rand.Uint64()) + lockSuffix)
}
