package xlsx

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/record"
)

func TestACellIsReadAsExcelShowsIt(t *testing.T) {
	const shared = `<si><t>one</t></si><si><r><rPr><b/></rPr><t xml:space="preserve">ri </t></r><r><t>ch</t></r><rPh><t>no</t></rPh></si><si><t/></si>`
	for _, c := range []struct{ attributes, content, want string }{
		{``, `<v>3</v>`, "integer 3"},
		{``, `<v>3.0</v>`, "integer 3"},
		{``, `<v>0.30000000000000004</v>`, "decimal 0.3"},
		{``, `<v>-1.1000000000000001</v>`, "decimal -1.1"},
		{``, `<v>2.9999999999999996</v>`, "integer 3"},
		{``, `<v>7.0000000000000007E-2</v>`, "decimal 0.07"},
		{``, `<v>1.5E+20</v>`, "decimal 150000000000000000000"},
		{``, `<v>9007199254740993</v>`, "integer 9007199254740993"},
		{``, `<v>1.0000000000000001E+300</v>`, "number 1e+300"},
		{` s="7"`, `<v>1.10</v>`, "decimal 1.10"},
		{` s="7"`, `<v>1.1</v>`, "decimal 1.1"},
		{` s="9"`, `<v>45351</v>`, "integer 45351"},
		{` s="11"`, `<v>45351</v>`, "integer 45351"},
		{` s="5"`, `<v>501</v>`, "undeclared 00501"},
		{` s="5"`, `<v>1234567</v>`, "undeclared 1234567"},
		{` s="5"`, `<v>1.5</v>`, "decimal 1.5"},
		{` s="6"`, `<v>21340001</v>`, "undeclared 02134-0001"},
		{` s="1"`, `<v>45351</v>`, "date 2024-02-29"},
		{` s="8"`, `<v>45351</v>`, "date 2024-02-29"},
		{` s="1"`, `<v>45351.5</v>`, "timestamp 2024-02-29T12:00:00"},
		{` s="2"`, `<v>45351.677083333336</v>`, "timestamp 2024-02-29T16:15:00"},
		{` s="2"`, `<v>45351.999999999</v>`, "timestamp 2024-03-01T00:00:00"},
		{` s="1"`, `<v>1</v>`, "date 1900-01-01"},
		{` s="1"`, `<v>59</v>`, "date 1900-02-28"},
		{` s="1"`, `<v>60</v>`, "integer 60"},
		{` s="1"`, `<v>61</v>`, "date 1900-03-01"},
		{` s="1"`, `<v>-1</v>`, "integer -1"},
		{` s="1"`, `<v>2958466</v>`, "integer 2958466"},
		{` s="3"`, `<v>0.67708333333333337</v>`, "time 16:15:00"},
		{` s="10"`, `<v>1.736111111111111E-5</v>`, "time 00:00:01.500"},
		{` s="4"`, `<v>1.5</v>`, "undeclared 36:00:00"},
		{` s="1" t="d"`, `<v>2024-02-29T00:00:00Z</v>`, "date 2024-02-29"},
		{` t="d"`, `<v>2024-02-29T16:15:00.250</v>`, "timestamp 2024-02-29T16:15:00.250"},
		{` t="b"`, `<v>1</v>`, "boolean true"},
		{` t="e"`, `<f>1/0</f><v>#DIV/0!</v>`, "undeclared #DIV/0!"},
		{` t="s"`, `<v>0</v>`, "string one"},
		{` t='s' cm="1"`, "\n <v>1</v>\n", "string ri ch"},
		{` t="str"`, `<f>A1&amp;"x"</f><v>ax</v>`, "string ax"},
		{``, `<f t="shared" si="0"/><v>0</v>`, "integer 0"},
		{` t="inlineStr"`, "<is><t>a&lt;&#x1F600;&#13;b\r\nc</t></is>", "string a<😀\rb\nc"},
		{` t="inlineStr"`, `<is><t>_x000D__xD83D__xDE00__x005F_x000D__xD83D_</t></is>`, "string \r😀_x000D__xD83D_"},
		{` t="inlineStr"`, `<is><t>a<!-- > --><![CDATA[<&>]]>b</t></is>`, "string a<&>b"},
		{` t="inlineStr"`, `<is><t>007</t></is>`, "string 007"},
		{``, `<f>1+1</f><v></v>`, "undeclared cell A2: its formula has never been calculated"},
	} {
		rows := grid("x") + `<row><c r="A2"` + c.attributes + `>` + c.content + `</c></row>`
		got, err := readTable(zipped(sketch{rows: rows, strings: shared}.parts()), ReadOptions{})
		if err != nil {
			t.Errorf("%s: %v", c.content, err)
		} else if said := got.schema[0].Type.String() + " " + got.String()[len("x/"):]; said != c.want {
			t.Errorf("%s%s is %q, not %q", c.attributes, c.content, said, c.want)
		}
	}
}

