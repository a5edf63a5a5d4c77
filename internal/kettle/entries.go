package kettle

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// entry returns the keys of the task for a job's entry, and the ways in which it can end.
func (s *site) entry() (keys Map, possible outcome) {
	s.note("%s", s.Text("description"))
	// Branches that Kettle starts side by side run one after another.
	s.Ignore("parallel", "draw", "nr", "xloc", "yloc", "attributes", "attributes_hac", "attributes_kjc", "loglevel")
	switch strings.ToUpper(s.typeName) {
	case "TRANS", "PIPELINE", "JOB", "WORKFLOW":
		keys, possible = s.runEntry(), success|failure
	case "SQL":
		keys, possible = s.sqlEntry(), success|failure
	case "SET_VARIABLES":
		keys, possible = s.variablesEntry(), success
	case "WRITE_TO_LOG":
		lines := slices.DeleteFunc([]string{s.Text("logsubject"), s.Text("logmessage")}, func(line string) bool { return strings.TrimSpace(line) == "" })
		keys, possible = M("log", Keep(s.expandLoosely(plainLines(strings.Join(lines, ": "))))), success
	case "SUCCESS":
		keys, possible = M("pass", true), success
	case "ABORT":
		s.Ignore("always_log_rows", "messageAbort")
		keys, possible = M("abort", s.expandLoosely(cmp.Or(plainLines(s.Text("message|messageAbort")), "the job was aborted"))), failure
	default:
		s.refuse("the job entry "+s.typeName, "")
		return nil, success | failure
	}
	s.refuseUnread()
	return keys, possible
}

// flag reads a switch of the SQL entry, which Kettle spells T or F.
func (s *site) flag(option string) bool { return s.Text(option) == "T" || s.Bool(option) }

func (s *site) sqlEntry() Map {
	s.Ignore("sendOneStatement", "sql", "sqlfilename", "sqlfilename_encoding")
	text, variables := s.Text("sql"), s.flag("useVariableSubstitution")
	if s.flag("sqlfromfile") {
		text = s.sqlFile(s.Text("sqlfilename"))
	}
	return M("sql", M("database", s.connection().url, "query", s.sql(text, variables)))
}

func (s *site) variablesEntry() Map {
	s.Ignore("file_variable_type", "fields/field/variable_type")
	values, expands := Map{}, s.Bool("replacevars")
	earlier := map[string]string{}
	set := func(name, text string) {
		// A task's values are all filled in before any is set, but Kettle sets them one by one.
		text = reference().ReplaceAllStringFunc(text, func(whole string) string {
			if value, ok := earlier[strings.Trim(whole, "${}%")]; ok && expands && len(text)+len(value) < flow.MaxFileSize>>6 {
				return value
			}
			return whole
		})
		switch earlier[name] = text; {
		case isSecret(name, text) && !hasVariable(text) && s.options.Place != nil:
			values, earlier[name] = values.Set(name, Raw("${env:"+environmentName(name)+"}")), "${"+name+"}"
		case expands:
			values = values.Set(name, Keep(s.expand(text)))
		default:
			values = values.Set(name, Keep(text))
		}
	}
	if name := s.Text("filename"); name != "" && !s.forbids(s.around.beside(localPath(s.now(name)))) {
		properties, err := flow.ReadParams(s.around.beside(localPath(s.now(name))))
		if err != nil {
			s.refuse("a file of variables that can't be read", "%v", err)
		}
		s.note("The values include those of %s.", filepath.Base(localPath(name)))
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			s.params.find(name).assigned = true
			set(name, properties[name])
		}
	}
	for _, e := range s.All("fields/field") {
		if name, text := e.Text("variable_name"), e.Text("variable_value"); name != "" {
			set(s.now(name), text)
		}
	}
	if len(values) == 0 {
		return M("pass", true)
	}
	return M("set", values)
}

// child returns the path of the file that an entry runs, and names a variable in it that has no value.
func (s *site) child() (path, unset string) {
	name := s.Text("filename")
	if name != "" && !strings.HasPrefix(s.Text("specification_method"), "rep_") {
		if name = localPath(name); hasDrive(name) {
			name = "${" + driveName(name) + "}" + name[2:]
		}
		name, unset = s.resolve(name)
		return s.around.beside(localPath(name)), unset
	}
	// A repository of files has its folders somewhere at or above this one.
	extension := ".ktr"
	if s.Has("jobname") {
		extension = ".kjb"
	}
	name, unset = s.resolve(s.Text("transname|jobname|trans_name"))
	folder, _ := s.resolve(s.Text("directory|directory_path"))
	for root := range s.around.upward {
		for _, path := range existing(filepath.Join(root, folder, name+extension), filepath.Join(folder, name+extension)) {
			return path, unset
		}
	}
	return s.around.beside(name + extension), unset
}

