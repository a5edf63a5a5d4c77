package kettle

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
	"github.com/rowsmith/rowsmith/internal/lib/userinfo"
)

// use says how a variable is used.
type use uint8

const (
	// required is any use for which Kettle's way with a variable that isn't set, to leave its name, makes no sense.
	required use = 1 << iota
	// asData is any use but in a path, where a folder can be relative to the flow.
	asData
	inSQL
)

// parameter is a variable that the flow lists.
type parameter struct {
	name, description string
	// declared says that the file lists it, and preset is then its default there.
	declared bool
	preset   string
	// fallback is its value if nothing defines it.
	fallback string
	// built is its default if the translation made that, as it does a connection's.
	built any
	// assigned says that a task of the job sets it.
	assigned, isConnection, isPassword bool

	uses             use
	listed, visiting bool
	value            Raw
}

// parameters holds the flow's parameters, each after those that its default uses.
type parameters struct {
	named  map[string]*parameter
	listed []*parameter
}

func (p *parameters) find(name string) *parameter {
	if p.named[name] == nil {
		if p.named == nil {
			p.named = map[string]*parameter{}
		}
		p.named[name] = &parameter{name: name}
	}
	return p.named[name]
}

func (f *file) declareParameters() {
	var names []string
	for _, e := range f.root.All("info/parameters/parameter|parameters/parameter") {
		if name := e.Text("name"); name != "" {
			p := f.params.find(name)
			p.declared, p.preset, p.description = true, e.Text("default_value"), e.Text("description")
			names = append(names, name)
		}
	}
	for _, password := range f.root.All("connection/password") {
		for _, found := range reference().FindAllStringSubmatch(password.Text(""), -1) {
			f.params.find(found[1] + found[2]).isPassword = true
		}
	}
	for _, name := range append(names, slices.Sorted(maps.Keys(f.options.Given))...) {
		if text, _ := f.definition(name); !isSecret(name, text) || f.options.Place == nil {
			f.site(nil).need(name, 0)
		}
	}
}

// need has the flow list a variable.
func (s *site) need(name string, how use) {
	p := s.params.find(name)
	if how &^= inSQL; p.visiting || p.listed && p.uses&how == how {
		return
	}
	p.uses, p.visiting = p.uses|how, true
	if text, ok := s.definition(name); ok && !isSecret(name, text) {
		if p.uses&(required|asData) == required && hasVariable(text) || strings.HasPrefix(text, "file:") && p.uses&required != 0 {
			text = localPath(text)
		}
		p.value = s.fill(text, p.uses)
	}
	if p.visiting = false; !p.listed {
		p.listed, s.params.listed = true, append(s.params.listed, p)
	}
}

// definition returns what a variable is set to, which may use others.
func (f *file) definition(name string) (string, bool) {
	p := f.params.find(name)
	given, isGiven := f.options.Given[name]
	around, isAround := f.around.variables[name]
	switch {
	case isGiven && !f.refersTo(given, name):
		return given, true
	case p.preset != "" && !f.refersTo(p.preset, name):
		return p.preset, true
	case isAround && !f.refersTo(around, name):
		return around, true
	}
	return "", p.declared && p.preset == ""
}

// refersTo reports whether text uses a variable, directly or through the defaults of others.
func (f *file) refersTo(text, name string) bool {
	const mostFollowed = 100
	var seen []string
	for waiting := []string{text}; len(waiting) > 0 && len(seen) < mostFollowed; waiting = waiting[1:] {
		for _, found := range reference().FindAllStringSubmatch(waiting[0], mostFollowed) {
			if other := found[1] + found[2]; !slices.Contains(seen, other) {
				seen, waiting = append(seen, other), append(waiting, cmp.Or(f.params.find(other).preset, f.around.variables[other]))
			}
		}
	}
	return slices.Contains(seen, name)
}

func (f *file) defines(name string) bool {
	_, ok := f.definition(name)
	return ok
}

// present returns the value that a variable has now.
func (s *site) present(name string) (string, bool) {
	if value, ok := s.fixed(name); ok {
		return value, true
	} else if value, ok := s.definition(name); ok {
		return value, true
	}
	return s.folder(name)
}

