//go:build !amd64 || purego

package utf8check

const hasVectors = false

func validVectors([]byte) bool { return false }
