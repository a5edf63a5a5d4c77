package pattern

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

func pick(r *rand.Rand, words string) string {
	all := strings.Fields(words)
	return all[r.IntN(len(all))]
}

func randomPattern(r *rand.Rand, depth int) (source string) {
	for range 1 + r.IntN(3) {
		switch n := r.IntN(10); {
		case n == 0:
			source += pick(r, `^ $ \b \B |`)
			continue
		case n < 3 && depth > 0:
			source += pick(r, "( ( (?: (?= (?! ( (?<=") + randomPattern(r, depth-1) + ")"
		default:
			source += pick(r, `\1 \1 \2 😀 a a b É . \d \w \W \s \S \n \. \x61 [ab] [^a] [^\s,] [\d-x] [à-ï] [^\x00-\x7f] [\u0080-\uffff] ] }`)
		}
		if r.IntN(3) == 0 {
			source += pick(r, "* + ? {2} {0,2} {1,} *? +? ??")
		}
	}
	return source
}

// matches lists where each match is, with its groups, in the form that the test asks goja for.
func matches(p *Pattern, in string) (list []string) {
	var s Search
	var cursor text.Cursor
	for s.Reset(p, in); s.Find(); {
		for group := range 1 + p.Groups() {
			if start, end := s.Bounds(group); start < 0 {
				list = append(list, "none")
			} else if group == 0 {
				list = append(list, fmt.Sprint(s.Units(&cursor, start), "+", s.Units(&cursor, end)-s.Units(&cursor, start)))
			} else {
				list = append(list, fmt.Sprint(s.Units(&cursor, end)-s.Units(&cursor, start)))
			}
		}
	}
	return list
}

func TestPatternsMatchWhatGojasDo(t *testing.T) {
	vm := goja.New()
	oracle, err := vm.RunString(`(source, flags, text) => [...text.matchAll(new RegExp(source, flags))].
		flatMap(m => [m.index + '+' + m[0].length, ...m.slice(1).map(g => g?.length ?? 'none')]).join(' ')`)
	if err != nil {
		t.Fatal(err)
	}
	ask, _ := goja.AssertFunction(oracle)
	r, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 900 {
		source, flags := randomPattern(r, 2), pick(r, "g gi gm gs")
		if flags == "gi" && strings.ContainsAny(source, "WSf") {
			flags = "g" // goja takes long to fold the case of a large set
		}
		parsed, _ := ParseFlags(flags)
		p, err := Compile(source, parsed)
		if err != nil {
			continue
		} else if p.general != nil {
			compared++
		}
		for _, in := range []string{"", "aab ab.A1", "a\nb-x]\n", "b😀a, 22"} {
			want, err := ask(nil, vm.ToValue(p.Source), vm.ToValue(flags), vm.ToValue(in))
			if got := strings.Join(matches(p, in), " "); err != nil || got != want.String() {
				t.Errorf("/%s/%s in %q finds %s, and goja %v %v", p.Source, flags, in, got, want, err)
			}
		}
	}
	if compared < 250 {
		t.Errorf("only %d patterns were translated", compared)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{`^(\w+)@[^\s.]+$`, `a{2,`, `[\`, `(?=a)*`, `\u12`, `[z-a]`} {
		f.Add(seed, "a1@b")
	}
	f.Fuzz(func(t *testing.T, source, in string) {
		p, err := Compile(strings.ToValidUTF8(source, ""), IgnoreCase)
		if in = strings.ToValidUTF8(in[:min(len(in), 12)], ""); err != nil {
			return
		}
		var s Search
		if s.Reset(p, in); s.Find() {
			if start, end := s.Bounds(0); start < 0 || end < start || end > len(in) {
				t.Errorf("/%s/ in %q matches from %d to %d", source, in, start, end)
			}
		}
	})
}
