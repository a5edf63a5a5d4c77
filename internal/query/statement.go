package query

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostDigits is how many a DuckDB decimal has.
const mostDigits = 38

// Statement is a query whose values are yet to be bound.
type Statement interface {
	// Join returns the SQL, with what mark gives in the place of each value.
	Join(mark func(value int) string) string
}

// text returns the query in a form that can stand in brackets.
func (s *Step) text(mark func(int) string) string {
	text := s.options.Query.Join(mark)
	return strings.TrimRight(text[:len(text)-s.tail], " \t\n") + "\n"
}

func null(int) string { return "NULL" }

// bind returns the query and its arguments. DuckDB would round the text '1.5' to compare it with integers, so a value
// that is spelled as a number is one, unless its place calls for text.
func (s *Step) bind(ctx context.Context) (string, []any, error) {
	var args []any
	query := s.text(func(i int) string {
		text := s.options.Values[i]
		args = append(args, text)
		mark := "$" + strconv.Itoa(i+1)
		probe := func(other int) string {
			if other == i {
				return "$1"
			}
			return "NULL"
		}
		if !record.LooksNumeric(text) || wantsText(s.session.conn, s.text(probe)) {
			return mark
		}
		d, _ := value.ParseNumber(text)
		scale := max(int(d.Scale()), 0)
		digits := max(d.Precision()-int(d.Scale()), 1) + scale
		switch {
		case digits > mostDigits:
			return mark + "::VARCHAR::DOUBLE"
		case scale > 0 || digits > 18:
			return fmt.Sprintf("%s::VARCHAR::DECIMAL(%d, %d)", mark, digits, scale)
		case digits > 9:
			return mark + "::VARCHAR::BIGINT"
		}
		return mark + "::VARCHAR::INTEGER"
	})
	query, err := s.anchor(ctx, query, args)
	return query, args, err
}

var onlyComments = regexp.MustCompile(`^(?:[\s;]|--[^\n]*|/\*(?:[^*]|\*+[^*/])*\*+/)*$`)

// checkSyntax refuses anything but one query, and finds where that ends.
func (s *Step) checkSyntax(ctx context.Context) error {
	if err := s.parse(ctx); err != nil {
		return err
	}
	text := s.options.Query.Join(null)
	const mostTried = 100
	early := strings.Count(text, ";") - mostTried
	for at, c := range text {
		if c != ';' {
			continue
		}
		if early--; early < 0 && onlyComments.MatchString(text[at:]) {
			if s.tail = len(text) - at; s.parse(ctx) == nil { // otherwise it is within quotes or a comment
				return nil
			}
		}
	}
	s.tail = 0
	return nil
}

func (s *Step) parse(ctx context.Context) error {
	query := s.text(null)
	tree, err := s.session.text(ctx, serialize, query)
	if err != nil {
		return s.explain(err, "", 0)
	}
	var parsed struct {
		Type       string `json:"error_type"`
		Message    string `json:"error_message"`
		Position   string
		Statements []json.RawMessage
	}
	switch err := json.Unmarshal([]byte(tree), &parsed); {
	case err != nil:
		return err
	case parsed.Type == "parser":
		return diag.Errorf(s.place(query, parsed.Position, 0), "%s", parsed.Message)
	case len(parsed.Statements) != 1:
		return diag.Errorf(s.options.At, "the sql step takes one query, such as a SELECT").
			Hint("a write step stores its rows; a PIVOT needs its IN list, so that the columns are known before the run")
	}
	return nil
}

// column is a column of the result, with DuckDB's name for its type.
type column struct{ name, duckType string }