func (s *site) refuseUnsetChild(variable string) {
	s.refuse("a variable in the name of a file to run", "the variable %s says which file it runs, so it needs a value now: add -p %[1]s=VALUE", variable)
}

func (s *site) runEntry() Map {
	// These are about logs, files in the result, which no supported step reads, and servers that aren't named.
	s.Ignore("specification_method", "trans_object_id", "job_object_id", "filename", "transname", "jobname", "directory", "set_logfile", "logfile",
		"logext", "add_date", "add_time", "set_append_logfile", "create_parent_folder", "clear_files", "wait_until_finished",
		"follow_abort_remote", "logging_remote_work", "force_separate_logging", "suppress_result_data", "pass_export", "expand_remote_job",
		"run_configuration", "parameters/pass_all_parameters")
	variables := Map{}
	for _, e := range s.All("parameters/parameter") {
		if name, text := e.Text("name"), e.Text("value"); name != "" && isSecret(name, text) && !hasVariable(text) && s.options.Place != nil {
			variables = variables.Set(name, Raw("${env:"+environmentName(name)+"}"))
		} else if name != "" {
			variables = variables.Set(name, s.expand(text))
		}
	}
	for i := range 10 {
		variables = variables.Set("argument"+strconv.Itoa(i+1), s.expand(s.Text("argument"+strconv.Itoa(i))))
	}
	if s.Bool("clear_rows") {
		variables = variables.Set(resultRows, Keep(""))
	}
	path, unset := s.child()
	named := s.Text("filename")
	if s.options.Place == nil && regexp.MustCompile(`\$\{[^I]|%%`).MatchString(named) {
		return M("flow", s.path(named), "variables", variables)
	}
	switch {
	case unset != "":
		s.refuseUnsetChild(unset)
	case !Is(path) || existing(path) == nil && s.options.Place != nil:
		s.refuse("a file to run that isn't there", "it runs %s, which is not a Kettle or Hop file that exists", path)
	default:
		s.Runs = append(s.Runs, path)
		if filepath.Dir(path) != s.around.folder && mentions(path, "Internal.Job.Filename.Directory") && !strings.EqualFold(filepath.Ext(path), ".kjb") {
			variables = variables.Set("Internal.Job.Filename.Directory", s.around.folder)
		}
		if s.options.Place != nil {
			path, _ = filepath.Abs(s.options.Place(path))
		}
	}
	return M("flow", s.relative(path), "variables", variables)
}

func mentions(path, text string) bool {
	root, err := xmltree.Read(path)
	return err == nil && strings.Contains(root.At.Source.Text, text)
}

// noteAssignments marks the variables that an entry sets, itself or in the files that it runs. They need no default.
func (f *file) noteAssignments(e *xmltree.Element) {
	for _, name := range e.All("fields/field/variable_name") {
		f.params.find(name.Text("")).assigned = true
	}
	for _, script := range e.All("jsScripts/jsScript/jsScript_script") {
		for _, found := range regexp.MustCompile(`\bsetVariable\s*\(\s*["']([^"'{}\n]+)["']`).FindAllStringSubmatch(script.Text(""), -1) {
			f.params.find(found[1]).assigned = true
			f.site(nil).need(found[1], 0)
		}
	}
}

// noteChildren is noteAssignments for all that the entries of a job run.
func (f *file) noteChildren(job *file, visited map[string]bool) {
	for _, e := range job.root.All("entries/entry|actions/action") {
		path, unset := job.site(e).child()
		if !slices.Contains([]string{"TRANS", "PIPELINE", "JOB", "WORKFLOW"}, e.Text("type")) || unset != "" || visited[path] {
			continue
		}
		visited[path] = true
		if child, err := open(path, Options{Given: f.options.Given, Allow: f.options.Allow}); err == nil {
			for _, e := range child.root.All("step|transform|entries/entry|actions/action") {
				f.noteAssignments(e)
			}
			f.children = append(f.children, child)
			f.noteChildren(child, visited)
		}
	}
}
