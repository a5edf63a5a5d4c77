package front

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Compile parses and checks a step's scripts. Its error is a refusal.
func Compile(options Options) (*Script, error) {
	s := &Script{
		Options: options, eachOf: map[int]bool{}, globals: map[string]*Name{},
		names: map[*ast.Identifier]*Name{}, reads: map[*ast.Identifier]*Read{},
		usesThis: map[ast.Node]bool{}, arguments: map[ast.Node]*Name{},
	}
	for _, stage := range []func() error{s.parseAll, s.rewriteClasses, s.resolve, s.findPlaces, s.chooseOutputs, s.traceAssignments, s.infer, s.findColumns} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	if guessed := s.guessFields(); guessed != nil {
		// A line that replaces a field has put that in the input already.
		guessed = slices.DeleteFunc(guessed, func(f record.Field) bool { return slices.Contains(s.Input.Names(), f.Name) })
		options.Input = append(s.Input, guessed...)
		return Compile(options)
	}
	return s, nil
}

// guessFields returns, where there is no data, the undeclared names that the main script reads before it assigns
// them. Unless they are fields, the first row fails.
func (s *Script) guessFields() (fields record.Schema) {
	for _, name := range s.Globals {
		if s.Unbound && s.Dynamic == "" && name.Kind == Global && name.MayBeUnbound && name.readEarly && !name.tested {
			fields = append(fields, record.Field{Name: name.Name, Spelled: true})
		}
	}
	return fields
}

func (s *Script) parseAll() (err error) {
	if s.StartPart, err = s.parse("", s.Start); err != nil {
		return err
	}
	if s.MainPart, err = s.parse("", s.Main); err != nil {
		return err
	}
	if s.EndPart, err = s.parse("", s.End); err != nil {
		return err
	}
	// A tab that nothing loads is never run, and may hold notes or broken code.
	for i := 0; i < len(s.Parts) && err == nil; i++ {
		Inspect(s.Parts[i].Program, func(n ast.Node) bool {
			if err == nil {
				err = s.parseLoaded(n)
			}
			return err == nil
		})
	}
	return err
}

const loadTab = "LoadScriptFromTab"

func (s *Script) parseLoaded(n ast.Node) error {
	call, ok := n.(*ast.CallExpression)
	if !ok {
		return nil
	}
	if id, ok := call.Callee.(*ast.Identifier); !ok || id.Name != loadTab {
		return nil
	}
	for _, arg := range call.ArgumentList {
		literal, ok := arg.(*ast.StringLiteral)
		if !ok {
			s.Dynamic = loadTab + " with a computed name"
			continue
		}
		if err := s.parseTab(literal); err != nil {
			return err
		}
	}
	return nil
}

func (s *Script) parseTab(name *ast.StringLiteral) error {
	var known []string
	for _, tab := range s.Tabs {
		if known = append(known, tab.Name); tab.Name != name.Value.String() {
			continue
		}
		if s.Tab(tab.Name) != nil {
			return nil
		}
		_, err := s.parse(tab.Name, tab.Source)
		return err
	}
	return diag.Errorf(s.Span(name), "there is no script called %s%s", diag.Quote(name.Value.String()), diag.DidYouMean(name.Value.String(), known)).
		Hint("in a flow, name further scripts under the step's scripts")
}

// Tab returns the named script if a script loads it by a literal name, and otherwise nil.
func (s *Script) Tab(name string) *Part {
	for _, p := range s.Parts {
		if p.Name == name && name != "" {
			return p
		}
	}
	return nil
}

// Text returns all the parts as one text, in which a position of the syntax tree is an offset from 1.
func (s *Script) Text() string {
	var all []string
	for _, p := range s.Parts {
		all = append(all, p.Source.Text)
	}
	return strings.Join(all, "\n")
}

