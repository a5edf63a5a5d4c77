package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"GetFileNames"}, role: source, translate: fileNames})
	register(translator{types: []string{"LoadFileInput"}, role: either, translate: loadFiles})
	register(translator{types: []string{"getXMLData"}, role: either, errorCode: "GetXMLData001", translate: xmlInput})
	register(translator{types: []string{"JsonInput"}, role: either, errorCode: "JsonInput001", translate: jsonInput})
}

// listing returns the keys of a files step for the step's list of files.
func (s *step) listing(required bool) Map {
	files := s.inputFiles(false)
	var paths List
	spec := Map{}
	for _, e := range files.spec {
		switch e.Key {
		case "path":
			paths = append(paths, e.Value)
		case "also":
			paths = append(paths, e.Value.(List)...)
		case "match", "exclude", "recurse":
			spec = append(spec, e)
		}
	}
	return append(M("paths", paths), spec...).Set("required", required || files.required)
}

func (s *step) addText(name string, length int) string {
	f := newField(name, kString)
	f.length, f.mayBeEmpty = length, true
	return s.fields.add(f).name
}

// number adds a field that counts the rows, if the step has one.
func (s *step) number() {
	if name := s.Text("rownum_field"); s.Bool("rownum") && name != "" {
		s.add("sequence", M("field", s.rowNumber(name)))
	}
}

func fileNames(s *step) {
	s.Ignore("isaddresult", "doNotFailIfNoFile", "filename_Field", "wildcard_Field", "exclude_wildcard_Field", "dynamic_include_subfolders")
	if s.Bool("filefield") {
		s.refuse("file names from another step", "")
		s.Ignore("")
		return
	}
	facts := Map{}
	for _, line := range []struct {
		name, fact string
		kind       kind
	}{
		{"filename", "path", kString}, {"short_filename", "name", kString}, {"path", "folder", kString}, {"type", "type", kString},
		{"exists", "", kBoolean}, {"ishidden", "hidden", kBoolean}, {"isreadable", "readable", kBoolean}, {"iswriteable", "writable", kBoolean},
		{"lastmodifiedtime", "modified", kDate}, {"size", "size", kInteger}, {"extension", "extension", kString}, {"uri", "uri", kString},
		{"rooturi", "", kString},
	} {
		f := newField(line.name, line.kind)
		if f.mayBeEmpty = line.fact == "extension"; len(s.fields.list) < 4 {
			f.length = 500
		}
		s.fields.add(f)
		facts = facts.Set(line.name, line.fact)
	}
	only := map[string]string{"only_files": "", "only_folders": "folders"}
	kinds, limited := only[s.Text("filter/filterfiletype")]
	if !limited {
		kinds = "all"
	}
	s.add("files", append(s.listing(s.Bool("raiseAnExceptionIfNoFile")), M("only", kinds, "fields", facts)...))
	s.add("constants", M("exists", M("value", true, "type", "boolean"), "rooturi", M("value", "file:///", "type", "string")))
	s.add("select", s.fields.names())
	s.limit(s.Text("limit"))
	s.number()
}

// document is the name of the field that holds a file's text until its fields have been taken out.
const document = "(document)"

