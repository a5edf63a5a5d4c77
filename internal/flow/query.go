package flow

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Query is SQL in which each ${NAME} is a value to be bound, and only ${sql:NAME} has been pasted.
type Query struct {
	// Parts holds the text around the Values, so it has one more. It is nil if the key wasn't given.
	Parts  []string
	Values []string
	At     diag.Span
}

// Join returns the SQL, with what mark gives in the place of each value.
func (q Query) Join(mark func(value int) string) string {
	var sql strings.Builder
	for i, part := range q.Parts {
		if sql.WriteString(part); i < len(q.Values) {
			sql.WriteString(mark(i))
		}
	}
	return sql.String()
}

func (q *Query) decode(p *params, n *node, what string) error {
	if err := n.expect(scalar, what); err != nil {
		return err
	}
	if strings.TrimSpace(n.text) == "" {
		return diag.Errorf(n.at, "%s is empty", what)
	}
	var part strings.Builder
	q.At = n.at
	err := p.walk(n, &part, func(name string) (string, error) {
		if pasted, ok := strings.CutPrefix(name, "sql:"); ok {
			return p.lookup(pasted)
		}
		value, err := p.lookup(name)
		q.Parts, q.Values = append(q.Parts, part.String()), append(q.Values, value)
		part.Reset()
		return "", err
	})
	q.Parts = append(q.Parts, part.String())
	if err != nil {
		return err
	}
	return q.checkUnquoted()
}

// checkUnquoted refuses '${NAME}', in which a placeholder would be taken for text.
func (q Query) checkUnquoted() error {
	closer := ""
	for i, part := range q.Parts[:len(q.Values)] {
		if closer = openAfter(part, closer); closer != "" {
			return diag.Errorf(q.At, "parameter %d of this SQL stands inside quotes or a comment, where it can't be bound", i+1).
				Hint("write ${NAME} bare, as in WHERE city = ${city}; ${sql:NAME} pastes a parameter's text")
		}
	}
	return nil
}

// openAfter returns what would close the quote or the comment that is open after some SQL, given what was before it.
func openAfter(sql, closer string) string {
	for sql != "" {
		if closer != "" {
			_, rest, closed := strings.Cut(sql, closer)
			if !closed {
				break
			}
			sql, closer = rest, ""
			continue
		}
		width := 1
		switch {
		case sql[0] == '\'' || sql[0] == '"' || sql[0] == '`':
			closer = sql[:1]
		case strings.HasPrefix(sql, "--"):
			closer = "\n"
		case strings.HasPrefix(sql, "/*"):
			closer, width = "*/", 2
		}
		sql = sql[width:]
	}
	return closer
}
