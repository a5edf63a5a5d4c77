package paged

import "testing"

func TestItemsKeepTheirNumbersAcrossPages(t *testing.T) {
	var l List[int]
	for i := range 2*pageSize + 1 {
		l.Add(-i)
	}
	for i := range 2*pageSize + 1 {
		if *l.At(i) != -i || l.Len() != 2*pageSize+1 {
			t.Fatalf("item %d of %d is %d", i, l.Len(), *l.At(i))
		}
	}
}
