package phixscript

// A multiplier mostly builds an array only for the step to take it apart again. Where nothing could tell, this file
// rewrites it to yield each element as it is made, so that neither the array nor an element's own array is built.

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
)

func isCall(n *syntax.Node, name string, least int) bool {
	return n.Kind == syntax.Call && len(n.Args) >= least && strings.EqualFold(n.Text, name)
}

func isVariable(n *syntax.Node, name string) bool {
	return n.Kind == syntax.Variable && strings.EqualFold(n.Text, name)
}

func isName(n *syntax.Node, name string) bool {
	return n.Kind == syntax.Name && strings.EqualFold(n.Text, name)
}

// addsTo reports whether n is addElement(name, x).
func addsTo(n *syntax.Node, name string) bool {
	return isCall(n, "addElement", 2) && len(n.Args) == 2 && isVariable(n.Args[0], name)
}

func count(nodes []*syntax.Node, wanted func(*syntax.Node) bool) (found int) {
	for _, n := range nodes {
		n.Inspect(func(n *syntax.Node) {
			if wanted(n) {
				found++
			}
		})
	}
	return found
}

// mentions counts the uses of each variable, by its name in lower case.
func mentions(nodes []*syntax.Node) map[string]int {
	uses := map[string]int{}
	count(nodes, func(n *syntax.Node) bool {
		if n.Kind == syntax.Variable {
			uses[strings.ToLower(n.Text)]++
		}
		return false
	})
	return uses
}

// stream returns a multiplier that yields its elements, or nil. rest is every other script of the step.
// The multiplier's nodes are used up, whatever it returns.
func (u *unit) stream(multiplier, rest []*syntax.Node) []*syntax.Node {
	uses := mentions(multiplier)
	for name := range mentions(rest) {
		if uses[name] > 0 {
			return nil
		}
	}
	// A pipe's name may stand for its index, or for what a lookup left.
	looksUp := func(n *syntax.Node) bool {
		return isCall(n, "lookup", 0) || n.Kind == syntax.Name && u.pipeNamed(n.Text) != nil && u.pipeNamed(n.Text).table != nil
	}
	if count(multiplier, looksUp) > 0 {
		return nil
	}
	script := inline(merge(multiplier, fillLiteral))
	for last := len(script) - 1; isCall(script[last], "do", 1); last = len(script) - 1 {
		script = append(script[:last:last], script[last].Args...)
	}
	script = yielding(script)
	yields := count(script, func(n *syntax.Node) bool { return n.Kind == syntax.Yield })
	changes := count(script, u.changesArray)
	if yields == 0 || yields > mostYields || count(slices.Concat(script, rest), u.orderMatters) > changes {
		return nil
	}
	u.changesArrays, u.mayNotEnd = changes > 0, count(script, func(n *syntax.Node) bool { return isCall(n, "while", 0) }) > 0
	return script
}

// mostYields is the number of places at which a multiplier may yield. Each has its own copy of the attributes' code.
const mostYields = 64

// orderMatters reports whether a node has an effect that the other scripts of a step, or its user, might see.
func (u *unit) orderMatters(n *syntax.Node) bool {
	if n.Kind != syntax.Call {
		return n.Kind == syntax.Current || n.Kind == syntax.Root || isName(n, "_prevOut")
	}
	f := u.builtIn(n.Text)
	return f == nil || f.IsMutator || f.OnlyPrints
}

// changesArray reports whether a node's only effect is on an array. In a multiplier that matters only to an element
// which may hold the array.
func (u *unit) changesArray(n *syntax.Node) bool {
	return n.Kind == syntax.Call && !isCall(n, "cache", 0) && u.builtIn(n.Text) != nil && u.builtIn(n.Text).IsMutator
}

// branches returns the expressions of which a call gives one, or else null.
func branches(n *syntax.Node) (all []*syntax.Node) {
	if isCall(n, "if", 2) {
		return n.Args[1:]
	}
	if !isCall(n, "switch", 1) {
		return nil
	}
	for _, arg := range n.Args {
		if isCase(arg) {
			arg = arg.Args[1]
		}
		all = append(all, arg)
	}
	return all
}

// statements returns the sequence that ends a call, whose values are unwanted if the call's own is.
func statements(n *syntax.Node) []*syntax.Node {
	switch {
	case isCall(n, "do", 1):
		return n.Args
	case isCall(n, "forEach", 3):
		return n.Args[2:]
	case isCall(n, "while", 2):
		return n.Args[1:]
	}
	return nil
}

