package dbms

import (
	"strings"
	"testing"
)

var (
	withDollars     = &Syntax{Dollars: true}
	withBackslashes = &Syntax{Backslashes: true, Hashes: true}
	withBrackets    = &Syntax{Brackets: true}
)

func TestAScriptIsSplitOnlyBetweenStatements(t *testing.T) {
	// In each, ¦ marks a semicolon that ends a statement, and ¿ a placeholder.
	for syntax, scripts := range map[*Syntax][]string{
		withDollars: {
			`a ';?' ";?" -- ;?` + "\n" + `¿¦ b /* /* ; */ ; */¦ c '\'¦ d E'\';'`, `a $$;$$ $x$ $$; $x$¦ b$$¦ c[¿]`,
			"CREATE FUNCTION f() BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; END¦ BEGIN¦ END",
		},
		withBackslashes: {
			"a '\\';' `;\\`¦ b # ;\n¦ c 1--¿¦ /*! d */",
			"CREATE TRIGGER t BEFORE INSERT ON u FOR EACH ROW BEGIN IF a THEN b; END IF; CASE c WHEN 1 THEN d; END CASE; BEGIN e; END; IF f THEN g; END IF; END¦ h",
		},
		withBrackets: {"a [;?]¦ CREATE TEMP TRIGGER t AFTER INSERT ON u BEGIN b; c; END¦ CREATE TABLE event (begin)¦ d"},
	} {
		for _, script := range scripts {
			pieces, err := syntax.Split([]string{strings.NewReplacer("¦", ";", "¿", "?").Replace(script) + "; ; /* x */"}, true)
			var got []string
			for _, piece := range pieces {
				got = append(got, strings.Join(piece.Parts, "¿"))
			}
			if err != nil || strings.Join(got, "¦") != script {
				t.Errorf("%q gives %q, %v", script, got, err)
			}
		}
	}
}

func TestAValueInsideQuotesIsRefused(t *testing.T) {
	if _, err := withDollars.Split([]string{"DO $$ ", " $$"}, false); err == nil {
		t.Error("it was taken")
	}
}

func TestANameMayHaveASchemaAndQuotes(t *testing.T) {
	for text, want := range map[string][2]string{
		"t": {"", "t"}, "s.t": {"s", "t"}, `"a.b"`: {"", "a.b"}, "`s`.`a``b`": {"s", "a`b"}, "a.b.c": {"", "a.b.c"}, `say "hi"`: {"", `say "hi"`}, "end.": {"", "end."},
	} {
		if got := ParseName(text); got.Schema != want[0] || got.Table != want[1] {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("a '?' ? $x$ ; $x$; e'\\'' /* b", "??; [c")
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, syntax := range []*Syntax{withDollars, withBackslashes, withBrackets} {
			pieces, _ := syntax.Split([]string{before, after}, true)
			for _, piece := range pieces {
				if len(piece.Parts) != len(piece.Slots)+1 {
					t.Errorf("got %+v", piece)
				}
			}
		}
	})
}
