//go:build unix

package column

import (
	"os"

	"golang.org/x/sys/unix"
)

// Map returns bytes that end with the n at an offset, or nil if the file can't be mapped.
func (f *File) Map(offset, n int64) Mapping {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.open == nil || !f.Holds(offset, n) {
		return nil
	}
	before := offset % int64(os.Getpagesize())
	data, _ := unix.Mmap(int(f.open.Fd()), offset-before, int(before+n), unix.PROT_READ, unix.MAP_SHARED)
	return data
}

// Forget gives back the memory of the bytes that have been looked at. They are read again if they are needed.
func (m Mapping) Forget() {
	if m != nil {
		_ = unix.Madvise(m, unix.MADV_DONTNEED) // it is only advice
	}
}

// Close ends the life of the bytes.
func (m Mapping) Close() { _ = unix.Munmap(m) }
