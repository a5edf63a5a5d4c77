package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// scanner reads text on demand, since what a token is depends on where it stands: a format, a date or a name.
type scanner struct {
	*expansion
	text string
	pos  int
	// end is where the last token ended.
	end int
}

// refusal is what the parser panics with.
type refusal struct{ err error }

func recoverRefusal(err *error) {
	switch r := recover().(type) {
	case nil:
	case refusal:
		*err = r.err
	default:
		panic(r)
	}
}

func refuse(err error) { panic(refusal{err}) }

// start skips blanks, and returns where the next token starts.
func (s *scanner) start() int {
	for s.pos < len(s.text) && s.text[s.pos] <= ' ' {
		s.pos++
	}
	return s.pos
}

func (s *scanner) rest() string { return s.text[s.start():] }

func (s *scanner) advance(n int) string {
	start := s.start()
	s.pos += n
	s.end = s.pos
	return s.text[start:s.pos]
}

// since returns the span from start to the end of the last token.
func (s *scanner) since(start int) Node { return Node{s.span(start, max(start, s.end))} }

// expected refuses the next token.
func (s *scanner) expected(what string) {
	rest := s.rest()
	if rest == "" {
		refuse(diag.Errorf(s.span(s.end, s.end), "expected %s, but the text ends here", what))
	}
	_, size := utf8.DecodeRuneInString(rest)
	size = max(size, nameLength(rest))
	refuse(diag.Errorf(s.span(s.pos, s.pos+size), "expected %s, but found %s", what, diag.Quote(rest[:size])))
}

func isNameStart(r rune) bool { return unicode.IsLetter(r) || r == '_' || r == '#' || r == '@' }

// nameLength returns the length of the name that s starts with, qualifiers included.
func nameLength(s string) int {
	for i, r := range s {
		next, _ := utf8.DecodeRuneInString(s[min(i+1, len(s)):])
		if !isNameStart(r) && (i == 0 || !unicode.IsDigit(r) && (r != '.' || !isNameStart(next))) {
			return i
		}
	}
	return len(s)
}

// peek returns the next word in capitals, or "".
func (s *scanner) peek() string {
	rest := s.rest()
	return strings.ToUpper(rest[:nameLength(rest)])
}

// word takes the next token if it is one of some keywords, and returns which.
func (s *scanner) word(keywords ...string) string {
	rest := s.rest()
	for _, keyword := range keywords {
		n := len(keyword)
		tail := strings.LastIndexByte(keyword, '-') + 1
		if len(rest) >= n && strings.EqualFold(rest[:n], keyword) && nameLength(rest[tail:]) == n-tail {
			s.advance(n)
			return keyword
		}
	}
	return ""
}

func (s *scanner) is(keywords ...string) bool { return s.word(keywords...) != "" }

func (s *scanner) sees(mark string) bool { return strings.HasPrefix(s.rest(), mark) }

// mark takes the next token if it is some punctuation.
func (s *scanner) mark(mark string) bool {
	found := s.sees(mark)
	if found {
		s.advance(len(mark))
	}
	return found
}

func (s *scanner) need(mark string) {
	if !s.mark(mark) {
		s.expected(`"` + mark + `"`)
	}
}

// run takes everything up to a blank or one of some characters.
func (s *scanner) run(stops string) string {
	rest := s.rest()
	n := strings.IndexFunc(rest, func(r rune) bool { return r <= ' ' || strings.ContainsRune(stops, r) })
	if n < 0 {
		n = len(rest)
	}
	return s.advance(n)
}

// name takes a name, which may be in double quotes.
func (s *scanner) name(what string) *Name {
	start, rest := s.start(), s.rest()
	if quoted, found := strings.CutPrefix(rest, `"`); found {
		if n := strings.IndexAny(quoted, "\"\n"); n > 0 && quoted[n] == '"' {
			s.advance(n + 2)
			return &Name{s.since(start), quoted[:n]}
		}
	}
	if nameLength(rest) == 0 {
		s.expected(what)
	}
	text := s.advance(nameLength(rest))
	return &Name{s.since(start), text}
}

// quoted takes a text constant. Two quotes inside it are one, and so is a lone quote that no delimiter follows.
func (s *scanner) quoted() *Text {
	start := s.start()
	s.need("'")
	var text strings.Builder
	for ; s.pos < len(s.text) && s.text[s.pos] != '\n'; s.pos++ {
		c := s.text[s.pos]
		switch after := s.text[s.pos+1:]; {
		case c == '\'' && strings.HasPrefix(after, "'"):
			s.pos++
		case c == '\'' && (after == "" || after[0] <= ' ' || strings.IndexByte("|,();+-*/$=", after[0]) >= 0):
			s.pos++
			s.end = s.pos
			return &Text{s.since(start), text.String()}
		}
		text.WriteByte(c)
	}
	refuse(diag.Errorf(s.span(start, start+1), "this quote is not closed on its line"))
	return nil
}

// numberLength returns the length of the number that s starts with.
func numberLength(s string) int {
	digits := func(from int) int { return text.SkipDigits(s, from) }
	n := digits(0)
	if n < len(s) && s[n] == '.' && (n > 0 || digits(1) > 1) {
		n = digits(n + 1)
	}
	if n > 0 && n+1 < len(s) && strings.IndexByte("EeDd", s[n]) >= 0 {
		from := n + 1
		if s[from] == '+' || s[from] == '-' {
			from++
		}
		if end := digits(from); end > from {
			return end
		}
	}
	return n
}

// IsNumber reports whether s is a number, with or without a sign.
func IsNumber(s string) bool {
	s = strings.TrimPrefix(s, "-")
	return s != "" && numberLength(s) == len(s) && !strings.ContainsAny(s, "EeDd")
}
