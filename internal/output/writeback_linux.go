package output

import (
	"os"

	"golang.org/x/sys/unix"
)

// startWriteBack has the disk work while rows are still being made. Any error comes again from the last sync.
func startWriteBack(file *os.File, from, size int64) {
	_ = unix.SyncFileRange(int(file.Fd()), from, size, unix.SYNC_FILE_RANGE_WRITE)
}
