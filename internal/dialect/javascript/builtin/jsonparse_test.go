package builtin

import (
	"context"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func agreesWithGo(t interface{ Fatalf(string, ...any) }, s string) {
	var got value.Value
	thrown := func() (thrown any) {
		defer func() { thrown = recover() }()
		got = parseJSON(rt.NewEnv(context.Background(), sandbox.New(), nil, nil), s, value.Nil)
		return nil
	}()
	if _, isException := thrown.(*rt.Exception); isException == json.Valid([]byte(s)) {
		t.Fatalf("%q throws %v", s, thrown)
	}
	var want float64
	if got.Kind() == value.Double && json.Unmarshal([]byte(s), &want) == nil && math.Float64bits(want) != math.Float64bits(got.Double()) {
		t.Fatalf("%q gives %v", s, got.Double())
	}
}

func TestJSONIsValidExactlyWhenGoFindsItSo(t *testing.T) {
	tokens := []string{
		"[", "]", "{", "}", ",", ":", " ", "\n", "\x00", "\f", `"a"`, `"`, `"k":`, `\`, `\u00e9`, `\u12`, `\/`, `\x`, "é",
		"0", "1", "1234567890", "-", "+", ".", "e", "E", "true", "nul", "null",
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(tokens), 0, 4), 20, 20).Draw(t, "texts") {
			for _, around := range [][2]string{{}, {"[", "]"}, {`"`, `"`}, {`{"a":1`, "}"}, {"-1", "5"}} {
				agreesWithGo(t, around[0]+strings.Join(parts, "")+around[1])
			}
		}
	})
	for _, depth := range []int{10000, 10001} {
		agreesWithGo(t, strings.Repeat("[", depth)+strings.Repeat("]", depth))
	}
}

func FuzzJSONParse(f *testing.F) {
	f.Add(`{"a": [1, -2.5e3, "\u00e9\n"], "b": {}}`)
	f.Fuzz(func(t *testing.T, s string) { agreesWithGo(t, s) })
}
