package kettle

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

func init() {
	register(translator{types: []string{"ScriptValueMod", "ScriptValue"}, errorCode: "SCR-001", translate: scriptValues})
}

// scriptStep is a JavaScript step, both as the flow has it and as the compiler takes it.
type scriptStep struct {
	*step
	spec    Map
	options front.Options
	texts   []string
}

func scriptValues(s *step) {
	j := &scriptStep{step: s}
	j.readTabs()
	j.options.Compatible = s.BoolOr("compatible", !s.hop)
	s.Ignore("optimizationLevel", "languageVersion")
	j.readGrid()
	j.listVariables()
	quirks := j.compile()
	s.add("javascript", j.spec.Set("compatible", j.options.Compatible).Set("kettle_quirks", quirks))
}

func (j *scriptStep) source(suffix, code string) (Map, *diag.Source) {
	keys := j.script(suffix, "js", code)
	name := keys[0].Value.(string)
	j.texts = append(j.texts, code)
	return keys, &diag.Source{Name: name, Text: j.Files[name]}
}

func (j *scriptStep) readTabs() {
	const main, start, end = 0, 1, 2
	var code [3]string
	tabs := j.All("jsScripts/jsScript")
	for _, tab := range tabs {
		if role := tab.Int("jsScript_type", main); role >= main && role <= end {
			code[role] = tab.Text("jsScript_script")
		}
	}
	j.Ignore("jsScripts")
	if legacy := j.Text("script"); strings.TrimSpace(legacy) != "" {
		code, tabs = [3]string{legacy}, nil
	}
	j.spec, j.options.Main = j.source("", code[main])
	var keys Map
	if strings.TrimSpace(code[start]) != "" {
		keys, j.options.Start = j.source("start", code[start])
		j.spec = j.spec.Set("start", keys)
	}
	if strings.TrimSpace(code[end]) != "" {
		keys, j.options.End = j.source("end", code[end])
		j.spec = j.spec.Set("end", keys)
	}
	if !strings.Contains(strings.Join(code[:], " "), "LoadScriptFromTab") {
		return
	}
	var others List
	for _, tab := range tabs {
		if name := tab.Text("jsScript_name"); name != "" && tab.Int("jsScript_type", main) < main {
			keys, src := j.source(name, tab.Text("jsScript_script"))
			others, j.options.Tabs = append(others, append(M("name", name), keys...)), append(j.options.Tabs, front.Tab{Name: name, Source: src})
		}
	}
	j.spec = j.spec.Set("scripts", others)
}

func (j *scriptStep) readGrid() {
	var grid List
	for _, e := range j.All("fields/field") {
		variable, rename, replace := e.Text("name"), e.Text("rename"), e.Bool("replace")
		k, length, precision := j.kind(e.Text("type")), e.Int("length", -1), e.Int("precision", -1)
		if variable == "" {
			continue
		}
		if rename == variable {
			rename = ""
		}
		f := newField(variable, k)
		if rename != "" && (!replace || j.fields.index(variable) < 0) {
			f.name = rename
		}
		if replace {
			// The field that it replaces is in the input, even where the others aren't known.
			if f = j.field(f.name); j.in.open && (rename == "" || f.name == rename) {
				j.in.set(f)
			}
			if f.kind != k && k.isNumeric() {
				f.mask = newField("", k).mask
			}
		}
		f.kind, f.length, f.precision, f.lazy, f.mayBeEmpty = k, length, precision, false, k == kString || k == unknown
		if replace {
			j.fields.set(f)
		} else {
			j.fields.add(f)
		}
		grid = append(grid, M("name", variable, "rename", rename, "type", k.flowType(), "replace", replace))
		line := front.GridField{Name: variable, Rename: rename, Replace: replace}
		if k != unknown {
			line.Type = k.Column()
		}
		j.options.Grid = append(j.options.Grid, line)
	}
	j.spec = j.spec.Set("fields", grid)
}

// listVariables has the flow list the variables that the scripts read by name.
func (j *scriptStep) listVariables() {
	text := strings.Join(j.texts, "\n")
	for _, found := range regexp.MustCompile(`\b(?:getVariable|getEnvironmentVar)\s*\(\s*["']([^"'{}\n]+)["']\s*[,)]`).FindAllStringSubmatch(text, -1) {
		if value, ok := j.fixed(found[1]); ok {
			j.params.find(found[1]).fallback = value
		}
		j.need(found[1], asData)
	}
	// A name that is computed may be that of any variable.
	if regexp.MustCompile(`\b(?:getVariable|getEnvironmentVar)\s*\(\s*(?:[^"'\s]|["'][^"']*["']\s*\+)`).MatchString(text) {
		for _, name := range slices.Sorted(maps.Keys(j.around.variables)) {
			if !isSecret(name, j.around.variables[name]) || j.file.options.Place == nil {
				j.need(name, asData)
			}
		}
	}
	if strings.Contains(text, "resolveVariable") {
		for _, found := range reference().FindAllStringSubmatch(text, -1) {
			if found[1] != "" {
				j.need(found[1], asData)
			}
		}
	}
}

// compile refuses scripts that wouldn't run, and reports whether they could tell Kettle's wrapper objects from plain values.
func (j *scriptStep) compile() (quirks bool) {
	j.options.Unbound, j.options.Host = j.in.open, sandbox.New()
	j.options.Host.Policy, j.options.Host.Dry, j.options.Host.Folder = everything, true, j.around.folder
	for _, f := range j.in.list {
		j.options.Input = append(j.options.Input, record.Field{Name: f.name, Type: f.kind.Column()})
	}
	compiled, err := javascript.Compile(javascript.Options{Options: j.options})
	if !j.options.Compatible && (err != nil || len(compiled.Notes) > 0) {
		j.options.Quirks = true
		compiled, err = javascript.Compile(javascript.Options{Options: j.options})
	}
	if err != nil {
		at, _ := diag.Describe(err)
		j.refuse(gist(err.Error()), "%s", strings.Join(slices.DeleteFunc([]string{at.String(), err.Error()}, func(s string) bool { return s == "" }), ": "))
		return false
	}
	j.independent = compiled.Program.Ordered == ""
	return j.options.Quirks
}
