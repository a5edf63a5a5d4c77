package output

import (
	"io/fs"
	"os"
)

// Identity is what a path led to when it was looked at, for comparing many paths with each other.
type Identity struct {
	canonical string
	// info is nil if there was no file.
	info fs.FileInfo
}

// Identify looks at a path.
func Identify(path string) Identity {
	id := Identity{canonical: canonical(path)}
	id.info, _ = os.Stat(id.canonical)
	return id
}

// Is reports whether two paths are the same output.
func (id Identity) Is(other Identity) bool {
	return id.canonical == other.canonical || id.info != nil && other.info != nil && os.SameFile(id.info, other.info)
}
