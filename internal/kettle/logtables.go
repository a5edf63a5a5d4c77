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
		if e.Tag != "trans-log-table" && e.Tag != "step-log-table" || f.isJob {
			s.refuse("logging to a "+e.Tag, "")
			continue
		}
		if e.Text("timeout_days") != "" {
			s.refuse("a log table's timeout_days", "")
		}
		t := &logTable{site: s, c: s.connection()}
		t.table = s.sql(s.table(t.c, "", t.c.quote), true)
		if e.Tag == "step-log-table" {
			if len(named) > 0 {
				logs = append(logs, M("database", t.c.url, "steps", named, "query", t.insert(batch, "")))
			}
			continue
		}
		id := t.column("ID_BATCH")
		logs = append(logs, M("database", t.c.url, "query", t.insert("COALESCE(MAX("+id+"), 0) + 1", " FROM "+t.table)))
		if steps := f.root.Child("info/log/step-log-table"); id != "" && steps.Text("connection") == e.Text("connection") {
			batch = "(SELECT MAX(" + id + ") FROM " + t.table + ")"
		}
	}
	return logs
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
	name := yamltext.Escape("'" + strings.ReplaceAll(strings.ReplaceAll(t.title, "'", "''"), `\`, "/") + "'")
	values := map[string]Raw{
		"ID_BATCH": batch, "CHANNEL_ID": "${run:id}", "TRANSNAME": name, "STATUS": "${run:status}", "ERRORS": "${run:errors}",
		"STARTDATE": "'1900-01-01 00:00:00'", "ENDDATE": "${run:started}", "DEPDATE": "${run:started}", "REPLAYDATE": "${run:started}",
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
	// A run's range of dates starts where that of its last good run ended.
	if end, errors, title := t.column("ENDDATE"), t.column("ERRORS"), t.column("TRANSNAME"); end != "" && errors != "" && title != "" {
		values["STARTDATE"] = "COALESCE(MAX(CASE WHEN " + title + " = " + name + " AND " + errors + " = 0 THEN " + end + " END), " + values["STARTDATE"] + ")"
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
