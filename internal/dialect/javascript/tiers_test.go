package javascript

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja/parser"
)

const hostInput = "Name,Same,Qty,Price,Total,Day,Paid,None,Code,Weight,Due,Id\n" +
	" Ada marsh, Ada marsh,5,2.5,10.50,2024-01-31T13:05:00,false,,007,2.50,2024-02-10,9007199254740993\n" +
	"Bo,Cy,0,-1,3,2009-07-23T14:46:54,true,,12,4,2024-02-29,1\n"

// giving returns a script that assigns the text of the last value of some code to out, or "" if it has none.
func giving(code string) string {
	for at := len(code); at > 0; {
		at = strings.LastIndexAny(code[:at-1], ";}") + 1
		script := code[:at] + "\nvar out = String((" + code[at:] + "))"
		if _, err := parser.ParseFile(nil, "", strings.ReplaceAll(script, "for each", "for"), 0); err == nil {
			return script
		}
	}
	return ""
}

// The cases that hold goja's Java objects, rows and wrappers to Rhino and Kettle hold the typed tier to goja.
func TestJavaAndTheRowAPIGiveTheSameOnBothTiers(t *testing.T) {
	paths, _ := filepath.Glob("bridge/testdata/*/*.txt")
	cases, compiled := 0, 0
	for _, path := range paths {
		options := "out:string Name=string Same=string Qty=integer Price=number Total=decimal Day=timestamp Paid=boolean None=integer Id=integer " +
			map[string]string{"quirks.txt": "quirks", "compatible.txt": "compatible", "value.txt": "compatible"}[filepath.Base(path)]
		for line := range strings.Lines(readFile(t, path)) {
			if line = strings.TrimSpace(line); line == "" || strings.Contains("# => !! -- ", strings.Fields(line)[0]+" ") || strings.Contains(line, "sysdate") || giving(line) == "" {
				continue
			}
			files := map[string]string{"main.js": giving(line), "in.csv": hostInput, "options": options}
			first := runCase(t, files, false)
			if cases++; first.tier != "typed" {
				continue
			}
			if compiled++; first.plot != runCase(t, files, true).plot {
				t.Errorf("%s\ncompiled:\n%son goja:\n%s", line, first.story, runCase(t, files, true).story)
			}
		}
	}
	if compiled < cases*3/4 {
		t.Errorf("only %d of %d cases are compiled", compiled, cases)
	}
}
