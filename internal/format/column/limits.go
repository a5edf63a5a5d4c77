// Package column is what Parquet and Arrow have in common: how a value of each shape lies in bytes, which shape a
// column is written in, rows that a file can't hold, declared types, and files that are read at any offset.
package column

import "errors"

// Stated limits.
const (
	// MostDepth is how deep lists, records and maps may nest.
	MostDepth = 100
	// MostColumns counts the parts of nested columns too.
	MostColumns = 100_000
	// MostMetadata is the most bytes of a footer or a message.
	MostMetadata = 256 << 20
	// MostBlock is the most bytes of a page or a buffer, once it is decompressed.
	MostBlock = 1 << 30
	// MostItems is the most values that one column has in a batch.
	MostItems = 1 << 25
	// MostDigits is what a decimal of 256 bits holds.
	MostDigits = 76
)

// BatchRows returns how many rows make a batch, among so many that have those bytes and values in all.
func BatchRows(rows, bytes, values int64) int {
	const mostRows, batchBytes, batchValues = 4096, 1 << 20, 128 << 10
	rows = max(rows, 1)
	return int(max(1, min(mostRows, batchBytes/(max(bytes, 0)/rows+1), batchValues/(max(values, 0)/rows+1))))
}

// Share returns how many bytes some rows stand for, among all that have those bytes.
func Share(bytes int64, some int, all int64) int {
	return int(float64(bytes) * float64(some) / float64(all))
}

// ErrSize is the error for a block that doesn't decompress to the size it states.
var ErrSize = errors.New("it doesn't decompress to the size that it states")

// CheckBlock refuses the stated size of a page or a buffer.
func CheckBlock(size int64) error {
	if size < 0 || size > MostBlock {
		return Excessf("it states a size of %d bytes, and the limit is 1 GB", size)
	}
	return nil
}
