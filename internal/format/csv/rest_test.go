package csv

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/input"
)

func TestASourceThatHasRestedGivesTheSameRows(t *testing.T) {
	two, long := int64(2), strings.Repeat("1,x\n", 3*opening)
	for _, c := range []struct {
		text    string
		options ReadOptions
	}{
		{"\n\na,b\n1,2\n\n3\n4,5", ReadOptions{}},
		{"\uFEFFsep=;\r\na;b\r\n1;2\r\n\x1A", ReadOptions{}},
		{"Orders\n\na,b\r1,2\r", ReadOptions{}},
		{"\xFF\xFEa\x00\n\x001\x00", ReadOptions{}},
		{long + "end\n", ReadOptions{NoHeader: true, Footer: 1}},
		{strings.Repeat("-", 3*opening) + "\n-\na,b\n" + long, ReadOptions{Skip: &two}},
		{"-\n-\n'a'||b\n'1,'||2\n", ReadOptions{Skip: &two, Layout: Layout{Separator: "||", Quoting: Quoting{Quote: '\''}}}},
		{"Bo  1\nCy  2\n", ReadOptions{Layout: nameAndQuantity}},
	} {
		source := openFile(t, c.text, c.options)
		if !source.Rest() || !source.Wake(t.Context()) {
			t.Fatalf("%.40q can't rest", c.text)
		}
		if got, want := readAll(source), with(c.options).read(c.text); !reflect.DeepEqual(got, want) {
			t.Errorf("%.40q gave %.200s, not %.200s", c.text, show(got), show(want))
		}
	}
}

func TestASourceWhoseFileHasChangedDoesNotWake(t *testing.T) {
	source := openFile(t, "a,b\n1,2\n", ReadOptions{})
	source.Rest()
	if err := os.WriteFile(source.in.Name(), []byte("b,a\n1,22\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if source.Wake(t.Context()) {
		t.Error("it woke")
	}
}

func openFile(t *testing.T, text string, options ReadOptions) *Source {
	path := filepath.Join(t.TempDir(), "in.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	in, err := input.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	source, err := NewSource(t.Context(), in, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { source.Close() })
	return source
}
