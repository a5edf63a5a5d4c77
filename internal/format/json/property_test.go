package json

import (
	"bytes"
	standardcsv "encoding/csv"
	standard "encoding/json"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

// exact is a number by its value, however it was spelled.
type exact string

// decoded returns the values in a text as encoding/json reads them.
func decoded(t rapid.TB, text string) []any {
	d, values := standard.NewDecoder(strings.NewReader(text)), []any{}
	for d.UseNumber(); d.More(); {
		var v any
		if err := d.Decode(&v); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		values = append(values, withExactNumbers(v))
	}
	return values
}

func withExactNumbers(v any) any {
	switch v := v.(type) {
	case standard.Number:
		n, _ := new(big.Rat).SetString(string(v))
		return exact(n.String())
	case []any:
		for i := range v {
			v[i] = withExactNumbers(v[i])
		}
	case map[string]any:
		for name := range v {
			v[name] = withExactNumbers(v[name])
		}
	}
	return v
}

var (
	numbers = rapid.StringMatching(`-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,20})?([eE][-+]?[0-9]{1,2})?`)
	names   = rapid.OneOf(rapid.SampledFrom([]string{"a", "A", "ab", "", `"`, "é", "a,]"}), rapid.StringN(0, 3, -1))
)

func values(depth int) *rapid.Generator[any] {
	choices := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.String().AsAny(), rapid.StringMatching(`[a\\"{}\[\], ]{0,20}`).AsAny(),
		rapid.Map(numbers, func(s string) any { return standard.Number(s) }),
	}
	if depth > 0 {
		inner := values(depth - 1)
		choices = append(choices, rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(names, inner, 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestRowsComeOutAsEncodingJSONReadsThem(t *testing.T) {
	tables, layouts := rapid.SliceOfN(rapid.MapOfN(names, values(2), 0, 5), 0, 12), rapid.SampledFrom([]Layout{Lines, Array})
	rapid.Check(t, func(t *rapid.T) {
		c := copying{layouts.Draw(t, "from"), layouts.Draw(t, "to"), rapid.IntRange(1, 300).Draw(t, "size"), rapid.Bool().Draw(t, "respell")}
		var records []string
		for _, row := range tables.Draw(t, "rows") {
			spelled, err := standard.Marshal(row)
			if c.from == Array && rapid.Bool().Draw(t, "indented") {
				spelled, err = standard.MarshalIndent(row, " ", "\t")
			}
			if err != nil {
				t.Fatal(err)
			}
			records = append(records, string(spelled))
		}
		in := strings.Join(records, rapid.SampledFrom([]string{"\n", "\r\n", " \n\n"}).Draw(t, "break"))
		want := decoded(t, in)
		if c.from == Array {
			in = "[" + strings.Join(records, ",\n") + " ]"
		}
		out, err := c.run(rapid.SampledFrom([]string{"", "\uFEFF", "\n"}).Draw(t, "start") + in)
		if err != nil {
			t.Fatal(err)
		}
		got := decoded(t, out)
		if c.to == Array {
			got = got[0].([]any)
		} else if strings.Count(out, "\n") != len(want) {
			t.Errorf("%q doesn't have a line for each row", out)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q came out as %q", in, out)
		}
	})
}

func TestCellsComeOutAsEncodingJSONReadsThem(t *testing.T) {
	texts := rapid.OneOf(rapid.StringMatching(`[a-z ]{0,70}`), rapid.StringMatching(`[a-z]{0,40}[\\",\t\n\x01\x7fé한😀][a-z]{0,3}`))
	rapid.Check(t, func(t *rapid.T) {
		names := []string{"text", "n", "a key that only just fills it", "a key that is longer than a vector", "b", "c"}
		table, want := [][]string{names}, []any{}
		for range rapid.IntRange(1, 20).Draw(t, "rows") {
			cells, row := make([]string, len(names)), map[string]any{}
			for i, name := range names {
				if row[name] = nil; i == 1 {
					cells[i] = strconv.Itoa(rapid.IntRange(-99, 1e12).Draw(t, "n"))
					row[name] = withExactNumbers(standard.Number(cells[i]))
				} else if cells[i] = texts.Draw(t, "text"); cells[i] != "" {
					cells[i] = "_" + cells[i]
					row[name] = cells[i]
				}
			}
			table, want = append(table, cells), append(want, row)
		}
		var in, out bytes.Buffer
		if err := standardcsv.NewWriter(&in).WriteAll(table); err != nil {
			t.Fatal(err)
		}
		source, err := csv.NewSource(t.Context(), input.FromReader("in", &in), csv.ReadOptions{Delimiter: ',', Skip: new(int64)})
		if err != nil {
			t.Fatal(err)
		}
		g := engine.Graph{Tentative: rapid.Bool().Draw(t, "tentative")}
		g.AddTarget("write", NewTarget(output.ToWriter("out", &out), Lines), g.AddSource("read", source))
		if _, err := g.Run(t.Context(), engine.Options{}); err != nil || !reflect.DeepEqual(decoded(t, out.String()), want) {
			t.Errorf("%q came out as %q, %v", table, out.String(), err)
		}
	})
}

// ownRules matches the refusals of what encoding/json lets through.
var ownRules = regexp.MustCompile(`twice|surrogate|at most|must be an object|not with an array|not a JSON array`)

func FuzzAnArrayIsReadAsEncodingJSONReadsIt(f *testing.F) {
	for _, seed := range []string{
		`[]`, `[{}]`, `[{},]`, `[,]`, `[{"a":1},{"a":1,}]`, `[{"a":-0.5e+3,"b":[1,{"c":null}]}, {"b":"\ud83d\ude00\/é"}]`,
		`[{"a":01}]`, `[{"a":tru}]`, `[{"a":[1,]}]`, `[{"a":{,}}]`, `[{"a":"\u+123"}]`, `[{"a":1}]]`, `[{"a":1} {"a":2}]`,
	} {
		f.Add(seed, uint8(3))
	}
	f.Fuzz(func(t *testing.T, in string, size uint8) {
		if strings.TrimLeft(in, " \t\r\n") == "" || strings.HasPrefix(in, "\uFEFF") {
			return
		}
		out, err := copying{Array, Array, 1 + int(size), size%2 == 0}.run(in)
		switch valid := standard.Valid([]byte(in)) && utf8.ValidString(in); {
		case err != nil && (valid && !ownRules.MatchString(err.Error()) || strings.Contains(err.Error(), "runtime error")):
			t.Errorf("%q: %v", in, err)
		case err == nil && (!valid || !reflect.DeepEqual(decoded(t, in), decoded(t, out))):
			t.Errorf("%q came out as %q", in, out)
		}
	})
}

// Rows of one shape are read by a quicker way than the first, which must take and refuse just the same values.
func TestAValueIsReadTheSameAmongRowsOfOneShape(t *testing.T) {
	spellings := rapid.OneOf(
		numbers, rapid.StringMatching(`[-0-9.]{0,19}[e }]?`), rapid.StringMatching(`[0-9]{1,20}(\.[0-9]{0,34})?`), rapid.SampledFrom([]string{"true", "false", "fals", "falsy", "truee", "tru", "nul", `[1, 2]`, `{"a" :1}`, `{"a":1,"a":2}`, "\"\xE9\"", "null", "[1]", `{"a":1}`, `1,"a":2`}),
		rapid.StringMatching(`"([a-z]{28}){0,3}[a-z]{0,8}(\\"|\\|é|\t|")?[a-z]{0,3}"`),
	)
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.SampledFrom([]string{"b", "a key that fills a vector..", "a key that is longer than a vector"}).Draw(t, "key")
		row := func(a, b string) string { return `{"a":` + a + `,"` + key + `": ` + b + "}\n" }
		usual, odd := strings.Repeat(row("1", `"x"`), 2*groupRows), row(spellings.Draw(t, "a"), spellings.Draw(t, "b"))
		c := copying{Lines, Lines, chunkBytes, rapid.Bool().Draw(t, "respell")}
		want, wantErr := c.run(odd)
		got, err := c.run(usual + odd + usual)
		if (err == nil) != (wantErr == nil) || err == nil && strings.SplitAfter(got, "\n")[2*groupRows] != want {
			t.Fatalf("%q gives %q, %v alone, but among others %v", odd, want, wantErr, err)
		}
	})
}
