package verbatim

import (
	"bytes"
	"strings"
	"testing"
)

func TestOnlyTextWithNoSuspectIsCopied(t *testing.T) {
	s, room := NewSuspects(';', '\r'), make([]byte, 100+Room)
	plain, copied := 0, 0
	for size := range 100 {
		for at := range size + 1 {
			for _, c := range []byte("a;:\"#\r\n\x00\x0e\xed\xec\x8d") {
				data := bytes.Repeat([]byte("x"), size+1)
				data[at] = c
				text := string(data)[:size]
				want := at == size || strings.IndexByte(";\"\r\n\x00\xed", c) < 0
				if s.Clears(text) != want {
					t.Fatalf("%q is cleared: %t", text, !want)
				}
				got := Copy(room, text, &s)
				if got && (!want || string(room[:size]) != text) {
					t.Fatalf("%q is copied as %q", text, room[:size])
				}
				if want {
					plain++
				}
				if got {
					copied++
				}
			}
		}
	}
	if copied < plain*9/10 {
		t.Errorf("only %d of %d plain texts were copied", copied, plain)
	}
}