func (s *Step) describe(ctx context.Context) (columns []column, _ error) {
	const prefix = "DESCRIBE FROM ("
	query, args, err := s.bind(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := s.session.conn.QueryContext(ctx, prefix+query+")", args...)
	if err != nil {
		return nil, s.explain(err, query, len(prefix))
	}
	defer rows.Close()
	for rows.Next() {
		var c column
		var ignored any
		if err := rows.Scan(&c.name, &c.duckType, &ignored, &ignored, &ignored, &ignored); err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	return columns, rows.Err()
}

// unkept finds, outside quotes, the types that Parquet would change or that rows have nothing like.
var unkept = regexp.MustCompile(`"[^"]*"|ENUM\((?:'[^']*'|[, ])*\)|TIME WITH TIME ZONE|\b(?:U?HUGEINT|BIGNUM|INTERVAL|UUID|BIT|JSON|GEOMETRY)\b`)

// kept returns the expression by which a column is stored.
func (c column) kept() string {
	name := identifier(c.name)
	if c.duckType == "DATE" || strings.HasPrefix(c.duckType, "TIMESTAMP") && !strings.HasSuffix(c.duckType, "]") {
		return fmt.Sprintf("CASE WHEN isinf(%s) THEN error(%s) ELSE %[1]s END", name, literal("column "+name+" has an infinite date, which a row can't hold"))
	}
	as := unkept.ReplaceAllStringFunc(c.duckType, func(found string) string {
		switch {
		case found == `"NULL"` && c.duckType == found:
		case found[0] == '"':
			return found
		case strings.HasSuffix(found, "HUGEINT"):
			return "DECIMAL(38, 0)"
		}
		return "VARCHAR"
	})
	if strings.HasPrefix(as, "UNION(") || as == "VARIANT" {
		as = "VARCHAR"
	}
	return name + "::" + as
}

// store runs the query, or with a limit of 0 only settles its types, and writes the result as Parquet.
func (s *Step) store(ctx context.Context, columns []column, limit string) error {
	var list []string
	for _, c := range columns {
		list = append(list, c.kept()+" AS "+identifier(c.name))
	}
	query, args, err := s.bind(ctx)
	if err != nil {
		return err
	}
	prefix := "COPY (SELECT " + strings.Join(list, ", ") + " FROM ("
	err = s.session.exec(ctx, prefix+query+") "+limit+") TO "+literal(s.session.path(resultFile))+" (FORMAT parquet, COMPRESSION uncompressed)", args...)
	if err != nil {
		return s.explain(err, query, len(prefix))
	}
	return nil
}

// explain words an error of DuckDB's, from a statement that had the query at an offset.
func (s *Step) explain(err error, query string, offset int) error {
	var found struct {
		Type     string `json:"exception_type"`
		Message  string `json:"exception_message"`
		Position string
	}
	text := err.Error()
	if errors.Is(err, context.Canceled) || json.NewDecoder(strings.NewReader(text[max(strings.Index(text, "{"), 0):])).Decode(&found) != nil {
		return diag.At(s.options.At, err)
	}
	lines := strings.Split(strings.TrimSpace(found.Message), "\n")
	explained := diag.Errorf(s.place(query, found.Position, offset), "%s", lines[0])
	switch found.Type {
	case "Catalog":
		if strings.HasPrefix(lines[0], "Table with name") {
			return explained.Hint("the tables are input, and the steps above this one by their names")
		}
	case "Permission":
		return explained.Hint("a file outside the flow's folder needs --allow files")
	case "IO":
		if strings.Contains(lines[0], "write") && strings.Contains(lines[0], s.session.folder.Path) {
			return scratch.Explain(errors.New(strings.ToLower(lines[0][strings.LastIndex(lines[0], ": ")+len(": "):])))
		}
	case "Out of Memory":
		if strings.Contains(lines[0], "failed to offload") {
			return scratch.Explain(errors.New("there is no room for what the query spills"))
		}
		return explained.Hint("this part of the query can't spill to disk; give the sql step a larger memory_mb")
	}
	const mostHints = 3
	for _, line := range lines[1:min(len(lines), 1+mostHints)] {
		if line = strings.TrimSpace(line); line != "" {
			explained = explained.Hint("%s", line)
		}
	}
	return explained
}

// place returns where a byte of a statement is: in the flow file if that spells the query as it is, or else in the query.
func (s *Step) place(query, position string, offset int) diag.Span {
	at := s.options.At
	start, err := strconv.Atoi(position)
	if start -= offset; err != nil || start < 0 || start >= len(query) || at.Source == nil {
		return at
	}
	size := max(strings.IndexAny(query[start:], " \t\n,()"), 1)
	if first := strings.Index(at.Text(), strings.TrimSuffix(query, "\n")); first >= 0 {
		start += at.Start + first
		return diag.Span{Source: at.Source, Start: start, End: start + size}
	}
	line, _ := at.Position()
	return diag.Span{Source: &diag.Source{Name: fmt.Sprintf("%s:%d, query", at.Source.Name, line), Text: query}, Start: start, End: start + size}
}
