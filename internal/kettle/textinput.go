package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"CsvInput"}, role: source, errorCode: "CSVINPUT001", translate: csvInput})
	register(translator{types: []string{"TextFileInput", "TextFileInput2", "OldTextFileInput"}, role: source, translate: textFileInput})
}

// columns lists the fields of a file, which start as text, and returns them as they are to be.
func (s *step) columns() (fields []field, lines []*xmltree.Element) {
	lines = s.All("fields/field")
	for _, e := range lines {
		f := s.readField(e)
		if f.kind == unknown {
			f.kind = kString
		}
		f.name = s.fields.add(newField(cmp.Or(f.name, "Field"), kString)).name
		fields = append(fields, f)
	}
	if len(fields) == 0 {
		s.refuse("an input with no fields", "it lists no fields, as when they are injected")
	}
	return fields, lines
}

// delimited returns the keys that say how the lines of a file are cut into cells.
func (s *step) delimited(headerLines int, skipsBlanks bool) Map {
	spec := M("delimiter", s.expand(s.Text("separator")))
	if len(spec) == 0 {
		s.refuse("an input with no separator", "it has no separator")
	}
	if enclosure := s.expand(s.Text("enclosure")); enclosure != `"` {
		spec = spec.Set("quote", cmp.Or(enclosure, "none"))
	}
	if skipsBlanks && headerLines > 0 {
		// A blank line doesn't count as the header.
		return append(spec, M("skip", headerLines-1, "columns", s.fields.names())...)
	}
	return append(spec, M("header", Keep(false), "skip", headerLines, "columns", s.fields.names())...)
}

func typesOf(fields []field) (types Map) {
	for _, f := range fields {
		types = types.Set(f.name, f.kind.flowType())
	}
	return types
}

func csvInput(s *step) {
	if s.fed {
		s.refuse("file names from another step", "")
	}
	fields, _ := s.columns()
	header := 0
	if s.Bool("header") {
		header = 1
	}
	spec := append(M("path", s.path(s.Text("filename")), "format", "csv", "encoding", s.encoding()), s.delimited(header, false)...)
	s.Ignore("buffer_size", "add_filename_result", "format")
	// Copies that read in parallel share the file's rows between them.
	s.independent = s.Bool("parallel")
	lazy, patterns := s.Bool("lazy_conversion"), Map{}
	var changes []change
	for i, f := range fields {
		// Kettle keeps a lazy field's spelling only if it finds the formats of the text and of the value identical.
		f.lazy = lazy && f.trim == ""
		identical := f.mask != "" && f.group != "" && f.length == -1 && f.precision == -1
		switch {
		case f.lazy && f.kind == kNumber && identical && cmp.Or(f.decimal, ".") == "." && strings.Trim(f.mask, "#0.;-") == "":
			s.fields.list[i], spec = f, spec.Set("decimal", "point")
		case f.lazy && f.kind == kDate && !strings.ContainsAny(f.mask, "zZX") && strings.Contains(f.mask, "yyyy"):
			s.fields.list[i], patterns = f, patterns.Set(f.name, f.mask)
		case f.kind == kString:
			f.lazy = false
			c := reading(f)
			c.Trim = f.trim
			changes = append(changes, c)
		default:
			changes = append(changes, reading(f))
		}
	}
	// Where a field may hold a line break, Kettle joins a short line to the next. Here it is a bad row.
	joinsLines := s.BoolOr("newline_possible", !s.independent)
	spec = append(spec, M("types", typesOf(s.fields.list), "patterns", patterns, "pad_short", !joinsLines, "cut_long", true)...)
	if name := s.Text("filename_field"); s.Bool("include_filename") && name != "" {
		spec = spec.Set("path", s.absolutePath(s.Text("filename"))).Set("file_field", s.fields.add(newField(name, kString)).name)
	}
	spec = spec.Set("row_field", s.rowNumber(s.Text("rownum_field")))
	s.add("read", spec)
	s.rejected = s.fields.clone()
	if converted := s.convert(changes...); converted.step != nil {
		s.catch(converted)
	} else {
		s.caught = []*flowStep{}
	}
	// A bad row reaches the error hop with its other fields converted.
	s.onRejects = func() {
		for i := range changes {
			changes[i].NullIfBad = changes[i].To != changes[i].Was
		}
		s.convert(changes...)
	}
}

