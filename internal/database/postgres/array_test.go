package postgres

import (
	"testing"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/record"
)

func FuzzAnArrayReadsAsItIsWritten(f *testing.F) {
	for _, seed := range []string{`{}`, `{{a,NULL},{"NULL","\"\\"}}`, `[0:1]={a,b}`, `{"a`} {
		f.Add(seed)
	}
	items := &dbms.Column{Type: record.String}
	f.Fuzz(func(t *testing.T, text string) {
		list, ok := parseArray(text, items)
		if !ok {
			return
		}
		written := string(appendArray(nil, list))
		if again, ok := parseArray(written, items); !ok || string(appendArray(nil, again)) != written {
			t.Errorf("%q is written as %q, which reads as something else", text, written)
		}
	})
}
