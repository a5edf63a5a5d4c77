// Package paged has lists that grow a page at a time. A slice of millions would be copied, and its new memory faulted
// in, several times over.
package paged

const (
	pageBits = 12
	pageSize = 1 << pageBits
	// cached is how many items are read so often that they need no warming.
	cached = 256
)

// List holds items by number. The zero List is empty.
type List[T any] struct {
	pages [][]T
	count int
	// warmth keeps the reads of Warm from being left out.
	warmth T
}

// Len returns how many items there are.
func (l *List[T]) Len() int { return l.count }

// At returns an item, which may move when another is added.
func (l *List[T]) At(number int) *T { return &l.pages[number>>pageBits][number&(pageSize-1)] }

// Warm reads those of some items that exist, if there are many. No read waits for the one before.
func (l *List[T]) Warm(numbers []int32) {
	if l.count <= cached {
		return
	}
	for _, number := range numbers {
		if uint(number) < uint(l.count) {
			l.warmth = *l.At(int(number))
		}
	}
}

// Add gives an item the next number.
func (l *List[T]) Add(item T) {
	page := l.count >> pageBits
	if page == len(l.pages) {
		// The first grows as it is filled, since most lists are short.
		l.pages = append(l.pages, make([]T, 0, min(l.count, pageSize)))
	}
	l.pages[page] = append(l.pages[page], item)
	l.count++
}
