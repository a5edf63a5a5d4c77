package kettle

import (
	"cmp"
	"fmt"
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
	header := 0
	if n := s.Int("nr_headerlines", 1); s.Bool("header") {
		header = max(n, 0)
	}
	files := s.inputFiles(s.Bool("include"))
	spec, fillers := files.spec, []string(nil)
	format, compression := "csv", s.Text("file/compression|compression")
	fixed := strings.EqualFold(s.Text("file/type|file_type"), "Fixed")
	if fixed {
		format = "fixed"
	}
	if strings.EqualFold(compression, "GZip") {
		format += ".gz"
	} else if compression != "" && !strings.EqualFold(compression, "None") {
		s.refuse("the compression "+compression, "")
	}
	if spec = spec.Set("format", format).Set("encoding", s.encoding()); fixed {
		var widths Map
		widths, fillers = s.widths(fields, lines)
		spec = append(spec, M("header", Keep(false), "skip", header, "widths", widths)...)
	} else {
		spec = append(spec, s.delimited(header, s.Bool("noempty"))...).Set("escape", s.expand(s.Text("escapechar")))
	}
	spec = append(spec, M("types", typesOf(s.fields.list), "pad_short", !fixed, "cut_long", true)...)
	if n := s.Int("nr_footerlines", 1); s.Bool("footer") && n > 0 {
		spec = spec.Set("skip_footer", n)
	}
	if !s.Bool("noempty") {
		spec = spec.Set("skip_blank", Keep(false))
	}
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
	s.add("read", spec.Set("file_field", files.field).Set("row_field", numbered))
	if len(fillers) > 0 {
		s.add("drop", fillers)
	}
	s.limit(s.Text("limit"))
	facts()
	s.convertOrIgnore(changes)
}

// widths returns the columns of a file of fixed width, and the names of those that only fill the spaces between fields.
func (s *step) widths(fields []field, lines []*xmltree.Element) (widths Map, fillers []string) {
	s.Ignore("separator", "enclosure", "escapechar")
	if encoding := strings.ToLower(s.Text("encoding")); strings.EqualFold(s.Text("length"), "Bytes") && !strings.Contains(encoding, "8859") && !strings.Contains(encoding, "125") {
		s.refuse("widths in bytes", "")
	}
	end := 0
	for i, f := range fields {
		start := lines[i].Int("position", -1)
		if start < end || f.length < 1 {
			s.refuse("fixed fields that overlap or are out of order", "")
			continue
		}
		if start > end {
			fillers = append(fillers, fmt.Sprintf("(characters from %d)", end))
			widths = widths.Set(fillers[len(fillers)-1], start-end)
		}
		widths, end = widths.Set(f.name, f.length), start+f.length
	}
	return widths, fillers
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
