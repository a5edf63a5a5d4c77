package gcollect

// Most lists that a script sorts or makes unique are a few words of a cell.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

const fewStrings = 16

func areStrings(items []value.Value, most int) bool {
	return len(items) <= most && !slices.ContainsFunc(items, func(v value.Value) bool { return v.Kind() != value.String })
}

// distinctStrings returns a few Strings without their repeats.
func distinctStrings(e *rt.Env, items []value.Value) *jcollect.List {
	kept, marks := jcollect.ListWithRoom(e, len(items)), uint64(0)
	jcollect.Reserve(e, 0, len(items))
	e.Work(len(items))
	var latest [rt.TextMarks]uint8 // where the last word of each mark was kept
	for _, v := range items {
		mark := rt.TextMark(v.Str())
		if marks>>mark&1 == 0 || kept.Items[latest[mark]].Str() != v.Str() && jcollect.IndexOf(e, kept.Items, v) < 0 {
			latest[mark] = uint8(len(kept.Items))
			kept.Items, marks = append(kept.Items, v), marks|1<<mark
		}
	}
	return kept
}

// sortWords sorts a few Strings that start in ASCII, and reports whether items are such. It counts the words that
// start lower than each, as numbers, since the processor can't guess how two words compare.
func sortWords(e *rt.Env, items []value.Value) bool {
	const startBytes, highBits = 14, 0x8080808080808080
	if !areStrings(items, fewStrings) {
		return false
	}
	// A key is a word's start, its length as far as that goes, and its place.
	var room [fewStrings][2]uint64
	keys, anyLonger := room[:len(items)], false
	for i, v := range items {
		word := value.View(v.Str())
		n := min(len(word), startBytes)
		keys[i] = [2]uint64{startOf(word), startOf(word[min(n, 8):n]) | uint64(n)<<8 | uint64(i)}
		if anyLonger = anyLonger || len(word) > n; (keys[i][0]|keys[i][1])&highBits != 0 {
			return false
		}
	}
	e.Work(len(items))
	base := e.Push(items...)
	for i, v := range e.Pushed(base) {
		var place uint64
		for _, other := range keys {
			_, lower := bits.Sub64(other[1], keys[i][1], 0)
			_, lower = bits.Sub64(other[0], keys[i][0], lower)
			place += lower
		}
		items[place] = v
	}
	e.Pop(base)
	for i := 1; anyLonger && i < len(items); i++ {
		for at := i; at > 0 && len(items[at-1].Str()) > startBytes && text.Compare(items[at].Str(), items[at-1].Str()) < 0; at-- {
			items[at], items[at-1] = items[at-1], items[at]
		}
	}
	return true
}

// startOf returns the first eight bytes of a word, padded with zeros.
func startOf(word []byte) (start uint64) {
	if n := min(len(word), 8); n >= 4 {
		return uint64(binary.BigEndian.Uint32(word))<<32 | uint64(binary.BigEndian.Uint32(word[n-4:]))<<(64-8*n)
	}
	for i, b := range word {
		start |= uint64(b) << (56 - 8*i)
	}
	return start
}
