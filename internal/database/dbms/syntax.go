package dbms

import (
	"errors"
	"slices"
	"strings"
)

// SQL is one statement, as the text around its placeholders.
type SQL struct {
	Parts []string
	// Untyped says which of the arguments will be text whose type is for the database to tell. It may be nil.
	Untyped []bool
	// Repeated says that the statement is run for each row, so it is checked at once and kept.
	Repeated bool
}

// Plain returns a statement that has no placeholders.
func Plain(text string) SQL { return SQL{Parts: []string{text}} }

func splitMarks(sql string) []string { return strings.Split(sql, "?") }

// Syntax is how a kind of database quotes, which is all that it takes to find statements and placeholders.
type Syntax struct {
	// NameQuote is the character around a name.
	NameQuote string
	// Backslashes says that one escapes the next character in any string, and Hashes that # starts a comment.
	Backslashes, Hashes bool
	// Dollars stands for PostgreSQL's $tag$ strings, E'' strings and nested comments, and Brackets for [names].
	Dollars, Brackets bool
}

// Quote returns a name in quotes.
func (s *Syntax) Quote(name string) string {
	return s.NameQuote + strings.ReplaceAll(name, s.NameQuote, s.NameQuote+s.NameQuote) + s.NameQuote
}

// List returns the names in quotes, with commas between them and prefix before each.
func (s *Syntax) List(prefix string, names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = prefix + s.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

// Piece is a statement of a script.
type Piece struct {
	Parts []string
	// Slots says what goes between the parts: the script's own value of that number, or for ^n its nth ?.
	Slots []int
	// Words holds the statement's words outside quotes, in capitals, and Line the line of the script that it starts on.
	Words []string
	Line  int
}

// gap stands for a value in the text of a script, which can't otherwise hold it.
const gap = "\x00"

// Split returns the statements of a script, which is given as the text around its values. With marks, a ? is a
// placeholder too, and ?? is a plain ?.
func (s *Syntax) Split(parts []string, marks bool) (pieces []Piece, err error) {
	if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(part, gap) }) {
		return nil, errors.New("the SQL has a NUL character")
	}
	text := strings.Join(parts, gap)
	var piece Piece
	var part strings.Builder
	var blocks nesting
	values, marked, line := 0, 0, 1
	endPart := func() { piece.Parts = append(piece.Parts, part.String()); part.Reset() }
	endPiece := func() {
		if endPart(); piece.Line > 0 {
			pieces = append(pieces, piece)
		}
		piece, blocks = Piece{}, nesting{}
	}
	for at := 0; at < len(text); {
		end, blank := s.token(text, at)
		token := text[at:end]
		if !blank && piece.Line == 0 && token != ";" {
			piece.Line = line
		}
		switch {
		case token == ";" && blocks.depth <= 0:
			endPiece()
		case token == gap:
			endPart()
			piece.Slots, values = append(piece.Slots, values), values+1
		case token == "?" && marks && strings.HasPrefix(text[end:], "?"):
			part.WriteString(token)
			end++
		case token == "?" && marks:
			endPart()
			piece.Slots, marked = append(piece.Slots, ^marked), marked+1
		case strings.Contains(token, gap):
			return nil, errors.New("a parameter stands inside quotes or a comment, where it can't be bound")
		default:
			if part.WriteString(token); isWordByte(token[0]) && token[0] != '$' {
				piece.Words = append(piece.Words, strings.ToUpper(token))
				blocks.see(piece.Words)
			} else if token == ";" {
				blocks.ended = false
			}
		}
		at, line = end, line+strings.Count(token, "\n")
	}
	endPiece()
	return pieces, nil
}

// nesting follows the blocks in the body of a trigger or a routine, whose semicolons don't end the statement.
type nesting struct {
	routine, ended bool
	depth          int
}

func (n *nesting) see(words []string) {
	ended := n.ended
	n.ended = false
	switch word := words[len(words)-1]; {
	case !n.routine:
		n.routine = words[0] == "CREATE" && len(words) <= 8 && !slices.Contains(words, "TABLE") &&
			slices.Contains([]string{"TRIGGER", "PROCEDURE", "FUNCTION", "EVENT"}, word)
	case ended && (word == "IF" || word == "LOOP" || word == "WHILE" || word == "REPEAT"):
		n.depth++ // such a block wasn't counted when it began
	case word == "BEGIN", word == "CASE" && !ended:
		n.depth++
	case word == "END":
		n.depth, n.ended = n.depth-1, true
	}
}

// token returns the end of the token that starts at, and whether it is a blank or a comment.
func (s *Syntax) token(text string, at int) (end int, blank bool) {
	rest := text[at:]
	until := func(from int, closer string) int {
		if i := strings.Index(rest[from:], closer); i >= 0 {
			return at + from + i + len(closer)
		}
		return len(text)
	}
	switch c := rest[0]; {
	case c <= ' ' && c != gap[0]:
		return at + 1, true
	case c == '#' && s.Hashes, strings.HasPrefix(rest, "--") && (!s.Hashes || len(rest) == 2 || rest[2] <= ' '):
		return until(1, "\n"), true
	case strings.HasPrefix(rest, "/*") && s.Dollars:
		return nestedCommentEnd(text, at), true
	case strings.HasPrefix(rest, "/*"):
		return until(2, "*/"), !s.Hashes || !strings.HasPrefix(rest, "/*!")
	case c == '\'' || c == '"' || c == '`' && !s.Dollars:
		return quotedEnd(text, at, s.Backslashes && c != '`'), false
	case c == '[' && s.Brackets:
		return until(1, "]"), false
	case s.Dollars && c|0x20 == 'e' && strings.HasPrefix(rest[1:], "'"):
		return quotedEnd(text, at+1, true), false
	case s.Dollars && c == '$':
		tag := 1
		for tag < len(rest) && isWordByte(rest[tag]) && rest[tag] != '$' {
			tag++
		}
		if tag < len(rest) && rest[tag] == '$' {
			return until(tag+1, rest[:tag+1]), false
		}
		return at + tag, false
	}
	for end = at; end < len(text) && isWordByte(text[end]); {
		end++
	}
	return max(end, at+1), false
}

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' || c >= 0x80
}

// quotedEnd returns the position after the quote that closes the one at start, or the text's end.
func quotedEnd(text string, start int, backslashes bool) int {
	for i := start + 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && backslashes, text[i] == text[start] && i+1 < len(text) && text[i+1] == text[start]:
			i++
		case text[i] == text[start]:
			return i + 1
		}
	}
	return len(text)
}

func nestedCommentEnd(text string, at int) int {
	for depth := 0; at+1 < len(text); at++ {
		switch text[at : at+2] {
		case "/*":
			depth, at = depth+1, at+1
		case "*/":
			if depth, at = depth-1, at+1; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}
