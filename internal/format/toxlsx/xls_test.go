package toxlsx

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
)

// cells.xls was written by Python's xlwt. Its second sheet has a text long enough to span several records.
func fixture(t testing.TB) []byte {
	file, err := os.ReadFile("testdata/cells.xls")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEveryKindOfCellIsCarriedOver(t *testing.T) {
	converted, err := FromXLS(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(converted), int64(len(converted)))
	if err != nil {
		t.Fatal(err)
	}
	for name, wants := range map[string][]string{
		"xl/workbook.xml": {`name="Größen"`, `name="Long"`},
		"xl/styles.xml":   {`formatCode="YYYY-MM-DD"`},
		"xl/strings.xml":  {"a &#60;b&#62; _x005F_x000D_", "Ωmega 😀", strings.Repeat("ab€", 4000) + "<"},
		"xl/sheet1.xml":   {"<v>-7</v>", "<v>1.25</v>", "<v>0.1234567890123</v>", `t="b"><v>1<`, "<v>45351</v>", "#DIV/0!", `<row r="4">`},
	} {
		part, err := archive.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(part)
		for _, want := range wants {
			if !strings.Contains(string(content), want) {
				t.Errorf("%s lacks %.60q", name, want)
			}
		}
	}
}

func TestAWorkbookThatIsCutShortIsRefused(t *testing.T) {
	stream, err := workbookStream(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	for end := 0; end < len(bytes.TrimRight(stream, "\x00")); end += 97 {
		b := &book{archive: zip.NewWriter(io.Discard), budget: end}
		if b.convert(stream[:end]) == nil {
			t.Errorf("the first %d bytes were taken for a workbook", end)
		}
	}
	if _, err := FromXLS(fixture(t)[:3000]); err == nil {
		t.Error("a file that is cut short was converted")
	}
}

func FuzzRecords(f *testing.F) {
	stream, _ := workbookStream(fixture(f))
	f.Add(stream)
	f.Fuzz(func(t *testing.T, stream []byte) {
		var out bytes.Buffer
		b := &book{archive: zip.NewWriter(&out), budget: len(stream)}
		if b.convert(stream) == nil && out.Len() > 4096+100*len(stream) {
			t.Errorf("%d bytes became %d", len(stream), out.Len())
		}
	})
}
