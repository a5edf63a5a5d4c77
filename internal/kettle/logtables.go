package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// logTable is a table in which Kettle records each run of a transformation, or each step of one.
type logTable struct {
	*site
	c     *connection
	table Raw
}

// runLog translates the log tables. named lists the steps that the flow has under Kettle's names.
func (f *file) runLog(named []string) (logs List) {
	batch := Raw("0")
	for _, e := range f.logTables() {
		s := f.site(nil).near(e)
		s.Element = e
		if e.Tag == "perf-log-table" && !f.root.Bool("info/capture_step_performance") {
			continue
		}
		if e.Tag != "trans-log-table" && e.Tag != "step-log-table" || f.isJob {
			s.refuse("logging to a "+e.Tag, "")
			continue
		}
		t := newLogTable(s)
		if days := strings.TrimSpace(e.Text("timeout_days")); days != "" && days != "0" {
			query := "DELETE FROM " + t.table + " WHERE " + cmp.Or(t.column("LOGDATE"), t.column("LOG_DATE")) + " < ${run:expired}"
			if title := t.column("TRANSNAME"); title != "" {
				query += " AND " + title + " = " + t.titleText()
			}
			logs = append(logs, M("database", t.c.url, "keep_days", s.expand(days), "query", query))
		}
		if e.Tag == "step-log-table" {
			if len(named) > 0 {
				logs = append(logs, M("database", t.c.url, "steps", named, "query", t.insert(batch, "")))
			}
			continue
		}
		if f.root.Text("info/maxdate/table") != "" || f.root.Has("info/dependencies/dependency") {
			s.refuse("a date range with a maximum or dependencies", "")
		}
		id := t.column("ID_BATCH")
		logs = append(logs, M("database", t.c.url, "query", t.insert("COALESCE(MAX("+id+"), 0) + 1", " FROM "+t.table)))
		if steps := f.root.Child("info/log/step-log-table"); id != "" && steps.Text("connection") == e.Text("connection") {
			batch = "(SELECT MAX(" + id + ") FROM " + t.table + ")"
		}
	}
	return logs
}

func newLogTable(s *site) *logTable {
	t := &logTable{site: s, c: s.connection()}
	t.table = s.sql(s.table(t.c, "", t.c.quote), true)
	return t
}

func (t *logTable) titleText() Raw {
	return yamltext.Escape("'" + strings.ReplaceAll(strings.ReplaceAll(t.title, "'", "''"), `\`, "/") + "'")
}

// earliest is where the range of dates of a first run starts.
const earliest = "1900-01-01 00:00:00"

// rangeStart returns SQL for where a run's range of dates starts: where that of the last good run ended.
func (t *logTable) rangeStart() Raw {
	if end, errors, title := t.column("ENDDATE"), t.column("ERRORS"), t.column("TRANSNAME"); end != "" && errors != "" && title != "" {
		return "COALESCE(MAX(CASE WHEN " + title + " = " + t.titleText() + " AND " + errors + " = 0 THEN " + end + " END), '" + earliest + "')"
	}
	return "'" + earliest + "'"
}

// addRangeStart adds a field with the start of the run's range of dates.
func (s *step) addRangeStart(name string) {
	name = s.create(newField(name, kDate))
	e := s.root.Child("info/log/trans-log-table")
	if !slices.Contains(s.logTables(), e) {
		s.add("constants", M(name, M("value", earliest, "type", "timestamp")))
		return
	}
	at := s.near(e)
	at.Element = e
	t := newLogTable(at)
	s.add("query", M("database", t.c.url, "query", "SELECT "+t.rangeStart()+" AS since FROM "+t.table, "rows", "first", "columns", M(name, "since"),
		"types", M(name, "timestamp"), "cache", true))
}

func (f *file) logTables() (tables []*xmltree.Element) {
	for _, parent := range append(f.root.All("info/log"), f.root) {
		for _, e := range parent.Children {
			if strings.HasSuffix(e.Tag, "-log-table") {
				tables = append(tables, e)
			}
		}
	}
	return slices.DeleteFunc(tables, func(e *xmltree.Element) bool { return e.Text("connection") == "" || e.Text("table") == "" })
}

// column returns the name of the column that Kettle knows by an id, or "" if it is switched off.
func (t *logTable) column(id string) Raw {
	for _, e := range t.All("field") {
		if e.Text("id") == id && e.Bool("enabled") {
			return yamltext.Escape(t.c.quote(cmp.Or(e.Text("name"), id)))
		}
	}
	return ""
}

// insert returns the statement that adds a row. from is what the batch's number is computed over.
func (t *logTable) insert(batch, from Raw) Raw {
	// The range ends at the same instant that SystemInfo gives for it, so that no row falls between two runs.
	const start = "${now:yyyy-MM-dd HH:mm:ss.SSS}"
	values := map[string]Raw{
		"ID_BATCH": batch, "CHANNEL_ID": "${run:id}", "TRANSNAME": t.titleText(), "STATUS": "${run:status}", "ERRORS": "${run:errors}",
		"STARTDATE": t.rangeStart(), "ENDDATE": start, "DEPDATE": start, "REPLAYDATE": start,
		"LOGDATE": "${run:ended}", "LOG_DATE": "${run:ended}", "LOG_FIELD": "${run:log}", "EXECUTING_SERVER": "${host:name}",
		"EXECUTING_USER": "NULL", "CLIENT": "'rowsmith'", "STEPNAME": "${step:name}", "STEP_COPY": "0", "LINES_UPDATED": "0",
	}
	for _, count := range []string{"read", "written", "input", "output", "rejected"} {
		if id := "LINES_" + strings.ToUpper(count); from == "" {
			values[id] = Raw("${step:" + count + "}")
		} else {
			values[id] = "0"
		}
	}
	var columns, selected []string
	for _, e := range t.All("field") {
		id := e.Text("id")
		if t.column(id) == "" {
			continue
		}
		if values[id] == "" || e.Text("subject") != "" {
			t.near(e).refuse("a log table's "+id, "the log table's column %s is not supported as it is set", id)
		}
		columns, selected = append(columns, string(t.column(id))), append(selected, string(values[id]))
	}
	if len(columns) == 0 {
		t.refuse("a log table with no columns", "")
	}
	list := strings.Join(selected, ",\n  ")
	if !strings.Contains(list, "MAX(") {
		from = ""
	}
	return "INSERT INTO " + t.table + Raw(" ("+strings.Join(columns, ", ")+")\nSELECT "+list) + from
}
