package toxlsx

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
)

func openDocument(rows string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, _ := archive.Create("content.xml")
	_, _ = io.WriteString(part, `<o:document-content><t:table t:name="S">`+rows+`</t:table></o:document-content>`)
	_ = archive.Close()
	return file.Bytes()
}

func TestOpenDocumentCellsKeepTheirTypesAndPlaces(t *testing.T) {
	converted, err := FromODS(openDocument(`<t:table-row t:number-rows-repeated="2"><t:table-cell t:number-columns-repeated="2"/>
<t:table-cell o:value-type="float" o:value="1.5"><x:p>1,50</x:p></t:table-cell></t:table-row>
<t:table-row><t:table-cell o:value-type="string"><o:annotation><x:p>note</x:p></o:annotation><x:p>a<x:s x:c="2"/>b</x:p><x:p>c</x:p></t:table-cell>
<t:table-cell o:value-type="date" o:date-value="2024-02-29"/><t:table-cell o:value-type="time" o:time-value="PT18H00M00S"><x:p>6 PM</x:p></t:table-cell>
<t:table-cell><x:p>a<x:s x:c="40000"/>b</x:p></t:table-cell></t:table-row>`))
	if err != nil {
		t.Fatal(err)
	}
	archive, _ := zip.NewReader(bytes.NewReader(converted), int64(len(converted)))
	part, _ := archive.Open("xl/sheet1.xml")
	sheet, _ := io.ReadAll(part)
	for _, want := range []string{`r="C1" s="0" t="n"><v>1.5<`, `r="C2" s="0" t="n"><v>1.5<`, `r="A3" s="0" t="str"><v>a  b_x000A_c<`, `r="B3" s="1" t="d"><v>2024-02-29T`,
		`r="C3" s="3" t="n"><v>0.75<`, "a" + strings.Repeat(" ", 40000) + "b"} {
		if !strings.Contains(string(sheet), want) {
			t.Errorf("%s lacks %s", sheet, want)
		}
	}
}

func TestACellThatIsRepeatedWithoutEndIsRefused(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	_, err := FromODS(openDocument(`<t:table-row t:number-rows-repeated="999999"><t:table-cell t:number-columns-repeated="999"><x:p>` + long + `</x:p></t:table-cell></t:table-row>`))
	if err == nil || !strings.Contains(err.Error(), "more than 512 MB") {
		t.Error(err)
	}
}
