//go:build linux && !race

package safety

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// The caps stand far above what any case needs. A run that passes one is killed, or crashes.
const (
	mostMemory  = 3 << 30
	mostSeconds = 30
)

// wantLimit runs rowsmith under the caps, and wants it to end by itself with an error that has some words.
func (s site) wantLimit(t *testing.T, words string, args ...string) {
	t.Helper()
	c := s.command(t, append(args, "--workers", "2")...).capped(syscall.RLIMIT_DATA, mostMemory, syscall.RLIMIT_CPU, mostSeconds)
	c.Env = append(c.Env, "GOMAXPROCS=2")
	status := c.status(t)
	if _, message, _ := strings.Cut(c.said.String(), "error: "); status != 1 && status != 2 || !strings.Contains(message, words) || len(message) > 2000 {
		t.Errorf("%v, and said %.600q; want %q", c.ProcessState, message, words)
	}
}

func TestAScriptThatPassesALimitEndsWithAClearError(t *testing.T) {
	t.Parallel()
	table, err := os.ReadFile("testdata/scripts.txt")
	must(t, err)
	var wanted string
	for number, line := range strings.Split(string(table), "\n") {
		language, code, _ := strings.Cut(line, " ")
		scripts := [][2]string{{language, code}}
		switch typed, goja := [2]string{"js", code}, [2]string{"js", "Object.prototype; " + code}; language {
		case "", "#":
			continue
		case "=":
			wanted = code
			continue
		case "js":
			scripts = [][2]string{typed, goja}
		case "typed":
			scripts[0] = typed
		case "goja":
			scripts[0] = goja
		}
		for _, script := range scripts {
			words := wanted
			t.Run(fmt.Sprint("line ", number+1), func(t *testing.T) {
				t.Parallel()
				s := newSite(t)
				s.write(t, "in.csv", "A\n1\n")
				s.write(t, "s."+script[0], regexp.MustCompile(`@<.*?>`).ReplaceAllStringFunc(script[1], func(mark string) string {
					return strings.Repeat(mark[2:len(mark)-1], 1_000_000)
				}))
				s.wantLimit(t, words, "apply", "s."+script[0], "in.csv")
			})
		}
	}
}

// swollen returns gzip data of a start, and then so many MB of copies of a unit.
func swollen(start, unit string, mb int) string {
	pack := func(text string) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(text)) // to memory
		w.Close()
		return packed.String()
	}
	return pack(start) + strings.Repeat(pack(strings.Repeat(unit, 1<<20/len(unit))), mb)
}

func numbered(format string, n int) string {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, format, i, i+1)
	}
	return string(text)
}

func zipped(namesAndTexts ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		part, _ := archive.Create(namesAndTexts[i]) // in memory
		_, _ = part.Write([]byte(namesAndTexts[i+1]))
	}
	archive.Close()
	return packed.String()
}

func workbook(rows string) string {
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	link := `<Relationships><Relationship Id="r" Type="` + kinds + `/%s" Target="%s"/></Relationships>`
	return zipped("_rels/.rels", fmt.Sprintf(link, "officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels", fmt.Sprintf(link, "worksheet", "s.xml"),
		"xl/workbook.xml", `<workbook xmlns:r="`+kinds+`"><sheets><sheet name="S" sheetId="1" r:id="r"/></sheets></workbook>`,
		"xl/s.xml", `<worksheet><sheetData><row r="1"><c><v>1</v></c></row>`+rows+"</sheetData></worksheet>")
}

func spreadsheet(rows string) string {
	return zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet",
		"content.xml", `<document-content><body><spreadsheet><table name="S">`+rows+"</table></spreadsheet></body></document-content>")
}

