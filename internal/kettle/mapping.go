package kettle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"Mapping", "SimpleMapping"}, role: either, translate: mappingStep})
	register(translator{types: []string{"MappingInput"}, role: source, translate: mappingInput})
	register(translator{types: []string{"MappingOutput"}, translate: mappingOutput})
}

// mapping is a transformation whose steps are being translated into the flow of the one that calls it.
type mapping struct {
	caller *mapping
	path   string
	// prefix starts the names of its steps.
	prefix  string
	in, out stream
	inputs  int
}

func mappingStep(s *step) {
	s.Ignore("specification_method", "trans_object_id", "filename", "trans_name", "directory_path", "runConfiguration", "allow_multiple_input",
		"allow_multiple_output", "mappings/parameters/inherit_all_vars")
	inputs, outputs := s.All("mappings/input/mapping"), s.All("mappings/output/mapping")
	for _, e := range slices.Concat(inputs, outputs) {
		e.Ignore("input_step", "output_step", "description", "main_path", "rename_on_output")
	}
	child := s.openMapping()
	if len(inputs) > 1 || len(outputs) > 1 {
		s.refuse("a mapping with several inputs or outputs", "")
	}
	if child == nil || len(inputs) > 1 || len(outputs) > 1 {
		s.Ignore("")
		return
	}
	input, output := s.Child("mappings/input/mapping"), s.Child("mappings/output/mapping")
	s.bindVariables(child)
	s.renameAll(input, "parent", "child", true)
	m := &mapping{caller: s.within, path: child.path, prefix: s.prefix() + s.name + "/", in: s.clone()}
	outer := *s.file
	s.root, s.title, s.around, s.within, s.hop = child.root, child.title, child.around, m, child.hop
	steps, _ := s.flowSteps()
	s.root, s.title, s.around, s.within, s.hop = outer.root, outer.title, outer.around, outer.within, outer.hop
	s.added = append(s.added, steps...)
	if s.stream = m.out; m.out.fields == nil {
		s.fields = &layout{}
		return
	}
	if input.Bool("rename_on_output") {
		s.renameAll(input, "child", "parent", false)
	}
	s.renameAll(output, "parent", "child", false)
	s.add("pass", Map{})
}

func (f *file) prefix() string {
	if f.within == nil {
		return ""
	}
	return f.within.prefix
}

func (s *step) openMapping() *file {
	const mostMappings = 200
	path, unset := s.child()
	if s.mappings++; unset != "" {
		s.refuseUnsetChild(unset)
		return nil
	}
	for m := s.within; m != nil; m = m.caller {
		if m.path == path || s.mappings > mostMappings {
			s.refuse("a mapping that calls itself", "it calls itself, or there are more than %d mappings", mostMappings)
			return nil
		}
	}
	if s.forbids(path) {
		return nil
	}
	child, err := open(path, Options{Allow: s.options.Allow})
	if existing(path) == nil {
		s.refuse("a file to run that isn't there", "it runs %s, which doesn't exist", path)
	} else if err != nil || child.isJob {
		s.refuse("a mapping that can't be read", "%s is not a transformation that can be read", filepath.Base(path))
	} else {
		return child
	}
	return nil
}

// bindVariables makes a mapping's parameters the flow's own, which works if no name has two values.
func (s *step) bindVariables(child *file) {
	given := map[string]bool{}
	bind := func(name, text string, forced bool) {
		switch p := s.params.find(name); {
		case name == "" || text == "${"+name+"}" || p.declared && p.preset == text:
		case !p.declared && !p.listed && !strings.Contains(text, "${"+name+"}"):
			p.declared, p.preset = true, text
		case forced:
			s.refuse("a mapping that changes a variable", "it gives the variable %s a value of its own, which is not supported", name)
		}
	}
	for _, e := range s.All("mappings/parameters/variablemapping") {
		given[e.Text("variable")] = true
		bind(e.Text("variable"), e.Text("input"), true)
	}
	for _, e := range child.root.All("info/parameters/parameter") {
		if name := e.Text("name"); !given[name] && !s.defines(name) {
			bind(name, e.Text("default_value"), false)
		}
	}
}

// renameAll applies the connectors of a mapping's input or output. A field that isn't there is an error only if needed.
func (s *step) renameAll(definition *xmltree.Element, from, to string, needed bool) {
	renames, renamed := Map{}, s.fields.clone()
	for _, e := range definition.All("connector") {
		old, name := e.Text(from), e.Text(to)
		if old == name || name == "" || !needed && !s.fields.open && s.fields.index(old) < 0 {
			continue
		}
		f := s.field(old)
		if renames = renames.Set(f.name, name); s.fields.index(old) >= 0 {
			renamed.rename(s.fields.index(old), name)
		}
	}
	if len(renames) > 0 {
		s.add("rename", renames)
		s.fields = renamed
	}
}

func mappingInput(s *step) {
	var listed []field
	for _, e := range s.listedFields() {
		f := s.readField(e)
		f.kind = cmp.Or(f.kind, kString)
		listed = append(listed, f)
	}
	sorts := s.Bool("fields/select_unspecified")
	if s.within == nil || len(s.within.in.from) == 0 {
		s.note("A mapping gets its rows from the flow that calls it, and its steps are translated there too.")
		s.isMapping, s.fields = s.within == nil, &layout{list: listed, open: s.within == nil}
		s.add("rows", M("fields", s.fields.names(), "types", typesOf(listed), "values", Keep(List{})))
		return
	}
	if s.within.inputs++; s.within.inputs > 1 {
		s.refuse("a mapping with several inputs or outputs", "")
	}
	s.stream = s.within.in.clone()
	ordered := &layout{}
	for _, f := range listed {
		ordered.set(s.field(f.name))
	}
	if !sorts {
		return
	} else if s.fields.open {
		s.refuse("sorting fields that aren't known", "it sorts the fields that it doesn't list, which aren't known")
	}
	for _, name := range slices.Sorted(slices.Values(s.fields.names())) {
		ordered.set(s.field(name))
	}
	s.fields = ordered
	s.add("select", ordered.names())
}

func mappingOutput(s *step) {
	if s.Ignore("fields"); s.within == nil {
		return
	} else if s.within.out.fields != nil {
		s.refuse("a mapping with several inputs or outputs", "")
	}
	s.add("pass", Map{})
	s.within.out = s.clone()
}
