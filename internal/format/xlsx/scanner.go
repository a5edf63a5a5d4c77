package xlsx

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/value"
)

// scanner reads XML a tag at a time, and allocates nothing for one. Its strings are good until it moves on.
type scanner struct {
	in     io.Reader
	buffer []byte
	// rest is the part of the buffer that is still to be read.
	rest  string
	ended bool
	err   error
	// depth counts the elements that are open, and rooted says that there has been one.
	depth  int
	rooted bool

	// text is what stands before the tag, still escaped. name has no prefix, and is empty for a comment or the like.
	text, name, attributes string
	// verbatim is the content of a CDATA section.
	verbatim      string
	opens, closes bool
}

var (
	errCutShort  = errors.New("its XML is cut short")
	errNotXML    = errors.New("it is not XML in UTF-8")
	errLongToken = fmt.Errorf("it has a text or a tag of more than %d MB", mostTokenBytes>>20)
)

// fail ends the scanning. The first error is the one that counts.
func (x *scanner) fail(err error) {
	if x.err == nil {
		x.err = err
	}
}

// next moves to the next tag, or reports false at the end or after a failure.
func (x *scanner) next() bool {
	for x.err == nil && !x.take() {
		if x.ended {
			if !x.rooted {
				x.fail(errNotXML)
			} else if x.depth != 0 {
				x.fail(errCutShort)
			}
			return false
		}
		x.refill()
	}
	return x.err == nil
}

func (x *scanner) refill() {
	if len(x.rest) > mostTokenBytes {
		x.fail(errLongToken)
		return
	}
	if 2*len(x.rest) > len(x.buffer) {
		x.buffer = make([]byte, 2*len(x.rest))
	}
	size := copy(x.buffer, x.rest)
	for size < len(x.buffer) && !x.ended {
		n, err := x.in.Read(x.buffer[size:])
		if size, x.ended = size+n, err != nil; x.ended && !input.IsEnd(err) {
			x.fail(err)
		}
	}
	x.rest = value.Borrow(x.buffer[:size])
}

// take moves past a tag, if all of it is in the buffer.
func (x *scanner) take() bool {
	start := strings.IndexByte(x.rest, '<')
	if start < 0 || start+1 == len(x.rest) {
		return false
	}
	tag := x.rest[start+1:]
	x.text, x.verbatim, x.opens, x.closes = x.rest[:start], "", false, tag[0] == '/'
	if tag[0] == '!' || tag[0] == '?' {
		return x.takeOther(tag)
	}
	at, name := 0, 0
	if x.closes {
		at, name = 1, 1
	}
	for ; at < len(tag) && tag[at] > ' ' && tag[at] != '>' && tag[at] != '/'; at++ {
		if tag[at] == ':' {
			name = at + 1
		}
	}
	end := at
	for ; end < len(tag) && tag[end] != '>'; end++ {
		if quote := tag[end]; quote == '"' || quote == '\'' {
			for end++; end < len(tag) && tag[end] != quote; {
				end++
			}
		}
	}
	if end >= len(tag) {
		return false
	}
	if x.name, x.attributes, x.rest = tag[name:at], tag[at:end], tag[end+1:]; x.name == "" {
		x.fail(errNotXML)
	} else if !x.closes {
		x.opens, x.closes, x.rooted = true, tag[end-1] == '/', true
		x.depth++
	}
	if x.closes {
		x.depth--
	}
	return true
}

// takeOther is take for what follows the < of a comment, an instruction or a CDATA section.
func (x *scanner) takeOther(tag string) bool {
	const cdata = "![CDATA["
	start, end := "?", "?>"
	switch {
	case tag[0] == '?':
	case strings.HasPrefix(tag, "!--"):
		start, end = "!--", "-->"
	case strings.HasPrefix(tag, cdata):
		start, end = cdata, "]]>"
	case len(tag) < len(cdata):
		return false
	default:
		x.fail(errors.New("its XML has a document type, which a workbook may not"))
		return true
	}
	content, rest, found := strings.Cut(tag[len(start):], end)
	if found {
		if x.name, x.attributes, x.rest = "", "", rest; start == cdata {
			x.verbatim = content
		}
	}
	return found
}

// at reports whether the tag opens an element of that name.
func (x *scanner) at(name string) bool { return x.opens && x.name == name }

// within moves to the next tag inside the element that had that depth once it was open, or reports false at its end.
func (x *scanner) within(depth int) bool { return x.depth >= depth && x.next() && x.depth >= depth }

// inside returns what within takes for the element that the tag opens.
func (x *scanner) inside() int {
	if x.closes {
		return x.depth + 1
	}
	return x.depth
}

// raw returns the value of the tag's attribute, still escaped, whatever its prefix.
func (x *scanner) raw(name string) string {
	for rest := x.attributes; ; {
		at := strings.IndexByte(rest, '=')
		if at < 0 {
			return ""
		}
		key := strings.TrimSpace(rest[:at])
		if rest = strings.TrimSpace(rest[at+1:]); rest == "" {
			return ""
		}
		var content string
		content, rest, _ = strings.Cut(rest[1:], rest[:1])
		if prefix, found := strings.CutSuffix(key, name); found && (prefix == "" || prefix[len(prefix)-1] == ':' && prefix != "xmlns:") {
			return content
		}
	}
}

// attribute returns the value of the tag's attribute, in memory of its own.
func (x *scanner) attribute(name string) string {
	text, err := appendEntities(nil, x.raw(name))
	x.fail(err)
	return string(decodeUnits(text, 0))
}

func (x *scanner) isTrue(name string) bool { return x.raw(name) == "1" || x.raw(name) == "true" }

// appendContent appends the text of the element that the tag opens, and moves to its end.
func (x *scanner) appendContent(dst []byte) []byte {
	start := len(dst)
	for depth := x.inside(); x.depth >= depth && x.next(); {
		var err error
		if dst, err = appendEntities(dst, x.text); len(dst) > mostTokenBytes {
			err = errLongToken
		}
		x.fail(err)
		dst = append(dst, x.verbatim...)
	}
	return decodeUnits(dst, start)
}

// appendRich appends the text of a string whose element the tag opens: that of its runs, less any guide to its sound.
func (x *scanner) appendRich(dst []byte) []byte {
	for depth := x.inside(); x.within(depth); {
		if x.at("t") {
			dst = x.appendContent(dst)
		} else if x.at("rPh") {
			x.skip()
		}
	}
	return dst
}

// skip moves to the end of the element that the tag opens.
func (x *scanner) skip() {
	for depth := x.inside(); x.depth >= depth && x.next(); {
		continue
	}
}

// upTo returns what is left of s after a text with no tag in it and then end.
func upTo(s, end string) (text, rest string, ok bool) {
	at := strings.IndexByte(s, '<')
	if at < 0 || !strings.HasPrefix(s[at:], end) {
		return "", "", false
	}
	return s[:at], s[at+len(end):], true
}
