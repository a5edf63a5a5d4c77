package focus

import (
	"os"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/exec/exectest"
)

func TestTheUsualRowAllocatesNothing(t *testing.T) {
	functions, err := os.ReadFile("../../../examples/datamigrator/dmfns.fex")
	if err != nil {
		t.Fatal(err)
	}
	var schema record.Schema
	for name := range strings.FieldsSeq("LNAME FNAME HIRED PAY") {
		schema = append(schema, record.Field{Name: name, Spelled: true})
	}
	row := []string{"QUILLMOSS", "zé", "2009-07-04", "1200.50"}
	for _, script := range []string{
		string(functions) + "N/A30 = DMPROPER(LNAME, FNAME); D/A12 MISSING ON = DMDATFMT(HIRED);",
		"T/P12.2 = T + PAY * 1.1; S/A14 = FPRINT(T, 'D12.2M'); F/F8.2 = PAY;",
		"K/A5 = DECODE LNAME (QUILLMOSS Q ELSE X); L/I1 = LNAME LIKE 'Q%S' AND FNAME NE 'a' OR 'b';",
		"E/YYMD = DATEMOV(DATEADD(HIRED, 'M', 1), 'EOM'); H/HYYMDS = DTADD(E, HOUR, 3); S/A20 = DT_FORMAT(H, 'HMtDYYI');",
		"D/A40 = DATETRAN(HIRED, '(MDYY)', '(WRcTR)', 'EN', 40, D); E/YYMD = DATEMOV(HIRED, 'eom'); C/A9 = CTRAN(9, LNAME, 83, 90, C);",
		"S/A9 = STRREP(9, LNAME, 1, 'S', 1, 'Z', 9, S); G/A4 = GETTOK(S, 9, -1, 'L', 4, G); M/A5 = EDIT(S, '99-99');",
	} {
		program, err := Compile(&diag.Source{Text: script}, Options{Input: schema})
		if err != nil {
			t.Fatal(err)
		}
		exectest.AllocatesNothing(t, script, program, row)
	}
}
