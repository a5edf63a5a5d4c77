//go:build !amd64 || purego

package json

func (*group) takeQuickly(string, *step, []member) uint32 { return allRows }