func (s *Script) parse(name string, src *diag.Source) (*Part, error) {
	if src == nil {
		return nil, nil
	}
	part := &Part{Name: name, Source: src, base: 1}
	files := func() *file.FileSet { return nil }
	if len(s.Parts) > 0 {
		before := s.Text()
		part.base += len(before) + 1
		files = func() *file.FileSet {
			set := &file.FileSet{}
			set.AddFile("", before)
			return set
		}
	}
	s.Parts = append(s.Parts, part)
	for text := src.Text; ; {
		program, err := parser.ParseFile(files(), src.Name, text, 0, parser.WithDisableSourceMaps)
		var list parser.ErrorList
		if !errors.As(err, &list) {
			part.Program = program
			return part, s.checkEarlyErrors(part, err)
		}
		at := min(max(list[0].Offset, 0), len(text))
		before := strings.TrimRight(text[:at], " \t\r\n")
		if !strings.HasPrefix(text[at:], "each") || !strings.HasSuffix(before, "for") {
			return nil, syntaxError(src, at, list[0].Message)
		}
		s.eachOf[part.base+len(before)-len("for")] = true
		text = text[:at] + "    " + text[at+len("each"):]
	}
}

// checkEarlyErrors finds what goja's parser leaves to its compiler, such as a bad regular expression.
func (s *Script) checkEarlyErrors(part *Part, err error) error {
	if err == nil {
		err = s.checkSize(part.Program, 0)
	}
	if err == nil {
		unfoldBigInts(part.Program)
		_, err = goja.CompileAST(part.Program, false)
	}
	if bad, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		if _, why, ok := strings.Cut(bad.Message, "error parsing regexp: "); ok {
			why, _, _ = strings.Cut(why, " in `")
			bad.Message = "invalid regular expression: " + why
		}
		return diag.Errorf(s.Between(bad.Offset+1, bad.Offset+2), "syntax error: %s", lowerFirst(bad.Message))
	}
	if bad, ok := errors.AsType[*goja.CompilerReferenceError](err); ok {
		return diag.Errorf(s.Between(bad.Offset+1, bad.Offset+2), "syntax error: %s", lowerFirst(bad.Message))
	}
	return err
}

// Offset returns where in a text one of goja's positions is.
func Offset(text string, at file.Position) int {
	start := 0
	for line := 1; line < at.Line; line++ {
		i := strings.IndexAny(text[start:], "\r\n\u2028\u2029")
		if i < 0 {
			return len(text)
		}
		_, size := utf8.DecodeRuneInString(text[start+i:])
		if start += i + size; strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
	return min(start+max(at.Column-1, 0), len(text))
}

func syntaxError(src *diag.Source, at int, message string) error {
	rest := src.Text[at:]
	r, size := utf8.DecodeRuneInString(rest)
	span := diag.Span{Source: src, Start: at, End: at + size}
	switch {
	case strings.ContainsRune("‘’‚‛“”„‟´", r):
		return diag.Errorf(span, "%c is a curly quote, as word processors and web pages make them", r).Hint(`use straight quotes: ' or "`)
	case isXML(src.Text[:at], rest):
		return e4x(span)
	case rest == "":
		span.Start = len(strings.TrimRight(src.Text, " \t\r\n"))
		span.End = span.Start
		return diag.Errorf(span, "syntax error: the script ends too soon; is a bracket, a quote or a comment left open?")
	case (r == '\'' || r == '"') && strings.HasSuffix(message, "ILLEGAL"):
		return diag.Errorf(span, "syntax error: this string isn't closed on its line")
	case strings.HasSuffix(message, "ILLEGAL"):
		return diag.Errorf(span, "syntax error: unexpected %s", diag.Quote(span.Text()))
	case strings.HasPrefix(rest, "if") && regexp.MustCompile(`catch\s*\(\s*\w+\s+$`).MatchString(src.Text[:at]):
		return diag.Errorf(span, "Rhino's conditional catch is not supported").Hint("catch every error, test it with if, and throw the others again")
	}
	return diag.Errorf(span, "syntax error: %s", lowerFirst(message))
}

func isXML(before, rest string) bool {
	return regexp.MustCompile(`^<[A-Za-z>!?]|^::|^xml\s+namespace`).MatchString(rest) ||
		strings.HasSuffix(before, ".") && regexp.MustCompile(`^(@|\.[A-Za-z*]|\*|\()`).MatchString(rest)
}

func e4x(at diag.Span) error {
	return diag.Errorf(at, "E4X, Rhino's XML syntax, is not supported").Hint("keep the XML in a string, and take it apart with regular expressions")
}

func lowerFirst(message string) string {
	if message == "" {
		return ""
	}
	return strings.ToLower(message[:1]) + message[1:]
}
