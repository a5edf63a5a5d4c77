package added

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Settings is what scripts have set in one rt.Env. It borrows no memory.
type Settings struct {
	// Variables hides the run's parameters, and Properties is the JVM's system properties.
	Variables, Properties map[string]string
}

// SettingsOf returns an Env's own settings.
func SettingsOf(e *rt.Env) *Settings { return &stateOf(e).Settings }

// variableOr returns what a script set, or else the run's parameter, or else a default.
func variableOr(e *rt.Env, name, otherwise string) string {
	if s, ok := variable(e, name); ok {
		return s
	}
	return otherwise
}

func variable(e *rt.Env, name string) (string, bool) {
	if s, ok := SettingsOf(e).Variables[name]; ok {
		return s, true
	}
	// A parameter whose value is its own name is how a flow lists one that isn't set.
	s, ok := e.Host.Params[name]
	unset := len(s) == len(name)+3 && strings.HasPrefix(s, "${") && s[2:len(s)-1] == name
	return s, ok && !unset
}

// setVariable sets a variable for the rest of the step.
func setVariable(e *rt.Env, name, to string) { set(e, SettingsOf(e).Variables, name, to) }

// SetProperty sets a system property for the rest of the step.
func SetProperty(e *rt.Env, name, to string) { set(e, SettingsOf(e).Properties, name, to) }

func set(e *rt.Env, in map[string]string, name, to string) {
	rt.CheckItems(len(in) + 1)
	e.Grow(len(name) + len(to))
	in[strings.Clone(name)] = strings.Clone(to)
}

func declareVariableReaders(t *table) []*rt.Func {
	environment := func(e *rt.Env, name string) string { return variableOr(e, name, "") }
	return []*rt.Func{
		t.define("getVariable", "getVariable(name, default): a parameter of the run, or what setVariable set; otherwise the default. Always text.",
			spec{params: "ss", result: rt.String.Type(), call: func(a args) value.Value {
				return value.OfString(variableOr(a.e, a.text(0), a.text(1)))
			}}, rt.Fn2(variableOr)).Example(`getVariable('WEIGHT', 0) + 1`, "01"),
		t.mapping("getEnvironmentVar", "s", "getVariable with an empty default. As in Kettle, it doesn't read the environment.", environment).
			Example(`getEnvironmentVar('HOME').length`, "0"),
		t.mapping("resolveVariable", "s", "Fills in each ${NAME} and %%NAME%% that is a variable, and bytes such as $[41,42].", resolve).
			Example(`resolveVariable('$[41] ${UNSET}')`, "A ${UNSET}"),
	}
}

func declareVariables(t *table) {
	declareVariableReaders(t)
	t.define("setVariable", "setVariable(name, value, scope): sets a variable, as text, for the rest of this step and the later tasks of a job. The scope is s, r, p or g.",
		spec{params: "sss", call: func(a args) value.Value {
			name, to, scope := a.text(0), a.text(1), a.text(2)
			if !slices.Contains([]string{"s", "r", "p", "g"}, scope) {
				a.fail("needs the scope s, r, p or g, not %s", diag.Quote(scope))
			}
			if setVariable(a.e, name, to); scope == "s" {
				SetProperty(a.e, name, to)
			}
			return js.Undefined
		}}).Volatile().Example(`setVariable('N', 1 + 1, 'r'); getVariable('N', '')`, "2")
	t.traits["setVariable"].SetsVariables = true
	t.define("setEnvironmentVar", "setEnvironmentVar(name, value): sets what java.lang.System.getProperty gives for the rest of this step.",
		spec{params: "ss", call: func(a args) value.Value {
			SetProperty(a.e, a.text(0), a.text(1))
			return js.Undefined
		}}).Volatile().Example(`setEnvironmentVar('mode', 'test'); java.lang.System.getProperty('mode')`, "test")
}

// resolve fills the variables into a text.
func resolve(e *rt.Env, s string) string {
	lookUp := func(name string) (string, bool) { return variable(e, name) }
	s = expand(e, expand(e, s, "%%", "%%", lookUp, 0), "${", "}", lookUp, 0)
	return expand(e, s, "$[", "]", hexBytes, 0)
}

// expand replaces each name between open and shut for which lookUp has a text, which is expanded in its turn.
func expand(e *rt.Env, s, open, shut string, lookUp func(string) (string, bool), depth int) string {
	const deepest = 50
	var out []byte
	for {
		before, after, _ := strings.Cut(s, open)
		name, rest, found := strings.Cut(after, shut)
		if !found && out == nil {
			return s
		} else if !found {
			return string(append(out, s...))
		}
		if depth > deepest {
			panic(failure("resolveVariable", "found that the variable %s refers to itself", diag.Quote(name)))
		}
		with, known := lookUp(name)
		if known {
			with = expand(e, with, open, shut, lookUp, depth+1)
		} else {
			with = open + name + shut
		}
		e.Work(10)
		e.Grow(len(with))
		rt.CheckText(len(out) + len(with))
		out, s = append(append(out, before...), with...), rest
	}
}

func hexBytes(list string) (string, bool) {
	var out []byte
	for digits := range strings.SplitSeq(list, ",") {
		n, err := strconv.ParseUint(digits, 16, 8)
		if err != nil {
			n = 0
		}
		out = text.AppendChar(out, uint16(n))
	}
	return string(out), true
}
