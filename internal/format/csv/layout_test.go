package csv

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func laidOut(l Layout) setup { return with(ReadOptions{Layout: l}) }

var nameAndQuantity = Layout{Widths: []Width{{"Name", 4}, {"Qty", 3}}}

func TestOtherLayoutsAreRead(t *testing.T) {
	one := int64(1)
	single, slash := laidOut(Layout{Quoting: Quoting{Quote: '\''}}), laidOut(Layout{Quoting: Quoting{Escape: '\\'}})
	checkReads(t, []readCase{
		{name: "single quotes", text: "a,b\r\n'x,''y',\"z\r\n \r\n it's,", want: "a|b / 2:x,'y|\"z / 4: it's| / skipped 1", setup: single},
		{name: "text after a single quote", text: "a,b\n1,'x\n2,'y'\n", want: "in.csv line 3: there is text after the close of the quote that opens on line 2", setup: single},
		{name: "no quotes", text: "a,b\n\"x,y\"\n", want: "a|b / 2:\"x|y\"", setup: laidOut(Layout{Quoting: Quoting{NoQuote: true}})},
		{name: "an escape", text: "a,b\n\"x\\\"\\\\\",y\\,\\z\n", want: "a|b / 2:x\"\\|y,\\z", setup: slash},
		{name: "null text", text: "a,b\nNA,NAN\n1,\"NA\"\n", want: "a|b / 2:|NAN / 3:1|", setup: laidOut(Layout{Null: "NA"})},
		{name: "lines", text: "a,\"b\r\n\n c\rd", want: "line / 1:a,\"b / 2: / 3: c\rd", setup: laidOut(Layout{Lines: true})},
		{name: "no lines", text: "", want: "line", setup: laidOut(Layout{Lines: true})},
		{name: "fixed width", text: "Zoë   2  \r\n\na,\"b100\nCy", want: "Name|Qty / 1:Zoë|2 / 3:a,\"b|100 / 4:Cy| / skipped 1", setup: laidOut(nameAndQuantity)},
		{name: "fixed width below a line", text: "Orders of today\nBo  3\n", want: "Name|Qty / 2:Bo|3", setup: with(ReadOptions{Layout: nameAndQuantity, Skip: &one})},
		{name: "past the widths", text: "Bo  1234\nCy  1\n", want: "Name|Qty / 2:Cy|1 / !1 Bo,123,\"4\": the line has text past its last column", setup: laidOut(nameAndQuantity)},
	})
}

func TestOtherLayoutsAreWritten(t *testing.T) {
	for _, c := range []struct {
		options    WriteOptions
		text, want string
	}{
		{WriteOptions{Ending: "\r\n"}, "a,b\n\"x\ny\",\n\"\",\n", "a,b\r\n\"x\ny\",\r\n\"\",\r\n"},
		{WriteOptions{Layout: Layout{Null: `\N`}}, "a,b\n1,\n", "a,b\n1,\\N\n"},
		{WriteOptions{Layout: Layout{Lines: true}}, "a\n\"x,\"\"\"\n\"\"\n", "x,\"\n\n"},
		{WriteOptions{Layout: Layout{Lines: true}}, "a,b\n", "one column, but there are 2"},
		{WriteOptions{Layout: nameAndQuantity}, "Qty,Name\n2,Zoë\n", "Zoë 2  \n"},
		{WriteOptions{Layout: nameAndQuantity}, "Qty,Name\n2000,Bo\n", `"2000" is longer than its width, 3`},
		{WriteOptions{Layout: nameAndQuantity}, "Qty,Name,Day\n", `field "Day" has no width`},
		{WriteOptions{Layout: Layout{Quoting: Quoting{NoQuote: true}}}, "a\n\"x,y\"\n", "neither a quote nor an escape"},
	} {
		got, _, err := pipeline{write: c.options}.run(c.text)
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestAnyQuotingReadsBackWhatItWrote(t *testing.T) {
	quotings := []Quoting{{Quote: '\''}, {Escape: '\\'}, {Quote: '\'', Escape: '\\'}, {NoQuote: true, Escape: '\\'}}
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("a,'\"\\\n é")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		layout := Layout{Quoting: rapid.SampledFrom(quotings).Draw(t, "quoting")}
		layout.Separator = rapid.SampledFrom([]string{"", ",,", "é", ", ,", "é,é"}).Draw(t, "separator")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 5).Draw(t, "rows")
		for _, row := range rows {
			row[1] += "."
		}
		written, _, err := pipeline{write: WriteOptions{Layout: layout}}.run(spell(append([][]string{{"a", "b"}}, rows...), ','))
		if got := laidOut(layout).read(written); err != nil || !reflect.DeepEqual(got.Rows, rows) {
			t.Fatalf("%q, %v reads as %q", written, err, show(got))
		}
	})
}

