package kettle

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"TableInput"}, role: source, translate: tableInput})
	register(translator{types: []string{"DBLookup"}, stateless: true, errorCode: "DBL001", translate: databaseLookup})
	register(translator{types: []string{"DBJoin"}, stateless: true, errorCode: "DBJOIN001", translate: databaseJoin})
	register(translator{types: []string{"ExecSQL"}, role: target, errorCode: "ExecSQL001", translate: executeSQL})
}

func tableInput(s *step) {
	c, text := s.connection(), s.Text("sql")
	if name := s.Text("sql_from_file"); name != "" {
		text = s.sqlFile(name)
	}
	var named []string
	if s.Bool("use_named_parameters") {
		text = regexp.MustCompile(sqlParts+`|\$?\{[^{}]+\}`).ReplaceAllStringFunc(text, func(part string) string {
			if part[0] != '{' {
				return part
			}
			named = append(named, strings.TrimSpace(part[1:len(part)-1]))
			return "?"
		})
	}
	spec := M("database", c.url, "query", s.sql(text, s.Bool("variables_active")))
	// What Kettle remembers of the columns may be out of date, so they stay unknown.
	s.Ignore("row-meta", "cached_row_meta_active", "lazy_conversion_active")
	eachRow, count := s.Bool("execute_each_row"), marks(text)
	if from := s.Text("lookup"); from == "" || count == 0 && !eachRow {
		if count > 0 && s.fed {
			s.refuse("a query whose arguments have no source", "its query has a ?, but it takes arguments from no step")
		}
		if s.preparesDatabase(c) {
			s.add("generate", M("count", 1))
			s.add("query", append(spec, M("rows", "all", "missing", "skip", "keep_fields", Keep(false))...))
		} else {
			s.add("read", spec)
		}
	} else {
		s.stream = s.info(from)
		bind := s.fields.names()
		if named != nil || count == 0 {
			bind = named
		} else if s.fields.open {
			bind = nil
		} else if count != len(s.fields.list) {
			s.refuse("a query whose arguments come from several rows", "its query has %d placeholders, but the rows of %s have %d fields",
				count, diag.Quote(from), len(s.fields.list))
		}
		s.add("query", append(spec, M("bind", bind, "bind_all", bind == nil && count > 0, "rows", "all", "missing", "skip", "keep_fields", Keep(false))...))
	}
	s.fields = &layout{open: true}
	if limit := strings.TrimSpace(s.Text("limit")); eachRow && s.fed && limit != "" && limit != "0" {
		s.refuse("a limit for each row's query", "")
	} else {
		s.limit(limit)
	}
}

// preparesDatabase reports whether SQL runs on the step's connection before any query does. A read step wouldn't see
// what that changes, since it is outside the run's transaction.
func (s *step) preparesDatabase(c *connection) bool {
	return strings.TrimSpace(c.attributes["SQL_CONNECT"]) != "" || slices.ContainsFunc(s.root.All("step|transform"), func(e *xmltree.Element) bool {
		return strings.EqualFold(e.Text("type"), "ExecSQL") && !e.Bool("execute_each_row") && strings.EqualFold(e.Text("connection"), s.Text("connection"))
	})
}

