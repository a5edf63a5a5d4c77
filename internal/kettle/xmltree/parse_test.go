package xmltree

import (
	"strings"
	"testing"
	"unicode/utf16"
)

func TestDamagedXMLHasALineAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "line 1: the XML is damaged: it has no element",
		"<a>\n<b>\ntext":            "line 3: the XML is damaged: the file ends inside <b>, which starts on line 2",
		"<a>\n<b></c></a>":          "line 2: the XML is damaged: </c> doesn't close <b>",
		"<a>\n\nx & y</a>":          "line 3: the XML is damaged: invalid character entity",
		"<a/>\n<b/>":                "line 2: the XML is damaged: <b> comes after the end",
		"<a>\n<<<<<<< HEAD\n</a>":   "line 2: the XML is damaged: expected element name",
		"\nnot XML":                 "line 2: the XML is damaged: there is text outside",
		"<a>\ncaf\xe9</a>":          "line 2: the XML is damaged: a byte is not UTF-8",
		strings.Repeat("<a>", 1000): "nested more than 200 deep",
		`<?xml encoding="no"?><a/>`: `the encoding "no" is not supported`,
		`<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>`: "invalid character entity &b;",
	} {
		if _, err := Parse("f.ktr", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, not %q", text, err, want)
		}
	}
}

func TestTheEncodingIsTheFilesOwn(t *testing.T) {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(`<?xml version="1.0" encoding="UTF-16"?><a><b>café</b></a>`)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{
		"\xef\xbb\xbf<a><b>café</b></a>", "<?xml version='1.1' encoding='ISO-8859-1'?><a><B>caf\xe9</B></a>", string(wide),
		"<a><b>c<![CDATA[af]]><!-- x -->&#xe9;</b></a>",
	} {
		if root, err := Parse("f.ktr", []byte(text)); err != nil || root.Text("b") != "café" {
			t.Errorf("%q gives %q, %v", text, root.Text("b"), err)
		}
	}
}

func TestOptionsThatNothingReadAreFound(t *testing.T) {
	root, err := Parse("f.ktr", []byte("<s><a>1</a><off>N</off><blank> </blank><f><x>Y</x><y>2</y></f><gui><z>3</z></gui></s>"))
	if err != nil {
		t.Fatal(err)
	}
	root.Ignore("gui")
	if root.Int("missing|a", 0) != 1 || !root.Bool("f/x") {
		t.Error("the options weren't read")
	}
	if unread := root.Unread(); len(unread) != 1 || unread[0].Path != "f/y" || unread[0].Text != "2" {
		t.Errorf("unread: %v", unread)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("<?xml version=\"1.0\" encoding=\"latin1\"?>\r\n<a><b>x&amp;</b><c/></a>")
	f.Fuzz(func(t *testing.T, text string) {
		if root, err := Parse("f.ktr", []byte(text)); err != nil && !strings.Contains(err.Error(), "f.ktr") {
			t.Errorf("the error doesn't name the file: %v", err)
		} else if err == nil && !strings.HasPrefix(root.At.Text(), "<") {
			t.Errorf("the root is at %q", root.At.Text())
		}
	})
}
