package kettle

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"TextFileOutput", "TextFileOutputLegacy"}, role: target, translate: textFileOutput})
}

func textFileOutput(s *step) {
	listed := s.listedFields()
	s.starve(listed)
	var changes []change
	var names, texts []string
	asJava := s.Bool("file/fast_dump")
	write := func(f field, nullText string, padsNull bool) {
		c := s.writing(f, asJava)
		if c.IfNull = nullText; nullText == "" && padsNull && f.kind == kString {
			c.IfNull = strings.Repeat(" ", c.Width)
		}
		if changes, names = append(changes, c), append(names, f.name); f.kind == kString {
			texts = append(texts, f.name)
		}
	}
	unsure := s.fields.open
	if len(listed) > 0 {
		unsure = false
		for _, e := range listed {
			f := s.outputField(e)
			unsure = unsure || f.kind == unknown && s.kind(e.Text("type")) == unknown
			if write(f, e.Text("nullif"), true); f.kind == unknown && s.kind(e.Text("type")) == kString {
				texts = append(texts, f.name)
			}
		}
	} else {
		for _, f := range s.fields.list {
			write(f, "", false)
		}
		if s.fields.open {
			changes = append(changes, s.writing(field{name: "*", length: -1}, asJava))
		}
	}
	spec := s.textTarget(names, texts, unsure)
	s.aside(func() {
		if len(listed) > 0 {
			titles := make([]string, len(listed))
			for i, e := range listed {
				titles[i] = e.Text("name")
			}
			for i, column := range s.keepOnly(names, titles, &spec) {
				changes[i].to.name = column
			}
		}
		s.convert(changes...)
		s.add("write", spec)
	})
	s.leaveIfLast()
}

// leaveIfLast ends the stream if no step follows, so that the input of a target isn't taken for its output.
func (s *step) leaveIfLast() {
	if !s.fed || len(s.outputs) == 0 {
		s.from = nil
	}
}

func (s *step) listedFields() []*xmltree.Element {
	return slices.DeleteFunc(s.All("fields/field"), func(e *xmltree.Element) bool {
		if e.Text("name") == "" {
			e.Ignore("")
		}
		return e.Text("name") == ""
	})
}

// starve gives a target that no rows reach a stream with none, in which it finds the fields that it lists.
func (s *step) starve(listed []*xmltree.Element) {
	if s.fed {
		return
	}
	for _, e := range listed {
		s.fields.set(newField(e.Text("name"), kString))
	}
	s.add("rows", M("fields", s.fields.names(), "values", Keep(List{})))
}

// keepOnly selects fields under the titles that the header is to have, and returns the columns' names. Where titles
// repeat the names can't, so the write step gets the titles.
func (s *step) keepOnly(names, titles []string, spec *Map) (columns []string) {
	var selected List
	kept := &layout{}
	for i, name := range names {
		if column := kept.add(newField(titles[i], unknown)).name; column != name || s.fields.open {
			selected = append(selected, M(name, column))
		} else {
			selected = append(selected, name)
		}
	}
	if columns = kept.names(); s.fields.open || !slices.Equal(names, s.fields.names()) || !slices.Equal(names, columns) {
		s.add("select", selected)
	}
	if !slices.Equal(columns, titles) && s.Bool("header") {
		*spec = spec.Set("titles", titles)
	}
	return columns
}

// outputField gives a field the format that a line of the step's grid has. Later steps see that too.
func (s *step) outputField(e *xmltree.Element) field {
	line, f := s.readField(e), s.field(e.Text("name"))
	before := f
	f.length, f.precision, f.trim, f.round = line.length, line.precision, line.trim, strings.ToLower(e.Text("roundingType"))
	if f.decimal, f.group, f.currency = line.decimal, line.group, line.currency; line.mask != "" {
		f.mask = line.mask
	}
	// Kettle copies a lazy field's bytes only if neither its mask nor its marks have changed.
	sameMarks := f.decimal == before.decimal && f.group == before.group && f.length == -1 && f.precision == -1
	f.lazy = f.lazy && f.mask == before.mask && (sameMarks || !f.kind.isNumeric())
	s.fields.set(f)
	return f
}

