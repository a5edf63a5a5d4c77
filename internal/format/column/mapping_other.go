//go:build !unix

package column

// Map returns nil: Windows won't replace a file that is mapped, and an input may be the output.
func (f *File) Map(_, _ int64) Mapping { return nil }

// Forget does nothing.
func (Mapping) Forget() {}

// Close does nothing.
func (Mapping) Close() {}
