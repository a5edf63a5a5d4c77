//go:build !amd64 || purego

package csv

func classify(data []byte, delimiter byte, m *marks) bool {
	return classifyPortable(data, delimiter, m)
}

func positions(dst []uint32, m bitmap, count int) []uint32 { return positionsPortable(dst, m, count) }

func squeeze(dst []byte, data string, drop bitmap, from, to int) []byte {
	return squeezePortable(dst, data, drop, from, to)
}