func TestALongDelimiterAndAFooterAreFoundAcrossBlocks(t *testing.T) {
	const rows = 20_000
	text := "a<=>b\n" + strings.Repeat("x<=y<=>zz\n", rows) + "Total<=>1<=>2\n\n" + strings.Repeat("-", 3*smallestChunk) + "\n,\n"
	got := with(ReadOptions{Layout: Layout{Separator: "<=>"}, Footer: 2}).read(text)
	if want := slices.Repeat([][]string{{"x<=y", "zz"}}, rows); !reflect.DeepEqual(got.Rows, want) || got.Err != "" || got.Rejects != nil {
		t.Errorf("got %d rows, %q, %q", len(got.Rows), got.Err, got.Rejects)
	}
}

func TestRaggedRowsArePaddedAndCutOnRequest(t *testing.T) {
	cell := rapid.StringMatching(`[ab]([a "\n]{0,3}b)?`)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, 1, 5), 1, 12).Draw(t, "rows")
		options := ReadOptions{Delimiter: ',', NoHeader: true, Columns: []string{"x", "y", "z"}, PadShort: true, CutLong: true}
		var text string
		want := [][]string{options.Columns}
		for _, row := range rows {
			// A row that could be a stray quote with whole rows below it is refused, whatever is asked for.
			for i := range row {
				if i != 0 || len(row) < 3 {
					row[i] = strings.ReplaceAll(row[i], "\n", " ")
				}
			}
			text, want = text+spell([][]string{row}, ','), append(want, append(slices.Clone(row), "", "")[:3])
		}
		got, _, err := pipeline{setup: setup{ReadOptions: options, chunk: rapid.IntRange(1, 80).Draw(t, "chunk")}}.run(text)
		if err != nil || got != spell(want, ',') {
			t.Fatalf("%q gave %q, %v", text, got, err)
		}
	})
}

func TestOptionsGiveTheSameBytesByPiecesAsACellAtATime(t *testing.T) {
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("aa1,;\"\n\r é")), 0, 3, -1)
	rapid.Check(t, func(t *rapid.T) {
		options := WriteOptions{
			Delimiter: rapid.SampledFrom([]byte(",;")).Draw(t, "delimiter"), Ending: rapid.SampledFrom([]string{"\r\n", "\r"}).Draw(t, "ending"),
			Policy: rapid.SampledFrom([]Policy{QuoteNeeded, QuoteAlways, QuoteText, QuoteNever}).Draw(t, "policy"), BareNulls: rapid.Bool().Draw(t, "bare"),
			Quoted: rapid.SampledFrom([][]string{nil, {"b"}}).Draw(t, "quoted"), Layout: Layout{Null: rapid.SampledFrom([]string{"", "", "N,A"}).Draw(t, "null")},
		}
		text := spell(append([][]string{{"a", "b", "c"}}, rapid.SliceOfN(rapid.SliceOfN(cell, 3, 3), 1, 4).Draw(t, "rows")...), ',')
		got, _, err := pipeline{write: options}.run(text)
		options.Separator = string(rune(options.Delimiter))
		if want, _, wantErr := (pipeline{write: options}).run(text); got != want || err != nil || wantErr != nil {
			t.Fatalf("%q gave %q, %v; want %q, %v", text, got, err, want, wantErr)
		}
	})
}

func TestShortLinesOfAWideFileComeFewAtATime(t *testing.T) {
	const width, rows = 5000, 200
	text := strings.Repeat("c,", width-1) + "c\n" + strings.Repeat("1\n\"a\"b\n", rows)
	padded := with(ReadOptions{PadShort: true})
	source, err := padded.open(text)
	if err != nil {
		t.Fatal(err)
	}
	if records := source.sampled[0].records; records*width > mostPadded+width {
		t.Errorf("a chunk has %d records", records)
	}
	if got := padded.read(text); len(got.Rows) != rows || len(got.Rejects) != rows || got.Lines[rows-1] != 2*rows {
		t.Errorf("got %d rows and %d rejects, %s", len(got.Rows), len(got.Rejects), got.Err)
	}
}
