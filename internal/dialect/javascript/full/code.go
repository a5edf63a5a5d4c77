package full

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
)

// code is a step's scripts as goja's programs, which workers share.
type code struct {
	*front.Script
	// name is what goja's stack frames call the scripts' one text.
	name string
	// enclosure, if it isn't nil, gives a function that takes the values of bound and returns a function for each part.
	enclosure *goja.Program
	// parts has a program for each part otherwise, and bound is then set on the global object.
	parts []*goja.Program
	// bound lists the names that the step supplies, starting with a function for each of Script.Reads.
	bound []string
	// bigInts says that the scripts use BigInt.
	bigInts bool
}

// compile takes over the syntax tree of s.
func compile(s *front.Script, name string) (_ *code, err error) {
	c := &code{Script: s, name: name, bigInts: s.UsesBigInt()}
	for i := range s.Reads {
		c.bound = append(c.bound, readName(i))
	}
	c.bound = append(c.bound, finishName, valuesName, sizedName, firstName, codeName, noteName, marksName, orderName, operateName, evalName)
	r := newRewriter(s, s.Mode == front.Step && s.Dynamic == "" && s.Global("arguments") == nil)
	var own []string
	for _, name := range s.Globals {
		switch {
		case name.Function != nil && (name.OnlyCalled || !r.enclosed): // it keeps its own declaration
		case name.Kind == front.Global && (name.Declared || r.enclosed && !name.MayBeUnbound):
			own = append(own, name.Name)
		case name.Kind == front.Added, name.Kind == front.Linked, name.Kind == front.Host && name.Name != "row":
			c.bound = append(c.bound, name.Name)
		case name.Kind == front.Builtin && r.enclosed && name.Name != "undefined":
			c.bound = append(c.bound, name.Name)
		}
	}
	text := file.NewFile(name, s.Text(), 1)
	var functions []ast.Expression
	for _, part := range s.Parts {
		body := r.script(part)
		if part == s.MainPart && s.Mode == front.Step {
			body = append(body, r.finish())
		}
		if functions = append(functions, function(nil, body)); r.enclosed {
			continue
		}
		program, err := goja.CompileAST(&ast.Program{Body: body, DeclarationList: append(variables(own...), *r.declared...), File: text}, false)
		if err != nil {
			return nil, err
		}
		c.parts = append(c.parts, program)
	}
	if r.enclosed {
		all := function(c.bound, append(r.shared, &ast.ReturnStatement{Return: 1, Argument: &ast.ArrayLiteral{LeftBracket: 1, Value: functions}}))
		all.DeclarationList = append(variables(own...), *r.declared...)
		c.enclosure, err = goja.CompileAST(&ast.Program{Body: []ast.Statement{&ast.ExpressionStatement{Expression: all}}, File: text}, false)
	}
	return c, err
}
