package reference

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

func FuzzGroovyFunctions(f *testing.F)     { fuzzArguments(f, "groovy", `'`, `\'`, `\\`) }
func FuzzJavaScriptFunctions(f *testing.F) { fuzzArguments(f, "javascript", `'`, `\'`, `\\`) }
func FuzzFocusFunctions(f *testing.F)      { fuzzArguments(f, "focus", `'`, `''`, `\`) }
func FuzzPhixScriptFunctions(f *testing.F) { fuzzArguments(f, "phixscript", `"`, `\"`, `\\`) }

var (
	literal = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b\d+\b`)
	// outward matches the functions whose arguments name a file, a program or a host. They get no random ones.
	outward = regexp.MustCompile(`File|Folder|touch|execProcess|resolveIP`)
)

// fuzzArguments runs each example of a language with other values for its first two texts and its last whole number. That
// reaches the small parsers behind the functions: of dates, numbers, patterns, masks, JSON, URIs and so on.
func fuzzArguments(f *testing.F, name, quote, escapedQuote, escapedBackslash string) {
	language, err := step.LanguageNamed(name)
	if err != nil {
		f.Fatal(err)
	}
	var examples []string
	for _, entry := range All(language.Library()) {
		for _, example := range entry.Examples {
			texts, number := argumentsOf(example.Code)
			if len(texts) == 0 || outward.MatchString(example.Code) {
				continue
			}
			seeds := [2]string{}
			for i, at := range texts {
				seeds[i] = example.Code[at[0]+1 : at[1]-1]
			}
			n, _ := strconv.ParseInt(example.Code[number[0]:number[1]], 10, 16)
			f.Add(uint16(len(examples)), seeds[0], seeds[1], int16(n))
			examples = append(examples, example.Code)
		}
	}
	escape := strings.NewReplacer(quote, escapedQuote, `\`, escapedBackslash)
	f.Fuzz(func(t *testing.T, which uint16, first, second string, n int16) {
		example := examples[int(which)%len(examples)]
		_, number := argumentsOf(example)
		texts, code, end := []string{first, second}, "", 0
		for _, at := range literal.FindAllStringIndex(example, -1) {
			switch {
			case isText(example, at) && len(texts) > 0:
				code += example[end:at[0]] + quote + escape.Replace(strings.ToValidUTF8(texts[0], "é")) + quote
				texts, end = texts[1:], at[1]
			case at[0] == number[0] && at[1] == number[1]:
				code += example[end:at[0]] + strconv.Itoa(int(n))
				end = at[1]
			}
		}
		code += example[end:]
		env, err := plan.NewEnv(&flow.Flow{}, sandbox.Policy{})
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = language.Eval(&diag.Source{Name: "code", Text: code}, &env, func(string) {})
		if bug, ok := errors.AsType[*diag.Bug](err); ok {
			t.Fatalf("%q: %v\n%s", code, bug.Value, bug.Stack)
		}
	})
}

// argumentsOf returns the bounds of the first two texts in code, and of its last whole number.
func argumentsOf(code string) (texts [][]int, number []int) {
	number = []int{0, 0}
	for _, at := range literal.FindAllStringIndex(code, -1) {
		if !isText(code, at) {
			number = at
		} else if len(texts) < 2 {
			texts = append(texts, at)
		}
	}
	return texts, number
}

func isText(code string, at []int) bool { return code[at[0]] == '\'' || code[at[0]] == '"' }
