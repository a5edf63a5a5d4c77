//go:build !linux

package output

import "os"

// startWriteBack does nothing, as only Linux can start it without waiting for it.
func startWriteBack(*os.File, int64, int64) {}
