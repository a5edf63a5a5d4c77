// Package paged is a list that grows a page at a time. A slice of millions would be copied, and its new memory faulted
// in, several times over.
package paged

const (
	pageBits = 12
	pageSize = 1 << pageBits
)

// List holds items by number. The zero List is empty.
type List[T any] struct {
	pages [][]T
	count int
}

// Len returns how many items there are.
func (l *List[T]) Len() int { return l.count }

// At returns an item, which may move when another is added.
func (l *List[T]) At(number int) *T { return &l.pages[number>>pageBits][number&(pageSize-1)] }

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
