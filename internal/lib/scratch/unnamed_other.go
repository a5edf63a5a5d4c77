//go:build !linux

package scratch

import (
	"errors"
	"io/fs"
	"os"
)

// Unnamed returns nil, as only Linux has files that get their name later.
func Unnamed(string, fs.FileMode) *os.File { return nil }

// Link is never called where [Unnamed] gives no file.
func Link(*os.File, string) error { return errors.ErrUnsupported }