// documents starts the stream of a step that reads whole files, or takes documents or paths from a field. It returns the
// field that holds each, and what adds the fields about the file once the step's own are there.
func (s *step) documents(fieldOption string, holdsPath bool) (name string, finish func()) {
	s.Ignore("addresultfile", "IsIgnoreMissingPath", "include_field", fieldOption)
	skipsEmpty := s.Bool("IsIgnoreEmptyFile")
	name = document
	var later []field
	if s.Bool("IsInFields") {
		s.Ignore("file", "files", "doNotFailIfNoFile")
		if name = s.field(s.Text(fieldOption)).name; holdsPath {
			s.add("copy", M("field", name, "to", "documentPath"))
			s.add("javascript", M("code", Code("var text = loadFileContent(documentPath, "+s.jsText(cmp.Or(s.Text("encoding"), "UTF-8"))+");"),
				"fields", List{M("name", "text", "rename", document, "type", "string")}))
			s.add("drop", "documentPath")
			name = document
		}
		s.Ignore("encoding")
	} else {
		s.fields = &layout{}
		facts := M(document, "text")
		if !s.Bool("include") {
			s.Ignore("include_field")
		}
		for _, line := range [][2]string{{"include_field", "path"}, {"shortFileFieldName", "name"}, {"extensionFieldName", "extension"},
			{"pathFieldName", "folder"}, {"sizeFieldName", "size"}, {"hiddenFieldName", "hidden"}, {"lastModificationTimeFieldName", "modified"},
			{"uriNameFieldName", "uri"}} {
			if field := s.Text(line[0]); field != "" && (line[1] != "path" || s.Bool("include")) {
				k := cmp.Or(map[string]kind{"size": kInteger, "hidden": kBoolean, "modified": kDate}[line[1]], kString)
				facts, later = facts.Set(field, line[1]), append(later, newField(field, k))
			}
		}
		for _, e := range s.All("fields/field") {
			if strings.EqualFold(e.Text("element_type"), "size") {
				facts = facts.Set("(size)", "size")
			} else if s.kind(e.Text("type")) == kBinary && fieldOption == "DynamicFilenameField" {
				facts = facts.Set(document, "bytes")
			}
		}
		s.add("files", append(s.listing(!s.BoolOr("doNotFailIfNoFile", true)), M("fields", facts, "encoding", s.encoding())...))
	}
	if skipsEmpty && name == document {
		s.add("filter", M("groovy", Code(groovyField(document)+" as boolean")))
	}
	return name, func() {
		s.limit(s.Text("limit"))
		if len(later) > 0 && s.Bool("include") {
			s.fields.add(later[0])
			later = later[1:]
		}
		s.number()
		if s.fields.list = append(s.fields.list, later...); !s.fields.open && (name == document || len(later) > 0) {
			s.add("select", s.fields.names())
		} else if name == document {
			s.add("drop", document)
		}
	}
}

// documentFields lists the step's own fields, which start as text, and returns their conversions.
func (s *step) documentFields(each func(e *xmltree.Element, name string)) (changes []change) {
	for _, e := range s.listedFields() {
		f := s.readField(e)
		f.kind, f.name = cmp.Or(f.kind, kString), s.addText(f.name, -1)
		c := reading(f)
		c.Trim, c.repeat = f.trim, e.Bool("repeat")
		changes = append(changes, c)
		each(e, f.name)
	}
	if len(changes) == 0 {
		s.refuse("an input with no fields", "it lists no fields, as when they are injected")
	}
	return changes
}

func loadFiles(s *step) {
	name, finish := s.documents("DynamicFilenameField", true)
	changes := s.documentFields(func(e *xmltree.Element, to string) {
		from := name
		if strings.EqualFold(e.Text("element_type"), "size") {
			if from = "(size)"; s.Bool("IsInFields") {
				s.refuse("the size of a file that a field names", "")
			}
		}
		s.add("copy", M("field", from, "to", to))
	})
	for i := range changes {
		changes[i].Was = 0
	}
	s.convert(changes...)
	finish()
}

func xmlInput(s *step) {
	name, finish := s.documents("XmlField", s.Bool("IsAFile"))
	// Pruning only saves memory, and a comment is never part of a value.
	s.Ignore("prunePath", "ignorecomments")
	paths := Map{}
	changes := s.documentFields(func(e *xmltree.Element, to string) {
		path := e.Text("xpath")
		if at := strings.LastIndex(path, "/") + 1; strings.HasPrefix(strings.ToLower(e.Text("element_type")), "attribut") && !strings.HasPrefix(path[at:], "@") {
			path = path[:at] + "@" + path[at:]
		}
		if slices.Contains([]string{"", "valueof", "value of"}, strings.ToLower(e.Text("result_type"))) {
			paths = paths.Set(to, s.expand(cmp.Or(path, ".")))
		} else {
			s.refuse("a field that holds a node's XML", "")
		}
	})
	each := s.Text("loopxpath")
	if !strings.HasPrefix(each, "/") && !strings.HasPrefix(each, "$") {
		each = "/" + each
	}
	s.catch(s.add("extract", M("field", name, "each", s.expand(each), "fields", paths)))
	s.convert(changes...)
	finish()
}

func jsonInput(s *step) {
	name, finish := s.documents("valueField", s.Bool("IsAFile"))
	paths := Map{}
	changes := s.documentFields(func(e *xmltree.Element, to string) { paths = paths.Set(to, s.expand(cmp.Or(e.Text("path"), "$"))) })
	if !s.BoolOr("defaultPathLeafToNull", true) {
		s.refuse("the option defaultPathLeafToNull = N", "")
	}
	s.catch(s.add("extract", M("field", name, "fields", paths, "required", !s.Bool("ignoreMissingPath"))))
	s.convert(changes...)
	if source := s.Text("valueField"); s.Bool("removeSourceField") && s.Bool("IsInFields") {
		s.fields.remove(source)
		s.add("drop", source)
	}
	finish()
}