func TestTheWorkbookSaysHowDatesCountAndWhetherFormulasHaveResults(t *testing.T) {
	const lazy = `<calcPr fullCalcOnLoad="1"/>`
	for _, c := range []struct{ book, cells, want string }{
		{`<workbookPr date1904="true"/>`, `<c s="1"><v>0</v></c><c s="3"><v>0.5</v></c>`, "a|b/1904-01-01|12:00:00"},
		{lazy, `<c><f>1+1</f><v>0</v></c>`, "a|b/cell A2: its formula has never been calculated"},
		{lazy, `<c><f>1-1</f><v>0</v></c><c><f>1+1</f><v>2</v></c>`, "a|b/0|2"},
	} {
		got, err := readTable(zipped(sketch{book: c.book, rows: grid("a|b") + "<row>" + c.cells + "</row>"}.parts()), ReadOptions{})
		if err != nil || got.String() != c.want {
			t.Errorf("%s gives %q, %v, not %q", c.cells, got, err, c.want)
		}
	}
}

func TestTheTableIsFoundAsPeopleLayItOut(t *testing.T) {
	cells := func(s string) Range {
		r, err := ParseRange(s)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	for _, c := range []struct {
		rows, want, notice string
		options            ReadOptions
	}{
		{rows: "", want: ""},
		{rows: "a|b", want: "a|b"},
		{rows: "//||a|b| /||1/ /|||2| ", want: "a|b/1|/|2"},
		{rows: "|a/0|x/1|y", want: "|a/0|x/1|y"},
		{rows: "a|b/1|2/3|4||late", want: "a|b|/1|2|/3|4|late"},
		{rows: "name/Al/Bo|a note/Cy/Di", want: "name|/Al|/Bo|a note/Cy|/Di|"},
		{rows: "a|b/1|2//c|d|e", want: "a|b|/1|2|/c|d|e"},
		{rows: "Orders/a|b/x|y", want: "a|b/x|y", notice: `above the header on row 2, starting "Orders"`},
		{rows: "|Orders/March//a|b/1|2", want: "a|b/1|2", notice: "on row 4"},
		{rows: "Sales/Region|2023|2024/North|1|2", want: "Region|2023|2024/North|1|2", notice: "on row 2"},
		{rows: "Report/By|Al/Year|2024//a|b|c/1|2|3", want: "a|b|c/1|2|3", notice: "on row 5"},
		{rows: "By|Al/Year|2024//a|b|c/1|2|3", want: "a|b|c/1|2|3", notice: "on row 4"},
		{rows: "Orders/a|b", want: "Orders|/a|b", options: ReadOptions{Skip: new(int64)}},
		{rows: "x|y//a|b/1|2", want: "a|b/1|2", options: ReadOptions{Skip: new(int64(2))}},
		{rows: "x|y|z/x|a|b|z/x|1|2|z/x|3|4", want: "a|b/1|2", options: ReadOptions{Range: cells("b2:$C$3")}},
		{rows: "|1/|2|x", want: "column1|column2|column3/|1|/|2|x", options: ReadOptions{NoHeader: true}},
		{rows: "a|b/1|2|3/4", want: "p|q/4|", options: ReadOptions{Columns: []string{"p", "q"}, Range: cells("A2"), CutLong: true}},
		{rows: "a|b/1|2|3", want: "p|q/cell C2: " + errPastColumns.Error(), options: ReadOptions{Columns: []string{"p", "q"}}},
		{rows: "a|b/1|2//Total|2/Signed", want: "a|b/1|2", options: ReadOptions{Footer: 2}},
		{rows: "a|b/1|2/3|4//x|y", want: "a|b/1|2", options: ReadOptions{StopAtBlank: true, Footer: 1}},
		{rows: "/a|b//1|2/", want: "a|b/|/1|2", options: ReadOptions{KeepBlank: true}},
		{rows: "a|b/NA|NA/1|x", want: "a|b/|/1|x", options: ReadOptions{Null: "NA"}},
		{
			rows: "a|b/1|31.12.2024/x|1.2.2024", want: `a|b/1|2024-12-31/cell A3: field "a" is "x", which is not a number`,
			options: ReadOptions{Types: map[string]record.Type{"A": record.Number, "b": record.Date}},
		},
	} {
		got, err := readTable(zipped(sketch{rows: grid(c.rows)}.parts()), c.options)
		if err != nil || got.String() != c.want || !strings.Contains(got.notice, c.notice) || c.notice == "" && got.notice != "" {
			t.Errorf("%q gives %q, %q, %v, not %q", c.rows, got, got.notice, err, c.want)
		}
	}
}

func TestBlankRowsAreCountedAndMergedCellsToldOf(t *testing.T) {
	for merged, told := range map[string]bool{"A1:B1": false, "A3:A6": true} {
		after := `<mergeCells><mergeCell ref="` + merged + `"/></mergeCells>`
		got, err := readTable(zipped(sketch{rows: grid("Title/a|b/x|1/ //|2"), after: after}.parts()), ReadOptions{})
		if err != nil || got.skipped != 2 || strings.Contains(got.notice, "merged cells such as "+merged) != told {
			t.Errorf("with %s merged: %d skipped, %q, %v", merged, got.skipped, got.notice, err)
		}
	}
}

func TestPrefixesAndStringsPastTheMemoryForThemAreRead(t *testing.T) {
	const count = 30_000
	textAt := func(i int) string { return fmt.Sprint(i, strings.Repeat("é", i%400)) }
	var texts, rows strings.Builder
	for i := range count {
		fmt.Fprintf(&texts, "<si><t>%s</t></si>", textAt(i))
		fmt.Fprintf(&rows, `<x:row><x:c t="s"><x:v>%d</x:v></x:c></x:row>`, i*7919%count)
	}
	got, err := readTable(zipped(sketch{rows: rows.String(), strings: texts.String()}.parts()), ReadOptions{NoHeader: true})
	if err != nil || len(got.rows) != count {
		t.Fatal(len(got.rows), err)
	}
	for i, row := range got.rows {
		if row[0].Str() != textAt(i*7919%count) {
			t.Fatalf("row %d is %q", i, row[0].Str())
		}
	}
}

func TestABadWorkbookIsRefusedWithThePlace(t *testing.T) {
	good := sketch{rows: grid("a|b/1|2")}
	with := func(name, content string) []byte {
		parts := good.parts()
		if parts[name] = content; content == "" {
			delete(parts, name)
		}
		return zipped(parts)
	}
	row := func(cells string) []byte { return zipped(sketch{rows: grid("a") + "<row>" + cells + "</row>"}.parts()) }
	whole := zipped(good.parts())
	flipped := bytes.Clone(whole)
	flipped[bytes.Index(whole, []byte(sheetPart))+len(sheetPart)+150] ^= 4
	for want, workbook := range map[string][]byte{
		"is empty":                                 nil,
		`it starts with "a,b`:                      []byte("a,b\n1,2\n"),
		"with a password":                          []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1 and more"),
		"cut short or damaged":                     whole[:len(whole)-30],
		`can't read in: sheet "S"`:                 flipped,
		"is a ZIP archive":                         zipped(map[string]string{"in.csv": "a"}),
		"is an OpenDocument":                       zipped(map[string]string{"content.xml": "<a/>"}),
		"binary workbook":                          with("_rels/.rels", strings.Replace(rootLinksXML, "workbook.xml", "workbook.bin", 1)),
		"not an Excel workbook":                    with("xl/workbook.xml", "<document/>"),
		"is missing":                               with(sheetPart, ""),
		"at B2: its XML is cut short":              with(sheetPart, sheetStart+"<sheetData>"+good.rows),
		"not XML":                                  with(sheetPart, "text"),
		"document type":                            with(sheetPart, `<!DOCTYPE a [<!ENTITY b "c">]><a/>`),
		"more than 4 MB":                           with(sheetPart, "<a>"+strings.Repeat("x", 3*mostTokenBytes)),
		"more than 200 times":                      with(sheetPart, strings.Repeat("<a/>", 2*freeBytes/4)),
		`at B2: "x" is not a number`:               row(`<c r="B2"><v>x</v></c>`),
		`the string "5", which the workbook lacks`: row(`<c t="s"><v>5</v></c>`),
		"the style 99":                             row(`<c s="99"><v>5</v></c>`),
		"at B2: the cell after it is out of order": row(`<c r="B2"/><c r="A2"><v>1</v></c>`),
		`the next row has the number "1"`:          row(`</row><row r="1">`),
		`unknown entity "&nbsp"`:                   row(`<c t="str"><v>&nbsp;</v></c>`),
		"at A2: it is not XML in UTF-8":            row("<c t=\"str\"><v>caf\xe9</v></c>"),
	} {
		if _, err := readTable(workbook, ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, but got %v", want, err)
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(grid("Title/a|b/1|x"), "")
	f.Add(`<row r="2"><c r="B2" s="2"><f>1</f><v>1.5e3</v></c><c t="s"><v>0</v></c><c t="d"><v>2024-01-01</v></c></row>`, "<si><r><t>_x0041_&amp;</t></r></si>")
	f.Fuzz(func(t *testing.T, rows, texts string) {
		got, err := readTable(zipped(sketch{rows: rows, strings: texts}.parts()), ReadOptions{})
		if err != nil && !strings.HasPrefix(err.Error(), "can't read in: ") {
			t.Errorf("the error doesn't name the file: %v", err)
		}
		if _, _, err := writeTable(got, WriteOptions{}); err != nil {
			t.Error(err)
		}
	})
}
