// Package step turns each kind of step in a flow into what the engine runs. It holds the one list of
// languages and the one list of formats.
package step

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Language is a language that scripts are written in.
type Language struct {
	Name, Extension string
	// Step returns the step of a flow that runs a script. fields names new columns.
	Step func(script flow.Script, fields flow.List) *flow.Step
	// Eval returns the text of the value of some code. started is false if the code was refused.
	Eval func(src *diag.Source, env *Env, log func(string)) (text string, started bool, err error)
	// Unit compiles a function file, which may call env.Functions. It is nil if the language has none.
	Unit    func(src *diag.Source, env *Env) (*link.Unit, error)
	Library func() *rt.Library
}

var languages = []*Language{groovyLanguage, javascriptLanguage, focusLanguage, phixScriptLanguage}

// LanguageNames returns the names of the languages.
func LanguageNames() (names []string) {
	for _, l := range languages {
		names = append(names, l.Name)
	}
	return names
}

// Extensions returns the extensions of script files, without their dots.
func Extensions() (extensions []string) {
	for _, l := range languages {
		extensions = append(extensions, l.Extension)
	}
	return extensions
}

// LanguageNamed returns the language of that name.
func LanguageNamed(name string) (*Language, error) {
	names := LanguageNames()
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return languages[i], nil
	}
	near := diag.DidYouMean(name, names)
	if meant := languageOf("." + name); meant != "" {
		near = fmt.Sprintf("; did you mean %q?", meant)
	}
	return nil, diag.WithHint(fmt.Errorf("the language %s is not supported%s", diag.Quote(name), near),
		"the languages are: %s", strings.Join(names, ", "))
}

// LanguageFor returns the language called name or, if that is empty, the one that a script's extension stands for.
func LanguageFor(name, path string) (*Language, error) {
	if name == "" {
		name = languageOf(path)
	}
	if name == "" {
		return nil, diag.WithHint(fmt.Errorf("the name %s doesn't say which language the script is in", path),
			"end it with one of .%s, or name the language with -l", strings.Join(Extensions(), ", ."))
	}
	return LanguageNamed(name)
}

// IsScript reports whether a path has the extension of a script.
func IsScript(path string) bool { return languageOf(path) != "" }

func languageOf(path string) string {
	if i := slices.Index(Extensions(), extension(path)); i >= 0 {
		return languages[i].Name
	}
	return ""
}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}
