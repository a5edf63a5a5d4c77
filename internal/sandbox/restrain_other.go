//go:build !linux

package sandbox

// CanRestrain reports whether the system can keep a process from writing.
func CanRestrain() bool { return false }

func (*Restraint) start(start func() error) error { return start() }
