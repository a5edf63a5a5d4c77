package csv

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/input"
)

const byteOrderMark = "\uFEFF"

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// findEncoding returns the encoding of that name, or nil for UTF-8. marked says that its files start with
// a byte-order mark.
func findEncoding(name string) (_ encoding.Encoding, marked bool, _ error) {
	switch strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")) {
	case "", "utf8":
		return nil, false, nil
	case "utf16":
		return utf16BE, true, nil
	case "utf16le":
		return utf16LE, false, nil
	case "utf16be":
		return utf16BE, false, nil
	case "ascii":
		name = "US-ASCII"
	case "latin1":
		name = "ISO-8859-1"
	}
	// The registry comes first, as the web's names take ISO-8859-1 to mean windows-1252.
	found, err := ianaindex.IANA.Encoding(name)
	if err != nil || found == nil {
		found, err = htmlindex.Get(name)
	}
	if err != nil || found == encoding.Replacement {
		return nil, false, fmt.Errorf("unknown encoding %s; some known ones are utf-8, utf-16le, windows-1252, iso-8859-1 and shift_jis", diag.Quote(name))
	}
	if found == unicode.UTF8 {
		return nil, false, nil
	}
	return found, false, nil
}

func keepsASCII(charset encoding.Encoding) bool {
	if charset == nil {
		return true
	}
	all := make([]byte, utf8.RuneSelf)
	for i := range all {
		all[i] = byte(i)
	}
	encoded, _ := charset.NewEncoder().Bytes(all)
	return bytes.Equal(encoded, all)
}

// stream is the bytes of an input as UTF-8, less any byte-order mark.
type stream struct {
	in *input.File
	// taken is the bytes that have been read from in.
	taken int64
	// head is what was read in looking for a mark and turned out to be text.
	head  []byte
	ended bool

	// decoded, unless it is nil, converts from the encoding of that name. It reads under ctx.
	decoded  io.Reader
	encoding string
	ctx      context.Context
	// recoding, unless it is nil, turns the text into plain CSV.
	recoding *recoding
}

func openStream(ctx context.Context, in *input.File, name string) (*stream, error) {
	from, _, err := findEncoding(name)
	if err != nil {
		return nil, err
	}
	s := &stream{in: in}
	head := make([]byte, len(byteOrderMark))
	n, err := s.fillRaw(ctx, head)
	if err != nil && !input.IsEnd(err) {
		return nil, err
	}
	switch s.head = head[:n]; {
	case string(s.head) == byteOrderMark:
		s.head, from = nil, nil
	case bytes.HasPrefix(s.head, []byte{0xFF, 0xFE}):
		s.head, from, name = s.head[2:], utf16LE, "UTF-16"
	case bytes.HasPrefix(s.head, []byte{0xFE, 0xFF}):
		s.head, from, name = s.head[2:], utf16BE, "UTF-16"
	}
	if from != nil {
		decoder := &strictDecoder{Transformer: from.NewDecoder()}
		decoder.genuine, _ = from.NewEncoder().Bytes([]byte(replacement))
		s.decoded, s.encoding = transform.NewReader(rawReader{s}, decoder), name
	}
	return s, nil
}

// fill fills p, or returns io.EOF with what was left.
func (s *stream) fill(ctx context.Context, p []byte) (int, error) {
	if s.recoding != nil {
		return s.recoding.fill(ctx, p)
	}
	return s.fillText(ctx, p)
}

func (s *stream) fillText(ctx context.Context, p []byte) (int, error) {
	if s.decoded == nil {
		return s.fillRaw(ctx, p)
	}
	s.ctx = ctx
	n, err := io.ReadFull(s.decoded, p)
	if err == io.ErrUnexpectedEOF {
		err = io.EOF
	}
	return n, err
}

func (s *stream) fillRaw(ctx context.Context, p []byte) (int, error) {
	held := copy(p, s.head)
	if s.head = s.head[held:]; held == len(p) {
		return held, nil
	}
	if s.ended {
		return held, io.EOF
	}
	n, err := s.in.Fill(ctx, p[held:])
	s.taken, s.ended = s.taken+int64(n), input.IsEnd(err)
	return held + n, err
}

type rawReader struct{ *stream }

func (r rawReader) Read(p []byte) (int, error) { return r.fillRaw(r.ctx, p) }

const replacement = "\uFFFD"

// strictDecoder keeps bytes that an encoding doesn't have from passing in silence. Decoders put U+FFFD for
// them; this puts bytes that aren't UTF-8, so that the row is turned down.
type strictDecoder struct {
	transform.Transformer
	// genuine is how the encoding itself spells U+FFFD, if it can.
	genuine []byte
}

func (d *strictDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	text := dst[:written]
	made := bytes.Count(text, []byte(replacement))
	if made > 0 && (len(d.genuine) == 0 || made > bytes.Count(src[:read], d.genuine)) {
		copy(text, bytes.ReplaceAll(text, []byte(replacement), []byte("\xFF\xFF\xFF")))
	}
	return written, read, err
}
