package csv

import (
	"bytes"
	"context"
	stdcsv "encoding/csv"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/output"
	_ "github.com/rowsmith/rowsmith/internal/seeded"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// seeded checks a property on the same examples every time.
func seeded[T any](t *testing.T, examples int, generator *rapid.Generator[T], check func(*testing.T, T)) {
	for seed := 0; seed < examples && !t.Failed(); seed++ {
		check(t, generator.Example(seed))
	}
}

// table is well-formed text and the cells that it stands for, the header first.
type table struct {
	text      string
	delimiter byte
	cells     [][]string
}

var tables = rapid.Custom(func(t *rapid.T) table {
	parts := []string{"a", "12", " ", "é", "힣", "some longer text", ",", "\t", `"`, "\n"}
	parts = parts[:rapid.IntRange(5, len(parts)).Draw(t, "variety")]
	cell := rapid.SliceOfN(rapid.SampledFrom(parts), 0, 4)
	width := rapid.IntRange(1, 6).Draw(t, "width")
	lineBreak := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "break")
	quoting := rapid.IntRange(0, 2).Draw(t, "quoting")
	tb := table{delimiter: rapid.SampledFrom([]byte(",\t")).Draw(t, "delimiter")}
	if width == 1 {
		tb.delimiter = ',' // as the header names no other
	}
	for row := range rapid.IntRange(1, 12).Draw(t, "rows") {
		var cells, spelled []string
		for column := range width {
			cells = append(cells, strings.Join(cell.Draw(t, "cell"), ""))
			if row == 0 {
				cells[column] = fmt.Sprint("c", column)
			}
		}
		for column, s := range cells {
			needed := strings.ContainsAny(s, "\"\n"+string(tb.delimiter)) || column == 0 && isBlank([]byte(strings.Join(cells, "")), ' ')
			if needed || quoting == 2 || quoting == 1 && rapid.Bool().Draw(t, "quote") {
				s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
			}
			spelled = append(spelled, s)
		}
		tb.text += strings.Join(spelled, string(tb.delimiter)) + lineBreak
		tb.cells = append(tb.cells, cells)
	}
	if rapid.Bool().Draw(t, "unfinished") {
		tb.text = strings.TrimSuffix(tb.text, lineBreak)
	}
	return tb
})

func readStandard(t *testing.T, text string, delimiter byte) (want reading) {
	r := stdcsv.NewReader(strings.NewReader(text))
	r.Comma = rune(delimiter)
	want.Names, _ = r.Read()
	for r.InputOffset() < int64(len(text)) {
		row, err := r.Read()
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		line, _ := r.FieldPos(0)
		want.Rows, want.Lines = append(want.Rows, row), append(want.Lines, int64(line))
	}
	return want
}

func TestReadsAsEncodingCSVDoesAtEveryChunkSize(t *testing.T) {
	seeded(t, 40, tables, func(t *testing.T, tb table) {
		want := readStandard(t, tb.text, tb.delimiter)
		for chunk := range len(tb.text) + 2 {
			if got := (setup{chunk: chunk}).read(tb.text); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q in chunks of %d:\n got %q\nwant %q", tb.text, chunk, show(got), show(want))
			}
		}
	})
}