func databaseLookup(s *step) {
	c := s.connection()
	where := s.keyCondition(c, s.All("lookup/key"))
	var selected []string
	var changes []change
	columns, defaults := Map{}, Map{}
	for _, e := range s.All("lookup/value") {
		column := e.Text("name")
		f := s.fields.add(newField(cmp.Or(e.Text("rename"), column), s.kind(e.Text("type"))))
		if !strings.Contains(","+strings.Join(selected, ",")+",", ","+c.quote(column)+",") {
			selected = append(selected, c.quote(column))
		}
		columns = columns.Set(f.name, unquoted(column))
		from := newField(f.name, unknown)
		from.trim = trimOf(e.Text("trim_type"))
		converted := conversion(from, f)
		if converted.Trim = from.trim; e.Text("default") != "" {
			// Kettle reads a default by its type's default mask, as the conversion does.
			s.parse(f, e.Text("default"))
			defaults = defaults.Set(f.name, e.Text("default"))
		}
		changes = append(changes, converted)
	}
	query := "SELECT " + cmp.Or(strings.Join(selected, ", "), "1 AS found") + " FROM " + s.table(c, "lookup/", c.quote)
	if where.sql != "" {
		query += " WHERE " + where.sql
	}
	if order := s.Text("lookup/orderby"); strings.TrimSpace(order) != "" {
		query += " ORDER BY " + order
	}
	rows, missing := "first", "keep"
	if s.Bool("lookup/fail_on_multiple") {
		rows = "one"
	}
	if _, errorTarget := s.errorHop(); s.Bool("lookup/eat_row_on_failure") {
		missing, defaults = "skip", nil
	} else if errorTarget != nil {
		missing, defaults = "error", nil
	}
	s.Ignore("cache_load_all", "cache_size")
	s.catch(s.add("query", M("database", c.url, "query", s.sql(query, true), "bind", where.bind, "rows", rows, "missing", missing,
		"defaults", defaults, "columns", columns, "cache", s.Bool("cache"))))
	if s.convert(changes...); len(selected) == 0 {
		s.add("drop", "found")
	}
}

func databaseJoin(s *step) {
	var bind []string
	for _, e := range s.All("parameter/field") {
		bind = append(bind, s.field(e.Text("name")).name)
	}
	s.Ignore("parameter", "cache_size")
	spec := M("database", s.connection().url, "query", s.sql(s.Text("sql"), s.Bool("replace_vars")), "bind", bind, "rows", "all", "missing", "skip")
	if most := s.Int("rowlimit", 0); most > 0 {
		spec = spec.Set("limit", most)
	}
	if s.Bool("outer_join") {
		spec = spec.Set("missing", "keep")
	}
	s.add("query", spec.Set("cache", s.Bool("cache")))
	s.fields.open = true
}

func executeSQL(s *step) {
	c, text, variables := s.connection(), s.Text("sql"), s.Bool("replace_variables")
	s.Ignore("single_statement")
	if !s.Bool("execute_each_row") {
		// Kettle runs the SQL as it starts, reads no input, and gives one row with no fields.
		s.Ignore("arguments", "set_params", "quoteString")
		s.fields = &layout{}
		s.add("generate", M("count", 1))
		s.add("execute", M("database", c.url, "query", s.sql(text, variables), "once", true))
		return
	}
	if !s.fed {
		s.Ignore("")
		return
	}
	var arguments []field
	var bind []string
	for _, e := range s.All("arguments/argument") {
		arguments = append(arguments, s.field(e.Text("name")))
		bind = append(bind, arguments[len(arguments)-1].name)
	}
	if quoted := s.Bool("quoteString"); !s.Bool("set_params") {
		text, bind = s.bindPasted(text, arguments, quoted), bind[:min(len(bind), strings.Count(text, "?"))]
	}
	s.independent = true
	s.add("execute", M("database", c.url, "query", s.sql(text, variables), "bind", bind))
}

// bindPasted turns each ? that Kettle would replace by a field's text into a placeholder, where the two mean the same.
func (s *step) bindPasted(sql string, arguments []field, quoted bool) string {
	next := 0
	return regexp.MustCompile(sqlParts).ReplaceAllStringFunc(sql, func(part string) string {
		count := strings.Count(part, "?")
		if count == 0 {
			return part
		} else if next += count; next > len(arguments) {
			s.refuse("SQL with too few arguments", "its SQL has more question marks than it has arguments")
			return part
		}
		switch f := arguments[next-1]; {
		case f.kind == kString && (part == "'?'" && !quoted || part == "?" && quoted):
			return "COALESCE(?, '')"
		case f.kind != kString && (part == "'?'" || part == "?"):
			return "?"
		}
		s.refuse("a field that is pasted into SQL", "it pastes the field %s into its SQL, where it can't be a bound value", diag.Quote(arguments[next-1].name))
		return part
	})
}
