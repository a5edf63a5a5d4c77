package phixscript

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/funcs"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// productOnly holds, in lower case, the internal variables that stand for parts of PhixFlow which have no equal here.
var productOnly = strings.Fields("_inputmultiplier _cache _current _cacherecord _action _todate _fromdate")

// name lowers a pipe or an internal variable.
func (l *lowerer) name(n *syntax.Node) tree.Expr {
	if p := l.pipeNamed(n.Text); p != nil {
		return l.records(p, n.At)
	}
	name := strings.ToLower(n.Text)
	switch name {
	case "_null":
		return infer.Null()
	case "true", "false":
		return infer.Boolean(name == "true")
	case "_outputmultiplier", "_type":
		if l.out != nil && l.out.parts != nil {
			return l.arrayOf(n.At, l.out.parts...)
		}
		if l.out == nil || l.out.element == nil {
			return l.Refuse(n.At, "%s has a value only in the attributes and the filter of a step that has a multiplier", n.Text)
		}
		return l.out.element
	case "_cachevalue":
		if l.cacheValue == nil {
			return l.Refuse(n.At, "%s has a value only inside cache()", n.Text)
		}
		return l.cacheValue
	case "_filename", "_linenumber":
		return l.origin(n, name == "_linenumber")
	case "_out":
		return l.outObject(n.At)
	case "_prevout", "_context":
		return l.Refuse(n.At, "%s needs a dot and a name after it", n.Text)
	}
	if isConstant(name) {
		return infer.Text(strings.ToUpper(name))
	}
	if slices.Contains(productOnly, name) {
		return l.Refuse(n.At, "the internal variable %s is not supported", n.Text)
	}
	return l.RefuseWith(l.unknownName(n))
}

func isConstant(name string) bool { return slices.Contains(funcs.Constants(), strings.ToUpper(name)) }

// origin lowers the name of the row's file, or its line there.
func (l *lowerer) origin(n *syntax.Node, wantsLine bool) tree.Expr {
	if len(l.pipes) == 0 {
		return l.Refuse(n.At, "%s has a value only in a step", n.Text)
	}
	return l.Apply(n.At, volatile(rt.Fn0(func(e *rt.Env) value.Value {
		name, line := e.Script.(tree.Runner).Origin()
		if wantsLine {
			return value.OfLong(line)
		}
		return value.OfString(filepath.Base(name))
	})))
}

func (l *lowerer) unknownName(n *syntax.Node) *diag.Error {
	if strings.HasPrefix(n.Text, "_") {
		names := append(funcs.Constants(), "_NULL", "_out", "_outputMultiplier", "_prevOut", "_cacheValue", "_context", "_fileName", "_lineNumber")
		slices.Sort(names)
		return diag.Errorf(n.At, "there is no internal variable %s%s", n.Text, diag.DidYouMean(n.Text, names))
	}
	var names []string
	for _, p := range l.pipes {
		names = append(names, p.Pipe)
	}
	err := diag.Errorf(n.At, "there is no pipe %s%s", diag.Quote(n.Text), diag.DidYouMean(n.Text, names))
	if names == nil {
		return err.Hint("no records are read here; a variable starts with $, and text stands between quotes")
	}
	if column, _ := l.pipes[0].Schema.Find(n.Text); column >= 0 {
		return err.Hint("for the field, write in.%s", n.Text)
	}
	return err.Hint("the pipes here are %s; a flow names more under the step's pipes", strings.Join(names, ", "))
}

// elementPart returns _outputMultiplier[position] if the element is not built and has that part, and otherwise nil.
func (l *lowerer) elementPart(of, position *syntax.Node) tree.Expr {
	isElement := isName(of, "_outputMultiplier") || isName(of, "_type")
	if i, _ := strconv.Atoi(position.Text); isElement && position.Kind == syntax.Number && l.out != nil && i >= 1 && i <= len(l.out.parts) {
		return l.out.parts[i-1]
	}
	return nil
}

// member lowers of.name.
func (l *lowerer) member(of *syntax.Node, name string, at diag.Span) tree.Expr {
	if of.Kind == syntax.Name {
		switch strings.ToLower(of.Text) {
		case "_out":
			return l.outAttribute(name, at)
		case "_prevout":
			return l.previousAttribute(name, at)
		case "_context":
			return l.parameter(name, at)
		}
	}
	x := l.lower(of, true)
	if p := l.pipeOf(x.Type()); p != nil {
		return l.attribute(p, x, name, at)
	}
	if !l.hasObjects && len(l.pipes) > 0 && !slices.ContainsFunc(l.pipes, func(p *pipe) bool { return p.mayHave(name) }) {
		return l.RefuseWith(diag.At(at, l.pipes[0].Schema.Unknown(name)))
	}
	for _, p := range l.pipes {
		if column, _ := p.Schema.Find(name); column >= 0 {
			l.sample = l.sample.Merge(p.Schema[column].Sample)
		}
	}
	return l.Apply(at, rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return ops.Attribute(e, v, name) }), l.plain(x))
}

func (l *lowerer) parameter(name string, at diag.Span) tree.Expr {
	if given, ok := l.Host.Params[name]; ok {
		return infer.Text(given)
	}
	near := diag.DidYouMean(name, slices.Sorted(maps.Keys(l.Host.Params)))
	return l.RefuseWith(diag.Errorf(at, "there is no parameter %s%s", diag.Quote(name), near).Hint("give it with -p %s=VALUE", name))
}