// spell writes cells in the plainest way there is, to compare the encoder's short cuts with.
func spell(rows [][]string, delimiter byte) string {
	var out strings.Builder
	for _, row := range rows {
		for column, s := range row {
			if strings.ContainsAny(s, "\"\r\n"+string(delimiter)) || column == 0 && strings.Trim(strings.Join(row, ""), " \t") == "" &&
				!strings.Contains(strings.Join(row, ""), string(delimiter)) {
				s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
			}
			if column > 0 {
				out.WriteByte(delimiter)
			}
			out.WriteString(s)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func TestWritesEveryCellWithQuotesOnlyWhereNeeded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seeded(t, 1000, tables, func(t *testing.T, tb table) {
		p := pipeline{workers: 1 + random.IntN(8)}
		p.chunk, p.write.Delimiter = random.IntN(len(tb.text)+2), ",\t"[random.IntN(2)]
		replaced := random.IntN(len(tb.cells[0]) + 1)
		if replaced < len(tb.cells[0]) {
			p.step = &change{do: func(b *record.Batch) {
				values := b.NewValues(b.Len)
				for row := range values {
					values[row] = value.OfString(b.Value(row, replaced).Str())
				}
				b.Columns[replaced].Values = values
			}}
			for _, name := range tb.cells[0] {
				p.step.schema = append(p.step.schema, record.Field{Name: name})
			}
		}
		if got, _, err := p.run(tb.text); err != nil || got != spell(tb.cells, p.write.Delimiter) {
			t.Fatalf("%q:\n got %q, %v\nwant %q", tb.text, got, err, spell(tb.cells, p.write.Delimiter))
		}
	})
}

// readSlowly reads the rows below a header with judge alone.
func readSlowly(s syntax, body string) (want reading) {
	data, beyond := []byte(body), endOfInput
	if !strings.HasSuffix(body, "\n") && body != "" {
		if data = append(data, '\n'); !strings.HasSuffix(body, "\r") {
			beyond = endMidLine
		}
	}
	for line := int64(2); len(data) > 0; {
		var cells []string
		v := s.judge(data, beyond, func(raw []byte) {
			cell := string(raw)
			if strings.HasPrefix(cell, `"`) {
				cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
			}
			cells = append(cells, cell)
		})
		switch text := data[:v.size]; {
		case isBlank(text, s.delimiter):
			want.Skipped++
		case v.fault != nil || !utf8.Valid(text):
			bad := (&reader{source: &Source{cutter: cutter{stream: &stream{}}}}).reject(line, text, v.fault)
			want.Rejects = append(want.Rejects, fmt.Sprintf("%d %s: %v", line, bad.Verbatim, bad.Err))
		default:
			want.Rows, want.Lines = append(want.Rows, cells), append(want.Lines, line)
		}
		line, data = line+int64(s.countLines(data[:v.size])), data[v.size:]
	}
	return want
}

// checkAnyBytes checks that chunks change nothing, and that the rows that are read are written faithfully.
func checkAnyBytes(t *testing.T, body string, width, chunk uint8, loneCR bool) {
	s := syntax{delimiter: ',', width: int(width%4) + 1, loneCR: loneCR}
	names := []string{"a", "b", "c", "d"}[:s.width]
	header := strings.Join(names, ",") + "\n"
	if loneCR {
		header, body = strings.Join(names, ",")+"\r", "x"+body
	}
	options := ReadOptions{Skip: new(int64)}
	if source, err := with(options).open(header + body); err == nil && source.cutter.width != s.width {
		return // every row ends with empty cells that the header lacks
	}
	want := readSlowly(s, strings.TrimSuffix(body, "\x1a"))
	want.Names = names
	for _, size := range []int{0, int(chunk) + 1} {
		p := pipeline{setup: setup{ReadOptions: options, chunk: size}, collect: true, workers: 2}
		if got := p.read(header + body); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q in chunks of %d:\n got %q\nwant %q", header+body, size, show(got), show(want))
		}
		out, _, err := p.run(header + body)
		if wanted := spell(append([][]string{names}, want.Rows...), ','); out != wanted || err != nil && !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%q in chunks of %d:\n got %q, %v\nwant %q", header+body, size, out, err, wanted)
		}
	}
}

func TestMalformedInputReadsTheSameAtAnyChunkSize(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := []string{"a", ",", "\n", `"b"`, ",", "text of some length", `,"`, `",`, "\r\n", `""`, `"`, " ", "\r", "é", "\xff"}
	for range 1500 {
		var body strings.Builder
		variety := 4 + random.IntN(len(parts)-3)
		for range random.IntN(200) {
			body.WriteString(parts[random.IntN(variety)])
		}
		checkAnyBytes(t, body.String(), uint8(random.Uint32()), uint8(random.Uint32()), random.IntN(5) == 0)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("1,\"2\n3,\"4\"\r\n12\",\"\"\"\"\n", uint8(1), uint8(7), false)
	f.Add(strings.Repeat("\"a\r,b\",é\r", 12), uint8(1), uint8(64), true)
	f.Fuzz(checkAnyBytes)
}

func FuzzHeader(f *testing.F) {
	f.Add([]byte("sep=;\n\"a\";b,c\n1;2\n"), false)
	f.Add([]byte("\xff\xfea\x00|\x00b\x00\r\x00"), true)
	f.Fuzz(func(t *testing.T, text []byte, noHeader bool) {
		s := with(ReadOptions{NoHeader: noHeader})
		want := s.read(string(text))
		s.chunk = 1 + bytes.Count(text, []byte("a"))
		if got := s.read(string(text)); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q\nwant %q", show(got), show(want))
		}
	})
}

func TestCellsComeBackFromAFrameAsTheyWent(t *testing.T) {
	cell := rapid.OneOf(rapid.StringMatching(`a[a,"\n]{0,3}`), rapid.StringMatching(`b{250,260}`))
	rapid.Check(t, func(t *rapid.T) {
		text := spell(append([][]string{{"a", "b"}}, rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 6).Draw(t, "rows")...), ',')
		text += rapid.SampledFrom([]string{"", "\"spare\",x\r\n", "12\" pipe,x\n"}).Draw(t, "last")
		var frame []byte
		framing := &change{record.Schema{{Name: "a"}, {Name: "b"}}, func(b *record.Batch) { frame, _ = engine.AppendFrame(frame, b) }}
		want, _, err := pipeline{step: framing, workers: 1}.run(text)
		var g engine.Graph
		var got strings.Builder
		target, _ := NewTarget(output.ToWriter("out.csv", &got), WriteOptions{})
		g.AddTarget("write", target, g.AddSource("read", engine.NewFrames(framing.schema, bytes.NewReader(frame))))
		if _, failure := g.Run(context.Background(), engine.Options{}); got.String() != want || err != nil || failure != nil {
			t.Fatalf("got %q, %v; want %q, %v", &got, failure, want, err)
		}
	})
}
