package kettle

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// inputFiles is the list of files, and of folders with masks, that several types of step have.
type inputFiles struct {
	*step
	spec Map
	// required says that one of them must exist.
	several, required bool
	// field is the column that holds each row's path, and wanted says that it is one of the step's own.
	field  string
	wanted bool
}

// fileFacts lists the options that name fields about a row's file, in Kettle's order, and the Groovy for each.
var fileFacts = [][2]string{
	{"shortFileFieldName", "path.substring(path.lastIndexOf('/') + 1)"},
	{"extensionFieldName", "path.lastIndexOf('.') > path.lastIndexOf('/') ? path.substring(path.lastIndexOf('.') + 1) : null"},
	{"pathFieldName", "path.substring(0, path.lastIndexOf('/'))"},
	{"uriNameFieldName", "'file://' + path"},
}

// inputFiles reads the list. named says that the rows get their file's path, which Kettle gives in full.
func (s *step) inputFiles(named bool) *inputFiles {
	files := &inputFiles{step: s}
	named = named || slices.ContainsFunc(fileFacts, func(fact [2]string) bool { return s.Text(fact[0]) != "" })
	s.Ignore("accept_field", "accept_stepname|accept_transform_name", "passing_through_fields", "add_to_result_filenames")
	if s.Bool("accept_filenames") {
		s.refuse("file names from another step", "")
		s.Ignore("file", "files")
		return files
	}
	var paths List
	var rules []string
	optional := true
	// Each option is repeated, once for each file, or in newer files stands in an element of that file's.
	each := func(option string) []*xmltree.Element { return s.All("file/" + option + "|files/file/" + option) }
	lists := [][]*xmltree.Element{each("filemask"), each("exclude_filemask"), each("include_subfolders"), each("file_required")}
	for i, name := range each("name") {
		var line [4]*xmltree.Element
		for j, list := range lists {
			if i < len(list) {
				line[j] = list[i]
			}
		}
		mask, exclude, recurse := line[0].Text(""), line[1].Text(""), line[2].Bool("")
		if optional = !line[3].Bool("") && optional; name.Text("") == "" {
			continue
		}
		if path := s.path(name.Text("")); named {
			paths = append(paths, s.absolutePath(name.Text("")))
		} else {
			paths = append(paths, path)
		}
		if rules = append(rules, ""); mask != "" {
			rules[len(rules)-1] = strings.Join([]string{mask, exclude, line[2].Text("")}, "\n")
			files.spec = M("match", s.expand(mask), "exclude", s.expand(exclude), "recurse", recurse)
		}
	}
	if len(paths) == 0 {
		s.refuse("a step with no file name", "it names no file")
		return files
	} else if len(slices.Compact(rules)) > 1 {
		s.refuse("several file masks", "its files have different masks, which is not supported")
	}
	files.several, files.required = len(paths) > 1 || files.spec != nil, !optional
	files.spec = append(M("path", paths[0], "also", paths[1:]), files.spec...).Set("optional", optional && files.several)
	return files
}

// name adds the field that holds each row's path.
func (f *inputFiles) name(name string) {
	if name != "" {
		path := newField(name, kString)
		path.length = 100
		f.field, f.wanted = f.fields.add(path).name, true
	}
}

// facts lists the other fields about a row's file, and returns what adds the steps for them.
func (f *inputFiles) facts() (add func()) {
	code := ""
	for _, fact := range fileFacts {
		if name := strings.TrimSpace(f.Text(fact[0])); name != "" {
			text := newField(f.now(name), kString)
			text.length = 100
			code += groovyField(f.fields.add(text).name) + " = " + fact[1] + "\n"
		}
	}
	if code == "" {
		return func() {}
	} else if !f.wanted {
		f.field = "(path)"
	}
	return func() {
		if f.add("groovy", M("code", Code("String path = "+groovyField(f.field)+"\n"+code))); !f.wanted {
			f.add("drop", f.field)
		}
	}
}
