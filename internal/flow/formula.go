package flow

import (
	"cmp"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Formula is an expression in one of the languages.
type Formula struct {
	// An expression in Groovy, or a script whose last value counts.
	Groovy *Expression `json:"groovy,omitempty"`
	// An expression in JavaScript.
	JavaScript *Expression `json:"javascript,omitempty"`
	// An expression in FOCUS, after any definitions that it needs.
	Focus *Expression `json:"focus,omitempty"`
	// An expression in PhixScript.
	PhixScript *Expression `json:"phixscript,omitempty"`
}

// Language returns the name of the formula's language, and its script.
func (f *Formula) Language() (string, Script) {
	all := f.all()
	i := slices.IndexFunc(all, func(x *Expression) bool { return x != nil })
	return [...]string{"groovy", "javascript", "focus", "phixscript"}[i], all[i].Script
}

func (f *Formula) all() []*Expression {
	return []*Expression{f.Groovy, f.JavaScript, f.Focus, f.PhixScript}
}

func (f *Formula) scripts() (scripts []Script) {
	for _, x := range f.all() {
		if x != nil {
			scripts = append(scripts, x.Script)
		}
	}
	return scripts
}

func (f *Formula) check(at diag.Span) error {
	if len(f.scripts()) != 1 {
		return diag.Errorf(at, "an expression is given by one of groovy, javascript, focus and phixscript")
	}
	return nil
}

// Compute is a step that sets a field to the value of an expression.
type Compute struct {
	// The field to set, new or not.
	Field Text `json:"field"`
	Formula
}

// Filter is a step that keeps the rows for which an expression is true.
type Filter struct{ Formula }

// Route is a step that shares rows among outlets, which other steps name in from as STEP.OUTLET.
type Route struct {
	// The outlets, each with its condition, in the order in which they are tried.
	Cases Cases `json:"cases"`
	// The outlet for the rows that no case is true for. The default is otherwise.
	Otherwise Text `json:"otherwise,omitempty"`
}

// Cases is a map of conditions, in the order of the file.
type Cases []Case

// Case is one entry of Cases.
type Case struct {
	Outlet Text
	Formula
}

func (c *Cases) decode(p *params, n *node, what string) error {
	return p.eachEntry(n, what, func(name Text, value *node) error {
		var when Formula
		if err := p.decode(value, diag.Quote(name.Value), &when); err != nil {
			return err
		}
		*c = append(*c, Case{name, when})
		return when.check(name.At)
	})
}

// Rest returns the outlet for the rows that no case is true for.
func (r *Route) Rest() string { return cmp.Or(r.Otherwise.Value, "otherwise") }

func (r *Route) outlets() (names []string) {
	for _, c := range r.Cases {
		if !slices.Contains(names, c.Outlet.Value) {
			names = append(names, c.Outlet.Value)
		}
	}
	if !slices.Contains(names, r.Rest()) {
		names = append(names, r.Rest())
	}
	return names
}

func (r *Route) scripts() (scripts []Script) {
	for _, c := range r.Cases {
		scripts = append(scripts, c.scripts()...)
	}
	return scripts
}

func (r *Route) check(at diag.Span) error {
	if slices.Contains(r.outlets(), ErrorsOutlet) {
		return diag.Errorf(at, "an outlet can't be called %s, which stands for the step's rejected rows", ErrorsOutlet)
	}
	return nil
}

// Limit is a step that keeps its first rows.
type Limit struct{ Rows Count }

func (l *Limit) decode(p *params, n *node, what string) error { return p.count(n, what, &l.Rows) }

// Discard is a step that sends rows nowhere.
type Discard struct {
	At diag.Span `json:"-"`
}

func (*Discard) ends() {}

func (d *Discard) decode(_ *params, n *node, what string) error {
	if d.At = n.at; n.shape != nothing && (n.shape != mapping || len(n.entries) > 0) {
		return diag.Errorf(n.at, "%s takes nothing", what).Hint("write it as %s: {}; to leave out some of the rows, use filter", what)
	}
	return nil
}
