//go:build unix

package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// isClosedPipe counts a socket too, which is what some shells and programs give a child for a pipe.
func isClosedPipe(err error) bool {
	return errors.Is(err, unix.EPIPE) || errors.Is(err, unix.ECONNRESET)
}

func isDiskFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// isDescriptor reports whether a resolved path, such as that of /dev/stdout, stands for one of the
// process's open files. Whatever that is, it must be written and not replaced.
func isDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || folder == "/proc/"+strconv.Itoa(os.Getpid())+"/fd"
}

// openDirect opens a device or a pipe. A descriptor is shared and not reopened, so that it keeps its position.
func openDirect(path string) (*os.File, error) {
	fd, err := strconv.Atoi(filepath.Base(path))
	if err != nil || !isDescriptor(path) {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	if fd, err = unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 3); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}

func checkWritable(path string, _ fs.FileInfo) error { return unix.Access(path, unix.W_OK) }

// keepOwner gives a file the old one's group and owner, as far as the user may.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
