package jcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// shortRun is the length below which Java sorts by insertion.
const shortRun = 32

// Sort is a stable sort. Below shortRun items it asks what Java's asks, so that a comparator that isn't a true
// order, such as one that never gives 0, has the same result.
func Sort[T any](e *rt.Env, items []T, compare func(e *rt.Env, a, b T) int) {
	if len(items) < shortRun {
		insertionSort(e, items, compare)
		return
	}
	mergeSort(e, items, make([]T, len(items)/2), compare)
}

func mergeSort[T any](e *rt.Env, items, scratch []T, compare func(e *rt.Env, a, b T) int) {
	if len(items) < shortRun {
		insertionSort(e, items, compare)
		return
	}
	half := len(items) / 2
	mergeSort(e, items[:half], scratch, compare)
	mergeSort(e, items[half:], scratch, compare)
	if compare(e, items[half], items[half-1]) >= 0 {
		return
	}
	e.Work(len(items) / 4)
	left, right, out := scratch[:copy(scratch, items[:half])], items[half:], items
	for ; len(left) > 0 && len(right) > 0; out = out[1:] {
		if compare(e, right[0], left[0]) < 0 {
			out[0], right = right[0], right[1:]
		} else {
			out[0], left = left[0], left[1:]
		}
	}
	copy(out, left)
}

func insertionSort[T any](e *rt.Env, items []T, compare func(e *rt.Env, a, b T) int) {
	if len(items) < 2 {
		return
	}
	e.Work(len(items))
	sorted, falling := 2, compare(e, items[1], items[0]) < 0
	for sorted < len(items) && compare(e, items[sorted], items[sorted-1]) < 0 == falling {
		sorted++
	}
	if falling {
		slices.Reverse(items[:sorted])
	}
	for ; sorted < len(items); sorted++ {
		item, low := items[sorted], 0
		for high := sorted; low < high; {
			if middle := (low + high) / 2; compare(e, item, items[middle]) < 0 {
				high = middle
			} else {
				low = middle + 1
			}
		}
		for i := sorted; i > low; i-- {
			items[i] = items[i-1]
		}
		items[low] = item
	}
}
