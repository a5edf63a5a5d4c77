package kettle

import (
	"cmp"
	"slices"
	"strings"
)

func init() {
	register(translator{types: []string{"TableOutput"}, role: target, stateless: true, errorCode: "TOP001", translate: tableOutput})
	register(translator{types: []string{"InsertUpdate"}, stateless: true, errorCode: "ISU001", translate: insertUpdate})
	register(translator{types: []string{"Update"}, stateless: true, errorCode: "UPD001", translate: updateRows})
	register(translator{types: []string{"Delete"}, stateless: true, errorCode: "DEL001", translate: deleteRows})
}

// load returns the keys of a write step. A run is one transaction, so there are no commits or batches to size.
func (s *step) load(c *connection, parent, mode string) Map {
	s.Ignore("commit", "use_batch")
	spec := M("database", c.url, "table", s.expand(s.table(c, parent, unquoted)), "mode", mode)
	if mode == "append" || mode == "upsert" {
		spec = spec.Set("create", Keep(false))
	}
	// As through JDBC, a number is rounded to fit its column, and a date loses its time of day.
	return spec.Set("round", mode != "delete")
}

func tableOutput(s *step) {
	s.Ignore("partitioning_field", "partitioning_daily", "partitioning_monthly", "tablename_field", "tablename_in_table", "return_field")
	if s.Bool("tablename_in_field") {
		s.refuse("the option tablename_in_field", "taking the table's name from a field is not supported")
		s.Ignore("")
		return
	}
	truncates, evenIfEmpty := s.Bool("truncate"), !s.Bool("only_when_have_rows")
	if !s.fed && (!truncates || !evenIfEmpty) {
		s.Ignore("")
		return
	}
	c := s.connection()
	if !s.fed {
		s.add("generate", M("count", 1))
		s.add("execute", M("database", c.url, "query", s.sql("DELETE FROM "+s.table(c, "", c.quote), true), "once", true))
		s.Ignore("")
		s.from = nil
		return
	}
	spec, columns := s.load(c, "", "append"), Map{}
	if truncates {
		spec = spec.Set("mode", "replace").Set("allow_empty", evenIfEmpty)
	}
	if s.Bool("auto_update_table_structure") {
		spec = slices.DeleteFunc(spec, func(e entry) bool { return e.Key == "create" })
	}
	if s.Bool("specify_fields") {
		for _, e := range s.All("fields/field") {
			columns = columns.Set(unquoted(e.Text("column_name")), s.field(e.Text("stream_name")).name)
		}
		if len(columns) == 0 {
			s.refuse("an output with no fields", "it is to write only the fields that it lists, but lists none")
		}
	}
	s.Ignore("fields")
	s.emptyToNull(fieldsOf(columns)...)
	// Keys that no step takes needn't be fetched.
	if s.Text("return_field") == "" || len(s.outputs) == 0 {
		s.Ignore("return_keys")
	}
	loaded := s.add("write", spec.Set("columns", columns))
	s.catch(loaded)
	if _, errorTarget := s.errorHop(); s.Bool("ignore_errors") && errorTarget == nil {
		loaded.step.errors = Keep(Map{})
	}
}

// assignments is the columns that a step stores, each with its field.
type assignments struct {
	all, updated Map
}

func (s *step) assignments() (a assignments) {
	for _, e := range s.All("lookup/value") {
		column := unquoted(e.Text("name"))
		name := s.field(cmp.Or(e.Text("rename"), column)).name
		if a.all = a.all.Set(column, name); e.BoolOr("update", true) {
			a.updated = a.updated.Set(column, name)
		}
	}
	return a
}

func keysOf(m Map) (keys []string) {
	for _, e := range m {
		keys = append(keys, e.Key)
	}
	return keys
}

func fieldsOf(m Map) (names []string) {
	for _, e := range m {
		names = append(names, fieldFor(m, e.Key))
	}
	return names
}

// fieldFor returns the field that a column gets, or "".
func fieldFor(m Map, column string) string {
	if i := slices.IndexFunc(m, func(e entry) bool { return strings.EqualFold(e.Key, column) }); i >= 0 {
		name, _ := m[i].Value.(string)
		return name
	}
	return ""
}

// updateSQL returns the statement that changes the rows that meet a condition, and the fields for its placeholders.
func updateSQL(c *connection, table string, set Map, where condition) (sql string, bind []string) {
	var terms []string
	for _, e := range set {
		terms, bind = append(terms, c.quote(e.Key)+" = ?"), append(bind, fieldFor(set, e.Key))
	}
	return "UPDATE " + table + " SET " + strings.Join(terms, ", ") + "\nWHERE " + where.sql, append(bind, where.bind...)
}