// merge shortens a sequence, and those among its statements. join gives the one node that an assignment and the next
// statement become, or nil.
func merge(sequence []*syntax.Node, join func(assignment, next *syntax.Node) *syntax.Node) (merged []*syntax.Node) {
	for _, n := range sequence {
		for _, branch := range branches(n) {
			merge([]*syntax.Node{branch}, join)
		}
		inner := statements(n)
		n.Args = append(n.Args[:len(n.Args)-len(inner)], merge(inner, join)...)
		if last := len(merged) - 1; last >= 0 && merged[last].Kind == syntax.Assign {
			if joined := join(merged[last], n); joined != nil {
				merged[last] = joined
				continue
			}
		}
		merged = append(merged, n)
	}
	return merged
}

// fillLiteral makes an array that is filled as soon as it is assigned into a literal.
func fillLiteral(assignment, next *syntax.Node) *syntax.Node {
	name, literal := assignment.Args[0].Text, assignment.Args[1]
	interferes := func(n *syntax.Node) bool {
		return isVariable(n, name) || isCall(n, "break", 0) || isCall(n, "continue", 0)
	}
	if literal.Kind != syntax.Array || !addsTo(next, name) || isRange(next.Args[1]) || count(next.Args[1:], interferes) > 0 {
		return nil
	}
	literal.Args = append(literal.Args, next.Args[1])
	return assignment
}

// takesAtOnce reports whether what is assigned could stand in the place of next's second argument.
func takesAtOnce(assignment, next *syntax.Node) bool {
	switch {
	case len(next.Args) < 2 || next.Args[0].Kind != syntax.Variable || !isVariable(next.Args[1], assignment.Args[0].Text):
		return false
	case isCall(next, "addElement", 2):
		return assignment.Args[1].Kind == syntax.Array && mentions(assignment.Args[1:])[strings.ToLower(next.Args[0].Text)] == 0
	}
	return isCall(next, "forEach", 3)
}

// inline does away with each variable that only ever carries a value to the statement after its assignment.
func inline(script []*syntax.Node) []*syntax.Node {
	others := mentions(script)
	merge(script, func(assignment, next *syntax.Node) *syntax.Node {
		if takesAtOnce(assignment, next) {
			others[strings.ToLower(assignment.Args[0].Text)] -= 2
		}
		return nil
	})
	return merge(script, func(assignment, next *syntax.Node) *syntax.Node {
		if !takesAtOnce(assignment, next) || others[strings.ToLower(assignment.Args[0].Text)] != 0 {
			return nil
		}
		next.Args[1] = assignment.Args[1]
		return next
	})
}

func yield(element *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Yield, At: element.At, Args: []*syntax.Node{element}}
}

func isPlainArray(n *syntax.Node) bool {
	return n.Kind == syntax.Array && !slices.ContainsFunc(n.Args, isRange)
}

// yieldEach rewrites an expression to yield the elements of its value, and reports whether it could.
func yieldEach(n *syntax.Node) bool {
	last := len(n.Args) - 1
	switch {
	case isPlainArray(n):
		for i, element := range n.Args {
			n.Args[i] = yield(element)
		}
		n.Kind, n.Text, n.Args = syntax.Call, "do", append(n.Args, &syntax.Node{Kind: syntax.Name, Text: "_NULL", At: n.At})
		return true
	case isCall(n, "do", 1):
		return yieldEach(n.Args[last])
	case branches(n) != nil:
		return !slices.ContainsFunc(branches(n), func(branch *syntax.Node) bool { return !yieldEach(branch) })
	case isCall(n, "forEach", 3):
		n.Args[last] = yield(n.Args[last])
		return count(n.Args, func(n *syntax.Node) bool { return isCall(n, "break", 0) }) == 0
	}
	return isName(n, "_NULL")
}

// yielding rewrites a script that ends with what yieldEach takes, or with a variable that statements only add to.
// It returns nil for any other.
func yielding(script []*syntax.Node) []*syntax.Node {
	last := script[len(script)-1]
	if last.Kind != syntax.Variable {
		if !yieldEach(last) {
			return nil
		}
		return script
	}
	script = script[:len(script)-1]
	for i, n := range script {
		if n.Kind == syntax.Assign && isVariable(n.Args[0], last.Text) && isPlainArray(n.Args[1]) {
			script[i] = n.Args[1]
			yieldEach(script[i])
			break
		}
		if additions(script[i:i+1], last.Text) != nil {
			break
		}
	}
	for _, addition := range additions(script, last.Text) {
		*addition = *yield(addition.Args[1])
	}
	if mentions(script)[strings.ToLower(last.Text)] > 0 {
		return nil
	}
	return script
}

// additions returns the statements that add to a variable.
func additions(sequence []*syntax.Node, name string) (found []*syntax.Node) {
	for _, n := range sequence {
		if addsTo(n, name) {
			found = append(found, n)
		}
		found = append(found, additions(slices.Concat(statements(n), branches(n)), name)...)
	}
	return found
}
