package xlsx

import (
	"fmt"
	"strings"
	"testing"
)

func TestSheetsAreChosenAndNoneIsLeftOutInSilence(t *testing.T) {
	parts := sketch{}.parts()
	var tabs, links string
	for i, s := range []struct{ name, state, kind, rows string }{
		{"Empty", "visible", "worksheet", ""}, {"Lists", "hidden", "worksheet", "Name/Hidden"}, {"North", "", "worksheet", "Name|Qty/Al|1"},
		{"Chart", "", "chartsheet", ""}, {"2", "", "worksheet", "Qty|NAME/2|Bo"},
	} {
		tabs += fmt.Sprintf(`<sheet name="%s" state="%s" sheetId="9" r:id="r%d"/>`, s.name, s.state, i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="x/%s" Target="../xl/%[1]d.XML"/>`, i, s.kind)
		parts[fmt.Sprintf(`xl\%d.xml`, i)] = sketch{rows: grid(s.rows), after: "<extLst><xm:f>Lists!A1</xm:f><xdr:row>1</xdr:row></extLst>"}.parts()[sheetPart]
	}
	parts["xl/workbook.xml"], parts["xl/_rels/workbook.xml.rels"] = "<workbook>"+tabs+"</workbook>", "<Relationships>"+links+"</Relationships>"
	for sheets, want := range map[string]string{
		"":         `Name|Qty|From/Al|1|North in: reading only the sheet "North", and not "Lists", "2" (--sheet chooses`,
		"2 north":  "Qty|NAME|From/2|Bo|2/1|Al|North ",
		"3":        "Name|Qty|From/Al|1|North ",
		"*":        "Name|Qty|From/Hidden||Lists/Al|1|North/Bo|2|2 ",
		"Empty":    "From ",
		"West":     `in has no sheet "West"`,
		"0":        `in has no sheet "0"`,
		"Chart":    `in: the sheet "Chart" holds a chart`,
		"North 3 ": `in: the sheet "North" is chosen twice`,
	} {
		rows, err := readTable(zipped(parts), ReadOptions{Sheets: strings.Fields(sheets), SheetField: "From"})
		got := rows.String() + " " + rows.notice
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) || strings.HasSuffix(want, " ") && got != want {
			t.Errorf("the sheets %q give %q, not %q", sheets, got, want)
		}
	}
}