func (s *step) keys(c *connection) condition {
	where := s.keyCondition(c, s.All("lookup/key"))
	if where.sql == "" {
		s.refuse("a step with no keys", "it lists no keys")
	}
	return where
}

func insertUpdate(s *step) {
	c := s.connection()
	where, values := s.keys(c), s.assignments()
	if s.Bool("update_bypassed") {
		values.updated = nil
	}
	spec := s.load(c, "lookup/", "upsert")
	s.emptyToNull(append(fieldsOf(values.all), where.bind...)...)
	stored := func(key entry) bool {
		return strings.EqualFold(fieldFor(values.all, key.Key), fieldFor(where.columns, key.Key))
	}
	if where.columns != nil && !slices.ContainsFunc(where.columns, func(key entry) bool { return !stored(key) }) {
		var keys, insertOnly []string
		for _, column := range keysOf(values.all) {
			if fieldFor(where.columns, column) != "" {
				keys = append(keys, column)
			} else if fieldFor(values.updated, column) == "" {
				insertOnly = append(insertOnly, column)
			}
		}
		s.catch(s.add("write", append(spec, M("key", keys, "columns", values.all, "insert_only", insertOnly)...)))
		return
	}
	// Keys that aren't simply the stored columns need statements of their own.
	table, sql, bind := s.table(c, "lookup/", c.quote), "", []string(nil)
	if len(values.updated) > 0 {
		sql, bind = updateSQL(c, table, values.updated, where)
		sql += ";\n"
	}
	var columns []string
	for _, column := range keysOf(values.all) {
		columns, bind = append(columns, c.quote(column)), append(bind, fieldFor(values.all, column))
	}
	if len(columns) == 0 {
		s.refuse("an output with no fields", "it lists no fields to store")
		return
	}
	sql += "INSERT INTO " + table + " (" + strings.Join(columns, ", ") + ")\nSELECT ?" + strings.Repeat(", ?", len(columns)-1) +
		" FROM (SELECT 1) AS one\nWHERE NOT EXISTS (SELECT 1 FROM " + table + " WHERE " + where.sql + ")"
	s.catch(s.add("execute", M("database", c.url, "query", s.sql(sql, true), "bind", append(bind, where.bind...))))
}

func updateRows(s *step) {
	c := s.connection()
	where, values := s.keys(c), s.assignments()
	spec, lenient := s.load(c, "lookup/", "update"), s.Bool("skip_lookup")
	if lenient = s.Bool("error_ignored") || lenient; !s.Bool("error_ignored") {
		s.Ignore("ignore_flag_field")
	}
	s.emptyToNull(append(fieldsOf(values.all), where.bind...)...)
	columns, simple := slices.Clone(values.all), where.columns != nil
	for _, key := range where.columns {
		if name := fieldFor(columns, key.Key); name == "" {
			columns = append(columns, key)
		} else if simple = simple && strings.EqualFold(name, fieldFor(where.columns, key.Key)); simple {
			columns[slices.IndexFunc(columns, func(e entry) bool { return strings.EqualFold(e.Key, key.Key) })].Key = key.Key
		}
	}
	switch {
	case simple && lenient:
		spec = spec.Set("missing", "ignore")
		fallthrough
	case simple:
		s.catch(s.add("write", append(spec, M("key", keysOf(where.columns), "columns", columns)...)))
	default:
		table := s.table(c, "lookup/", c.quote)
		if !lenient {
			s.catch(s.add("query", M("database", c.url, "query", s.sql("SELECT 1 AS row_to_update FROM "+table+" WHERE "+where.sql, true),
				"bind", where.bind, "rows", "first")))
			s.add("drop", "row_to_update")
		}
		sql, bind := updateSQL(c, table, values.all, where)
		s.catch(s.add("execute", M("database", c.url, "query", s.sql(sql, true), "bind", bind)))
	}
}

func deleteRows(s *step) {
	c := s.connection()
	where, spec := s.keys(c), s.load(c, "lookup/", "delete")
	if where.columns != nil {
		s.catch(s.add("write", append(spec, M("key", keysOf(where.columns), "columns", where.columns)...)))
		return
	}
	s.add("execute", M("database", c.url, "query", s.sql("DELETE FROM "+s.table(c, "lookup/", c.quote)+" WHERE "+where.sql, true), "bind", where.bind))
}