// fixed returns the value of one of Kettle's own variables that no run can change. The folders of a job, and of a
// mapping from elsewhere, are among them, since a parameter would also reach files that have other folders.
func (s *site) fixed(name string) (string, bool) {
	own := []string{"Internal.Transformation.", "Internal.Pipeline."}
	if s.isJob {
		own = []string{"Internal.Job.", "Internal.Workflow."}
	}
	switch name {
	case own[0] + "Name", own[1] + "Name":
		return s.title, true
	case own[0] + "Filename.Name", own[1] + "Filename.Name":
		return filepath.Base(s.file.path), true
	case "Internal.Step.Name", "Internal.Transform.Name":
		return s.name, true
	case "Internal.Step.CopyNr", "Internal.Transform.CopyNr", "Internal.Step.Unique.Number", "Internal.Slave.Transformation.Number":
		return "0", true
	case "file.separator":
		return "/", true
	case "line.separator":
		return "\n", true
	}
	if own, _ := filepath.Abs(filepath.Dir(s.file.path)); (s.isJob || own != s.around.folder) && strings.HasPrefix(name, "Internal.") {
		return s.folder(name)
	}
	return "", false
}

// ownFolder returns the name of the variable that holds the file's folder.
func (f *file) ownFolder() string {
	if f.hop {
		return "Internal.Entry.Current.Folder"
	}
	return "Internal.Entry.Current.Directory"
}

// folder returns the absolute path that one of Kettle's or Java's variables holds.
func (f *file) folder(name string) (string, bool) {
	isFolder := strings.HasSuffix(name, ".Directory") || strings.HasSuffix(name, ".Folder")
	switch {
	case strings.HasPrefix(name, "Internal.") && isFolder || name == "user.dir":
		return f.around.folder, true
	case name == "PROJECT_HOME" && f.hop:
		return cmp.Or(f.around.project, f.around.folder), true
	case name == "java.io.tmpdir":
		return os.TempDir(), true
	case name == "user.home":
		home, err := os.UserHomeDir()
		return home, err == nil
	}
	return "", false
}

// relative returns an absolute path as it is from the flow's folder.
func (f *file) relative(path string) string {
	if from, err := filepath.Abs(f.dir); err == nil {
		if short, err := filepath.Rel(realPath(from), realPath(path)); err == nil {
			return filepath.ToSlash(short)
		}
	}
	return path
}

// realPath follows the links in as much of a path as exists, since ".." goes up from where a link leads.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

var secretName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)pass(word|wd|wort|phrase)?($|[^a-z])|pwd|(^|[^a-z])pw$|senha|secret|token|api.?key|access.?key`)
})

// isSecret reports whether a value may be a password, by its name or its form.
func isSecret(name, value string) bool {
	inURL := strings.Contains(value, "://") && len(userinfo.Passwords(value)) > 0 && !hasVariable(value)
	return value != "" && (secretName().MatchString(name) || strings.HasPrefix(value, "Encrypted ") || strings.HasPrefix(value, "AES") || inURL)
}

// environmentName returns the environment variable from which an imported flow takes a secret.
func environmentName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToUpper(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
}

func (f *file) listParameters() (params Map) {
	for _, p := range f.params.listed {
		if p.isPassword && p.uses == 0 && f.options.Place != nil {
			continue
		}
		// A job's parameter with no value mustn't be handed down, or it would override the defaults of the flows.
		if text, defined := f.definition(p.name); f.isJob && defined && text == "" && p.uses == 0 {
			continue
		}
		value := f.defaultOf(p)
		if value == Null {
			f.Needs = append(f.Needs, p.name)
		}
		if _, has := f.standIns[p.name]; !has && (value == Null || value == Raw("") && p.uses&required != 0) {
			f.standIns[p.name] = "1"
		}
		params = append(params, yamltext.Entry{Key: p.name, Value: value, Comments: []string{p.description}})
	}
	return params
}

func (f *file) defaultOf(p *parameter) any {
	text, defined := f.definition(p.name)
	folder, isFolder := f.folder(p.name)
	if _, given := f.options.Given[p.name]; given && f.options.Place == nil {
		if hasVariable(text) {
			f.hidden[p.name], _ = f.site(nil).resolve(text)
		}
		return Raw("")
	}
	switch {
	case p.built != nil:
		return p.built
	case defined && text != "" && (isSecret(p.name, text) || p.isPassword || p.isConnection && strings.Contains(text, "@")):
		f.hidden[p.name], _ = f.site(nil).resolve(text)
		f.standIns[p.name] = "1"
		return Raw("${env:" + environmentName(p.name) + "}")
	case defined:
		return p.value
	case isFolder && (p.uses&asData != 0 || f.isJob || !strings.HasPrefix(p.name, "Internal.") && p.name != "PROJECT_HOME"):
		return folder
	case isFolder:
		return f.relative(folder)
	case p.fallback != "":
		return p.fallback
	case p.uses&required != 0 && !p.assigned:
		return Null
	}
	return "${" + p.name + "}"
}
