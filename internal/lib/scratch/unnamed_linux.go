package scratch

import (
	"io/fs"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// Unnamed returns a file in a folder that vanishes with the process unless it is given to [Link], or nil if it can't.
func Unnamed(folder string, mode fs.FileMode) *os.File {
	fd, err := unix.Open(folder, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, uint32(mode))
	if err != nil {
		return nil
	}
	file := os.NewFile(uintptr(fd), folder)
	if _, err := os.Stat(procPath(file)); err != nil {
		file.Close()
		return nil
	}
	return file
}

func procPath(file *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(file.Fd())) }

// Link gives a path to a file from [Unnamed].
func Link(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
