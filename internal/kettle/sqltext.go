package kettle

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// sql returns statements as a flow has them. Kettle pastes variables into SQL, if it is told to.
func (s *site) sql(text string, variables bool) Raw {
	if text = strings.TrimSpace(plainLines(text)); text == "" {
		s.refuse("a step with no SQL", "it has no SQL")
	}
	if variables {
		return s.fill(text, required|asData|inSQL)
	}
	return yamltext.Escape(text)
}

// forbids refuses a file that the options don't let the translation read.
func (s *site) forbids(path string) bool {
	err := s.options.allow(path)
	if err != nil {
		s.refuse("a file that may not be read", "%v", err)
	}
	return err != nil
}

// sqlFile returns the text of a file of SQL. Its variables are Kettle's, so it is translated too.
func (s *site) sqlFile(name string) string {
	path := s.around.beside(localPath(s.now(name)))
	if s.forbids(path) {
		return "SELECT 1"
	}
	src, err := flow.ReadSource(path)
	if err != nil {
		s.refuse("a file of SQL that can't be read", "%v", err)
		return "SELECT 1"
	}
	s.note("The SQL is that of %s.", filepath.Base(path))
	return src.Text
}

// sqlParts matches a quoted text or name, a comment, or a question mark outside those.
const sqlParts = `'[^']*'|"[^"]*"|` + "`[^`]*`" + `|--[^\n]*|(?s:/\*.*?\*/)|\?`

// marks counts the placeholders of SQL.
func marks(sql string) (n int) {
	for _, part := range regexp.MustCompile(sqlParts).FindAllString(sql, -1) {
		if part == "?" {
			n++
		}
	}
	return n
}

var needsNoQuotes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([\pL_][\pL\pN_]*|.*\$\{.*|["` + "`" + `\[].*)$`)
})

// quote returns a name for SQL. Like Kettle, it quotes only one that needs it, and leaves others to the database's case.
func (c *connection) quote(name string) string {
	const reserved = " all and as asc by case check column default desc end from group in index key limit not null of on or order " +
		"primary references select table to union unique user values when where "
	if needsNoQuotes().MatchString(name) && !strings.Contains(reserved, " "+strings.ToLower(name)+" ") && c.attributes["QUOTE_ALL_FIELDS"] != "Y" {
		return name
	}
	mark := `"`
	if c.scheme() == "mysql" {
		mark = "`"
	}
	return mark + strings.ReplaceAll(name, mark, mark+mark) + mark
}

// table returns the name of a table, with its schema. parent is the element that has both.
func (s *site) table(c *connection, parent string, quote func(string) string) string {
	name := strings.TrimSpace(s.Text(parent + "table"))
	if name == "" {
		s.refuse("a step with no table", "it names no table")
	}
	schema := strings.TrimSpace(s.Text(parent + "schema"))
	if value, unset := s.resolve(schema); unset == "" && value == "" {
		s.now(schema)
		schema = ""
	}
	if schema = cmp.Or(schema, c.attributes["PREFERRED_SCHEMA_NAME"]); schema != "" {
		return quote(schema) + "." + quote(name)
	} else if schema, table, found := strings.Cut(name, "."); found && !hasVariable(name) {
		return quote(schema) + "." + quote(table)
	}
	return quote(name)
}

// unquoted returns a name as a write step takes it.
func unquoted(name string) string {
	if len(name) > 2 && slices.Contains([]string{"``", "[]", `""`}, name[:1]+name[len(name)-1:]) {
		return name[1 : len(name)-1]
	}
	return name
}

// condition is the keys of a lookup in a table.
type condition struct {
	sql  string
	bind []string
	// columns holds the field for each column, if they are all compared with =.
	columns Map
}

func (s *step) keyCondition(c *connection, keys []*xmltree.Element) (where condition) {
	var terms []string
	equal := true
	for _, key := range keys {
		column, operator := key.Text("field"), strings.ToUpper(strings.TrimSpace(cmp.Or(key.Text("condition"), "=")))
		bind := func(option string) { where.bind = append(where.bind, s.field(key.Text(option)).name) }
		term := c.quote(column)
		switch operator {
		case "IS NULL", "IS NOT NULL":
			term += " " + operator
		case "BETWEEN":
			bind("name")
			bind("name2")
			term += " BETWEEN ? AND ?"
		case "= ~NULL":
			bind("name")
			bind("name")
			term = "(" + term + " = ? OR " + term + " IS NULL AND CAST(? AS CHAR) IS NULL)"
		case "=", "<>", "<", "<=", ">", ">=", "LIKE":
			bind("name")
			term += " " + operator + " ?"
		default:
			s.refuse("the condition "+operator, "the condition %s is not supported", diag.Quote(operator))
		}
		if key.Ignore("name", "name2"); operator == "=" && !slices.ContainsFunc(where.columns, func(e entry) bool { return e.Key == unquoted(column) }) {
			where.columns = where.columns.Set(unquoted(column), where.bind[len(where.bind)-1])
		} else {
			equal = false
		}
		terms = append(terms, term)
	}
	if where.sql = strings.Join(terms, " AND "); !equal {
		where.columns = nil
	}
	return where
}
