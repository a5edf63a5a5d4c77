package js

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestCopiesOfAnObjectKeepTheirOwnPropertiesInOrder(t *testing.T) {
	e := rt.NewEnv(t.Context(), sandbox.New(), nil, nil)
	e.Borrow(new(value.Arena))
	rapid.Check(t, func(t *rapid.T) {
		var first []value.Member
		for i := range rapid.IntRange(0, 3*fewMembers).Draw(t, "size") {
			first = append(first, value.Member{Name: strconv.Itoa(i), Value: Undefined})
		}
		template := Template(slices.Clone(first))
		for range 3 {
			e.StartRow()
			o, want := template.Copy(e, nil, nil), slices.Clone(first)
			for step, n := range rapid.SliceOfN(rapid.IntRange(-100, 100), 50, 300).Draw(t, "keys, negative to delete") {
				key, v := strconv.Itoa(max(n, -n)), value.OfDouble(float64(step))
				i := slices.IndexFunc(want, func(m value.Member) bool { return m.Name == key })
				if got, ok := o.Own(key); ok != (i >= 0) || ok && got != want[i].Value {
					t.Fatalf("%s is %v, %v", key, got, ok)
				}
				switch {
				case n < 0:
					o.Delete(key)
					want = slices.DeleteFunc(want, func(m value.Member) bool { return m.Name == key })
				case i < 0:
					o.Set(e, key, v)
					want = append(want, value.Member{Name: key, Value: v})
				default:
					o.Set(e, key, v)
					want[i].Value = v
				}
			}
			if !slices.Equal(o.Members(), want) {
				t.Fatalf("got %v, want %v", o.Members(), want)
			}
		}
	})
}