func TestAFileThatPassesALimitEndsWithAClearError(t *testing.T) {
	t.Parallel()
	const zstd, million = "\x28\xB5\x2F\xFD\x00", 1_000_000
	repeat := strings.Repeat
	endless := "generate: {count: 1000000000, fields: {a: " + repeat("x", 1000) + "}}"
	for _, c := range []struct{ file, content, flags, words string }{
		{"quote.csv.gz", swollen("A,B\n1,\"", "2,3\n", 2000), "", "isn't closed within 64 MB"},
		{"other-quote.csv.gz", swollen("A,B\n1,'", "2,3\n", 2000), "--quote '", "isn't closed within 64 MB"},
		{"line.csv.gz", swollen("A\n1\n", "x", 2000), "", "the row is longer than 64 MB"},
		{"header.csv.gz", swollen("", "x", 2000), "", "the row is longer than 64 MB"},
		{"utf16.csv.gz", swollen("\xFF\xFEA\x00\n\x00", "x\x00", 2000), "", "the row is longer than 64 MB"},
		{"lines.gz", swollen("", "x", 2000), "--from lines.gz", "the row is longer than 64 MB"},
		{"columns.csv", repeat("a,", million), "", "a file may have at most 100000"},
		{"short.csv", numbered("c%[1]d,", 99_000) + "z\n" + repeat("1\n", 100) + "x\n" + repeat("1\n", 200_000), "--pad-short --type c0=integer -o /dev/null", "line 102"},
		{"exponent.csv", "A\n1e999999999\n", "--type A=decimal --to parquet", "digits, and the limit is 100000"},
		{"line.jsonl.gz", swollen(`{"a":"`, "x", 2000), "", "a record may have at most 64 MiB"},
		{"blanks.json.gz", swollen("[", " ", 2000), "", "a record may have at most 64 MiB"},
		{"deep.jsonl", "{\"a\":1}\n{\"a\":" + repeat("[", million) + repeat("]", million) + "}", "", "at most 500 deep"},
		{"keys.jsonl", numbered("{\"k%d\":%d}\n", 20_000), "", "at most 10000 different keys"},
		{"exponent.jsonl", `{"a":1e999999999}`, "", "a number may have at most 1000 digits"},
		{"items.jsonl.gz", swollen(`{"a":[`, "0,", 24) + swollen("0]}", " ", 0), "--to parquet", "at most 10000000 values"},
		{"window.csv.zst", zstd + "\xA8\x21\x00\x00A\n1\n", "", "a window of more than 128 MB"},
		// Each block of the rest is 128 KB of one byte.
		{"swollen.csv.zst", zstd + "\x50\x10\x00\x00A\n" + repeat("\x02\x00\x10x\x08\x00\x00\n", 100_000), "", "grows more than 1000 times"},
		{"cell.xlsx", workbook(`<row><c t="str"><v>` + repeat("x", 5<<20) + "</v></c></row>"), "", "more than 4 MB"},
		{"far.xlsx", workbook(`<row r="2000000000"><c><v>1</v></c></row>`), "", `the number "2000000000"`},
		{"repeated.ods", spreadsheet(`<table-row number-rows-repeated="2000000000"><table-cell number-columns-repeated="16000"><p>x</p></table-cell></table-row>`), "", "more than 512 MB"},
		{"blanks.ods", spreadsheet(`<table-row><table-cell><p><s c="2000000000"/></p></table-cell></table-row>`), "", "more than 4 MB"},
		{"footer.parquet", "PAR1" + repeat("\x00", 100) + "\xFF\xFF\xFF\x7FPAR1", "", "a size of 2147483647 bytes"},
		{"list.parquet", "PAR1\x15\x02\x19\xFC\xFF\xFF\xFF\xFF\x07\x09\x00\x00\x00PAR1", "", "damaged in its footer"},
		{"deep.parquet", "PAR1" + repeat("\xFC", 1<<24) + "\x00\x00\x00\x01PAR1", "", "damaged in its footer"},
		{"message.arrows", "\xFF\xFF\xFF\xFF\xF8\xFF\xFF\x7F" + repeat("\x00", 100), "", "a size of 2147483640 bytes"},

		{"deep.yaml", "version: 1\nsteps: " + repeat("[", 1000) + repeat("]", 1000), "", "nested more than 64 deep"},
		{"long.yaml", "version: 1\nsteps: [" + repeat("[1],", 200_000), "", "more than 250000 keys, values and marks"},
		{"steps.yaml", "version: 1\nsteps:\n- rows: [{a: 1}]\n" + repeat("- pass: {}\n", 3000), "", "more than 2000 steps"},
		{"aliases.yaml", flowOf("rows: [{a0: &a0 x" + numbered(", a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]", 50) + "}]"), "", "aliases expand to more than 16 MB"},
		{"params.yaml", "params:\n  a0: x\n" + numbered("  a%[2]d: ${a%[1]d}${a%[1]d}\n", 50) + flowOf("rows: []", "discard: {}"), "", "parameters expand to more than 16 MB"},
		{"itself.yaml", "{version: 1, tasks: [{name: a, flow: itself.yaml}]}", "", "jobs are nested more than 32 deep"},
		{"pad.yaml", flowOf("rows: [{a: x}]", "pad: {field: a, side: left, length: 2000000000}", "discard: {}"), "", "at most 64 MB long"},
		{"unique.yaml", flowOf("generate: {count: 1000000000, sequence: {name: n}}", "unique: {limit_mb: 8}", "discard: {}"), "", "limit_mb"},
		{"lookup.yaml", flowOf("name: a, generate: {count: 1000000000, sequence: {name: n}}", "rows: [{n: 1}]", "lookup: {from: a, key: n, limit_mb: 8}", "discard: {}"), "", "more than 8 MB"},
		{"join.yaml", flowOf("name: a, "+endless, "rows: [{a: x}]", "join: {with: a, key: a, limit_mb: 8}", "discard: {}"), "", "more than 8 MB"},
		{"concat.yaml", flowOf(endless, "group: {fields: {c: {concat: a}}}", "discard: {}"), "", "a text of more than 64 MB"},
		{"group.yaml", flowOf(endless, `phixscript: {group_by: a, attributes: {n: "1"}}`, "discard: {}"), "", "a group is held in memory"},
		{"kept.yaml", flowOf(endless, "set_rows: {param: p}"), "", "more than 64 MB"},
		{"sheet.yaml", flowOf("generate: {count: 1000000000, fields: {a: {value: 1, type: integer}}}", "write: {path: out/a.xlsx}"), "", "more rows than the 1,048,576"},
		{"memory.yaml", flowOf(`sql: {memory_mb: 50, query: "SELECT list(range) FROM range(1000000000)"}`, "discard: {}"), "", "a larger memory_mb"},
		{"tasks.yaml", "version: 1\ntasks:\n" + repeat("- {flow: a.yaml}\n", 3000), "", "more than 2000 tasks"},
		{"runaways.yaml", flowOf("generate: {count: 1000000000}", "groovy: {code: 'def f() { f() }; f()'}, errors: {path: out/a.csv}", "discard: {}"), "", "10 rows have passed a limit"},
		{"chain.yaml", flowOf("sql: {query: SELECT 1"+repeat("+1", 5000)+"}", "discard: {}"), "", "depth limit of 1000"},
		{"semicolons.yaml", flowOf("sql: {query: SELECT nothing /*"+repeat(";", million)+"*/}", "discard: {}"), "", `"nothing"`},
		{"deep.ktr", "<transformation>" + repeat("<a>", million), "", "nested more than 200 deep"},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.write(t, c.file, c.content)
			s.write(t, "s.groovy", "data.x = 1")
			if strings.HasSuffix(c.file, ".yaml") || strings.HasSuffix(c.file, ".ktr") {
				s.wantLimit(t, c.words, "run", c.file)
			} else {
				s.wantLimit(t, c.words, strings.Fields("apply s.groovy "+c.file+" "+c.flags)...)
			}
		})
	}
}
