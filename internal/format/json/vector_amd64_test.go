//go:build !purego

package json

import "testing"

func TestRowsOfOneShapeAreReadTheSameWithoutVectors(t *testing.T) {
	defer func(had bool) { hasAVX2 = had }(hasAVX2)
	hasAVX2 = false
	TestAValueIsReadTheSameAmongRowsOfOneShape(t)
}
