package typed_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar gives the forms of each part of a program. <x> stands for any form of x, and the first is the simplest.
var grammar = map[string][]string{
	"start": {"", "", "var g = <pure>;", "g = <pure>; var t = [<pure>, <pure>];", "var a, t = {k: <pure>}; if (<pure>) g = <pure>;"},
	"main": {
		`var g, t, a = <leaf>, b = <leaf>, c, i, k;
function f(x, y) { var z; <inner> return <local>; }
<stmt>
<stmt>
<stmt>
var out = typeof a + ':' + a + '|' + b + '|' + JSON.stringify([c, <expr>]);`,
	},
	"inner": {"", "if (x) z = y;", "z = x + y; y = z;", "if (x > y) return z;", "for (z = 0; z < 2; z++) x += y;", "c = x;", "try { z = x.length; } catch (e) { return e.name; }"},
	"local": {"x", "z", "x + y", "[x, z]", "x || y", "x * 2", "x + '' + a", "function (n) { return z = n + x; }(y) + z"},
	"stmt": {
		"<var> = <expr>;", "<var> = <expr>;", "<var> <update> <expr>;", "<var>++;", "<var>[<key>] = <leaf>;", "<var>.k = <leaf>;", "<expr>;",
		"if (<expr>) { <stmt> }", "if (<expr>) { <stmt> } else { <stmt> }", "{ let a = <pure>; b = a; <stmt> }",
		"for (let n = 0; n < 3; n++) { if (<expr>) <jump>; <stmt> }", "do { <stmt> if (<expr>) <jump>; <stmt> } while (false);",
		"for (k in <object>) { c = k + c; <stmt> }", "for (const v of [<expr>, <expr>]) { b = v; <stmt> }",
		"switch (<expr>) { case <leaf>: <stmt> case <leaf>: <stmt> break; default: <stmt> }",
		"try { <stmt> <stmt> } catch (e) { c = e instanceof Error ? e.name : e; }", "try { <stmt> if (<expr>) throw <leaf>; <stmt> } catch (e) { b = typeof e; } finally { <stmt> }",
		"<array>.forEach(function (v, n) { <var> = <expr>; if (n) b = v; });", "delete <var>[<key>];", "Text = <expr>;",
	},
	"jump":   {"break", "continue"},
	"var":    {"a", "b", "c", "g", "t"},
	"update": {"+=", "-=", "*=", "%=", "|=", "||=", "&&="},
	"key":    {"0", "1", "2", "1500", "-1", "1.5", "'k'", "'1'", "'j'"},
	"pure":   {"1", "0", "-2.5", "7", "''", "'a'", "'10'", "' 4 '", "'é😀b'", "'a,b;c'", "true", "false", "null", "undefined", "NaN", "1e21", "[1, 2]", "[]", "({k: 1})"},
	"leaf":   {"<pure>", "<pure>", "<var>", "<var>", "Text", "Count", "Share", "Flag"},
	"expr": {
		"<leaf>", "<leaf>", "<text>", "<text>", "<number>", "<number>", "<array>", "<object>", "(<expr> <op> <expr>)", "(<expr> <op> <expr>)", "(<leaf> <op> <leaf>)",
		"(<expr> ? <expr> : <expr>)", "!<expr>", "(typeof <expr>)", "f(<expr>, <expr>)", "f(<expr>)", "(<var> = <expr>)", "(<expr>, <expr>)",
		"<expr>[<key>]", "<text>[<number>]", "<array>[<number>]", "<var>.length", "<var>.k", "<var>.indexOf(<expr>)", "<var>.slice(<number>)", "<var>.toString()",
		"<regex>.test(<expr>)", "<regex>.exec(<text>)", "<text>.match(<regex>)", "isNaN(<expr>)", "(<key> in <object>)", "<array>.includes(<expr>)",
		"<array>.reduce(function (p, q) { return p + q; }, <leaf>)", "<array>.some(q => q == <leaf>)", "<array>.pop()", "<table>.has(<leaf>)", "<table>.size", "<var>?.k", "<var>?.[<key>].length", "f.apply(null, <array>)", "f(...<array>)",
		"(function (p) { <var> = p; return <expr>; })(<expr>)", "JSON.parse(JSON.stringify([<pure>, <number>]))",
	},
	"op": {"+", "+", "+", "-", "*", "/", "%", "==", "!=", "===", "!==", "<", "<=", ">", ">=", "&&", "||", "??", "&", "|", "^", "<<", ">>", ">>>"},
	"text": {
		"'Ab,c 12'", "'é😀b'", "String(<expr>)", "(<expr> + '')", "(Text || '')", "`<${<expr>}>`", "<text>.trim()", "<text>.toUpperCase()", "<text>.charAt(<expr>)",
		"<text>.substring(<expr>, <expr>)", "<text>.slice(<number>)", "<text>.substr(<number>, <expr>)", "<text>.concat(<expr>)", "<text>.padStart(6, <text>)",
		"<text>.replace(<regex>, '[$1$&]')", "<text>.replace(<regex>, function (m, p) { return p + m.length; })", "<text>.replace(',', <text>)",
		"<array>.join(<leaf>)", "<number>.toFixed(2)", "<number>.toPrecision(3)", "escape(<expr>)",
		"String(upper(<expr>))", "String(trim(substr(Text, <number>)))", "String(lpad(<leaf>, '0', Count))",
	},
	"number": {
		"(2)", "(-1)", "(0.125)", "(+<expr>)", "(- <expr>)", "(~<expr>)", "(<var>++)", "(--<var>)", "(<number> + <number>)", "(<expr> * <expr>)", "<text>.length",
		"<text>.indexOf(<leaf>)", "<text>.lastIndexOf('b', <expr>)", "<text>.charCodeAt(<number>)", "<text>.search(<regex>)", "Math.round(<expr>)", "Math.max(<expr>, <expr>)",
		"indexOf(<leaf>, <text>)", "parseInt(<expr>)", "parseFloat(<expr>)", "<array>.push(<leaf>)", "new Date(Date.UTC(2020, <leaf>, Count)).getUTCDay()",
	},
	"array": {
		"[3, 'b', 10]", "[<expr>, <expr>]", "[1, , <leaf>]", "<text>.split(',')", "<text>.split('')", "<text>.split(<regex>)", "<array>.concat(<expr>)", "<array>.reverse()",
		"<array>.slice(<expr>, <expr>)", "<array>.splice(<number>, 1)", "<array>.sort()", "<array>.map(f)", "<array>.map(Number)", "<array>.filter(function (v) { return <expr>; })",
		"Object.keys(<object>)", "[...<table>]", "Array.from(<table>.keys())", "<array>.flatMap(v => <leaf>)",
	},
	"table":  {"new Set([1, 'a'])", "new Set(<array>)", "new Map([[<leaf>, <leaf>]]).set(<leaf>, <expr>)"},
	"object": {"({k: 1, j: 'x'})", "({k: <expr>, 2: <expr>, 1: 0})", "<array>", "({...<array>, j: <leaf>})", "({valueOf: function () { return 3; }})"},
	"regex":  {"/a/", `/(\d)+/`, "/[^a-c]/g", `/\s*([,;])\s*/`, "/^(.)/", "/(B)?$/i", `/\b\w/g`, "/x*/g", "/(a)|(b)/gi"},
}

var placeholder = regexp.MustCompile(`<[a-z]+>`)

// generate returns a random form of a part. Past a depth it takes the simplest.
func generate(r *rand.Rand, part string, depth int) string {
	forms := grammar[part]
	form := forms[r.IntN(len(forms))]
	if depth <= 0 && placeholder.MatchString(form) && part != "leaf" {
		form = forms[0]
	}
	return placeholder.ReplaceAllStringFunc(form, func(inner string) string { return generate(r, strings.Trim(inner, "<>"), depth-1) })
}
