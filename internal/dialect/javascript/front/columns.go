package front

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// uses reports whether a script may use a name that the step supplies.
func (s *Script) uses(host string) bool {
	name := s.globals[host]
	return s.Mode == Step && (s.Dynamic != "" || name != nil && name.Kind == Host)
}

// PutsRows reports whether a script may call putRow.
func (s *Script) PutsRows() bool { return s.uses("putRow") }

func (s *Script) seesWholeRow() bool { return s.uses("row") || s.uses("createRowCopy") || s.PutsRows() }

// UsesRows reports whether the scripts need java.Rows.
func (s *Script) UsesRows() bool { return s.seesWholeRow() || s.Compatible && s.Mode == Step }

// ChangesRow reports whether a column of the input may leave with a value that the row API gave it.
func (s *Script) ChangesRow() (changes bool) {
	if s.Compatible || s.PutsRows() || !s.uses("row") {
		return s.UsesRows() && (s.Compatible || s.PutsRows())
	}
	for _, part := range s.Parts {
		Inspect(part.Program, func(n ast.Node) bool {
			var target ast.Node
			switch n := n.(type) {
			case *ast.AssignExpression:
				target = n.Left
			case *ast.UnaryExpression:
				if isStep(n.Operator) {
					target = n.Operand
				}
			case *ast.ForIntoExpression:
				target = n.Expression
			}
			_, name := member(n)
			if changes = changes || (arrayChangers + "copyWithin assign ").has(name); target != nil {
				targets(target, func(*ast.Identifier) {}, func(ast.Node) { changes = true })
			}
			return !changes
		})
	}
	return changes
}

// Columns returns those of the input that the scripts may read, and those of the output that they may write.
func (s *Script) Columns() (read, written []int) {
	changes := s.ChangesRow()
	for column := range s.Output {
		used := s.seesWholeRow() || slices.ContainsFunc(s.Globals, func(n *Name) bool { return n.Kind == Field && n.Column == column })
		if used && column < len(s.Input) {
			read = append(read, column)
		}
		if used && changes || slices.ContainsFunc(s.Outputs, func(o *Output) bool { return o.Column == column }) {
			written = append(written, column)
		}
	}
	return read, written
}

// Layouts returns what the row API knows of the step.
func (s *Script) Layouts() java.Layouts {
	columns := make([]Output, len(s.Output))
	for i, field := range s.Output {
		columns[i] = Output{Column: i, label: field.Name, typ: field.Type}
	}
	return java.Layouts{In: s.Input, Out: s.Output, Compatible: s.Compatible, Convert: func(e *rt.Env, column int, v value.Value) value.Value {
		return columns[column].Convert(e, v)
	}}
}

// Callable adds to a program a function that Go code calls during a row, and returns it and its arguments.
func Callable(p *tree.Program, name string, params int) (f *tree.Func, args []tree.Expr) {
	f = &tree.Func{Name: name, Result: rt.Any, Last: &tree.Const{}}
	for range params {
		v := &tree.Var{Name: "a value", Type: rt.Any}
		f.Params, args = append(f.Params, v), append(args, &tree.Get{Var: v, T: rt.Any})
	}
	p.Funcs, p.Row.Implied = append(p.Funcs, f), append(p.Row.Implied, f)
	return f, args
}

// Emitter adds the function that outputs a row, given a value for each column. It returns nil if no script puts rows.
func (s *Script) Emitter(p *tree.Program) *tree.Func {
	if !s.PutsRows() {
		return nil
	}
	emit, values := Callable(p, "putRow", len(s.Output))
	emit.Body = []tree.Stmt{&tree.Emit{Values: values}}
	return emit
}