// rowNumber adds the field that counts a file's rows, if it has a name.
func (s *step) rowNumber(name string) string {
	if name == "" {
		return ""
	}
	f := newField(name, kInteger)
	f.length = 10
	return s.fields.add(f).name
}

func textFileInput(s *step) {
	fields, lines := s.columns()
	files := s.inputFiles(s.Bool("include"))
	fixed := strings.EqualFold(s.Text("file/type|file_type"), "Fixed")
	byLine := fixed || s.Has("filters/filter")
	spec := append(files.spec, s.textLayout(fixed, byLine)...)
	s.Ignore("format", "enclosure_breaks", "nr_wraps", "nr_lines_per_page", "nr_lines_doc_header", "length", "fields/field/position")
	lenient, locale := s.BoolOr("date_format_lenient", true), s.Text("date_format_locale")
	changes := make([]change, len(fields))
	for i, f := range fields {
		f.lenient, f.locale = lenient, locale
		c := reading(f)
		c.Trim, c.NullIf, c.IfNull, c.repeat = f.trim, lines[i].Text("nullif"), lines[i].Text("ifnull"), lines[i].Bool("repeat")
		c.BlankIsNull = c.NullIf == "" && f.trim == ""
		changes[i] = c
	}
	if name := s.Text("include_field"); s.Bool("include") {
		files.name(name)
	}
	numbered := ""
	if name := s.Text("rownum_field"); s.Bool("rownum") {
		if numbered = s.rowNumber(name); s.Bool("rownumByFile") && files.several {
			s.refuse("row numbers by file", "")
		}
	}
	s.Ignore("rownumByFile")
	facts := files.facts()
	if !byLine {
		spec = spec.Set("row_field", numbered)
	}
	if s.add("read", spec.Set("file_field", files.field)); byLine {
		if s.cutLines(fixed, fields, lines); numbered != "" {
			s.add("sequence", M("field", numbered))
		}
	}
	s.limit(s.Text("limit"))
	if facts(); byLine {
		s.add("select", s.fields.names())
	}
	s.convertOrIgnore(changes)
}

// textLayout returns the keys that say how the file is read: as cells, or as whole lines.
func (s *step) textLayout(fixed, byLine bool) Map {
	header, format := 0, "csv"
	if n := s.Int("nr_headerlines", 1); s.Bool("header") {
		header = max(n, 0)
	}
	if byLine {
		format = "lines"
	}
	if compression := s.Text("file/compression|compression"); strings.EqualFold(compression, "GZip") {
		format += ".gz"
	} else if compression != "" && !strings.EqualFold(compression, "None") {
		s.refuse("the compression "+compression, "")
	}
	spec := M("format", format, "encoding", s.encoding())
	if n := s.Int("nr_footerlines", 1); s.Bool("footer") && n > 0 {
		spec = spec.Set("skip_footer", n)
	}
	if fixed {
		s.Ignore("separator", "enclosure", "escapechar")
		encoding := strings.ToLower(s.Text("encoding"))
		if strings.EqualFold(s.Text("length"), "Bytes") && !strings.Contains(encoding, "8859") && !strings.Contains(encoding, "125") {
			s.refuse("widths in bytes", "")
		}
	}
	if byLine {
		return spec.Set("skip", header)
	}
	if !s.Bool("noempty") {
		spec = spec.Set("skip_blank", Keep(false))
	}
	return slices.Concat(spec, s.delimited(header, s.Bool("noempty")),
		M("escape", s.expand(s.Text("escapechar")), "types", typesOf(s.fields.list), "pad_short", true, "cut_long", true))
}

// convertOrIgnore converts a file's fields. With errors ignored, a cell that doesn't fit is null, or its row is dropped.
func (s *step) convertOrIgnore(changes []change) {
	ignored, skipped := s.Bool("error_ignored"), s.Bool("error_line_skipped")
	s.Ignore("bad_line_files_extension", "error_line_files_extension", "line_number_files_extension")
	if !ignored {
		s.Ignore("error_count_field", "error_fields_field", "error_text_field", "bad_line_files_destination_directory",
			"error_line_files_destination_directory", "line_number_files_destination_directory", "skip_bad_files", "file_error_field",
			"file_error_message_field")
	}
	changes = slices.Clone(changes)
	for i := range changes {
		changes[i].NullIfBad = ignored && !skipped && changes[i].To != changes[i].Was
	}
	if converted := s.convert(changes...); converted.step != nil && ignored && skipped {
		converted.step.errors = Keep(Map{})
	}
}