// writing returns the change that turns a field into the text of a cell.
func (s *step) writing(f field, asJava bool) change {
	text := newField(f.name, kString)
	if f.lazy {
		return change{to: text, Rule: convert.Rule{To: convert.String, Was: convert.String}}
	}
	if asJava {
		return change{to: text, Rule: convert.Rule{To: convert.String, Was: convert.Type(f.kind), Java: f.kind != kString}}
	}
	c := conversion(f, text)
	if f.kind == kString || f.kind == unknown {
		c.Trim, c.Width = f.trim, max(f.length, 0)
	}
	// A length past any real one is that of a database's type for long text, and Kettle couldn't pad to it either.
	if c.Width >= 1<<20 {
		c.Width = 0
	}
	if f.kind == kString && f.length == 0 {
		s.refuse("a length of 0", "the field %s has the length 0, to which Kettle cuts its text", diag.Quote(f.name))
	}
	return c
}

// textTarget returns the keys of the write step. texts names the fields that are Strings, unless the step is unsure of some.
func (s *step) textTarget(names, texts []string, unsure bool) Map {
	separator, enclosure := s.expand(s.Text("separator")), s.expand(s.Text("enclosure"))
	extension, format := s.Text("file/extention|file/extension"), "csv"
	if extension != "" {
		extension = "." + extension
	}
	s.Ignore("file/extension", "file/add_to_result_filenames", "fileNameField")
	switch compression := s.Text("compression"); strings.ToLower(compression) {
	case "", "none":
	case "gzip":
		extension, format = extension+".gz", "csv.gz"
	default:
		s.refuse("the compression "+compression, "")
	}
	if separator == "" {
		separator = "none"
	}
	spec := M("path", s.outputPath(extension), "format", format, "delimiter", separator, "encoding", s.encoding())
	if !s.BoolOr("header", false) {
		spec = spec.Set("header", Keep(false))
	}
	forced, bare := s.Bool("enclosure_forced") && !s.Bool("file/pad"), s.BoolOr("enclosure_fix_disabled", true)
	if s.Ignore("file/pad"); enclosure != `"` && enclosure != "" && (forced || !bare) {
		spec = spec.Set("quote", enclosure)
	}
	switch {
	case enclosure == "" || bare && !forced:
		spec = spec.Set("quoting", "never")
	case forced && unsure:
		s.refuse("forced enclosures around fields of unknown types", "it forces enclosures around text, so it must list its fields and their types")
	case forced && len(texts) == len(names):
		spec = spec.Set("quoting", "always")
	case forced:
		spec = spec.Set("quoted", texts)
	}
	spec = spec.Set("bare_nulls", enclosure != "" && (forced || !bare))
	switch ending := s.Text("format"); strings.ToUpper(ending) {
	case "DOS":
		spec = spec.Set("line_ending", "crlf")
	case "CR":
		spec = spec.Set("line_ending", "cr")
	case "NONE":
		s.refuse("rows with no line ends", "")
	}
	last := s.Text("endedLine")
	if s.Bool("footer") {
		if strings.TrimSpace(last) != "" || s.fields.open && len(s.All("fields/field")) == 0 || forced {
			s.refuse("a footer", "a footer is not supported with these options")
		}
		last = strings.Join(names, s.Text("separator"))
	}
	if strings.TrimSpace(last) != "" {
		spec = spec.Set("last_line", s.expand(last))
	}
	return append(spec, M("append", s.Bool("file/append"), "create_folder", s.BoolOr("create_parent_folder", true),
		"skip_empty", s.Bool("file/do_not_open_new_file_init"))...)
}

// outputPath returns the path of a file, with the date and the copy's number that Kettle puts before its extension.
func (s *step) outputPath(extension string) Raw {
	path := s.path(s.Text("file/name"))
	date, clock, stamp := s.Bool("file/add_date"), s.Bool("file/add_time"), s.Text("file/date_time_format")
	if s.Bool("file/SpecifyFormat") && stamp != "" {
		path += Raw("${now:" + stamp + "}")
	} else {
		if date {
			path += "_${now:yyyyMMdd}"
		}
		if clock {
			path += "_${now:HHmmss}"
		}
	}
	if s.Bool("file/split") {
		path += "_0"
	}
	if every := strings.TrimSpace(s.Text("file/splitevery")); every != "" && every != "0" {
		s.refuse("the option file/splitevery", "splitting the output into files of %s rows is not supported", every)
	}
	return path + s.expand(extension)
}

// encoding returns the step's, unless that is UTF-8. Kettle's default is the machine's, which is taken to be UTF-8.
func (s *step) encoding() Raw {
	name := strings.TrimSpace(s.Text("encoding"))
	if strings.EqualFold(strings.ReplaceAll(name, "-", ""), "UTF8") {
		return ""
	}
	return s.expand(name)
}
