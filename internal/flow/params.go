package flow

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// params fills ${NAME} and ${env:NAME} into values. It works on parsed values, so what it fills in is never
// read as YAML, nor expanded again.
type params struct {
	values, inherited, facts map[string]string
	secrets                  Secrets
	filled                   int
	clock                    clock
	// inLog is set while a run_log's query is read.
	inLog bool
}

// AddSecret has a value hidden as if it had come from an environment variable.
func (g *Given) AddSecret(variable, value string) {
	g.Secrets = g.Secrets.clone()
	g.Secrets.add(variable, value)
}

// declare works out the parameters from the flow's defaults and from those given for the run.
func (p *params) declare(root, declared *node, given map[string]string) error {
	p.values = map[string]string{}
	if zone := root.get("timezone"); zone != nil {
		p.clock.zone = func() (string, error) {
			p.clock.zone = nil
			return p.expand(zone)
		}
	}
	at := root.at
	var entries []entry
	if declared != nil && declared.shape != nothing {
		if err := declared.expect(mapping, "params"); err != nil {
			return err
		}
		at, entries = declared.at, declared.entries
	}
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.key.text
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return diag.Errorf(at, "the flow has no parameter %s%s", diag.Quote(name), diag.DidYouMean(name, names)).
				Hint("a flow takes only the parameters that it lists under params")
		}
	}
	for _, e := range entries {
		name := e.key.text
		value, ok := given[name]
		if !ok {
			value, ok = p.inherited[name]
		}
		if !ok {
			if e.value.shape == nothing {
				return diag.Errorf(e.key.at, "the parameter %s has no default", diag.Quote(name)).Hint("add -p %s=VALUE", name)
			}
			t, err := p.text(e.value, "the parameter "+diag.Quote(name))
			if err != nil {
				return err
			}
			value = t.Value
		}
		p.values[name] = value
	}
	return nil
}

func (p *params) expand(n *node) (string, error) {
	var out strings.Builder
	err := p.walk(n, &out, p.lookup)
	return out.String(), err
}

// walk writes a scalar to out, with what fill gives in the place of each ${NAME}.
func (p *params) walk(n *node, out *strings.Builder, fill func(name string) (string, error)) error {
	for rest := n.text; ; {
		before, after, found := strings.Cut(rest, "${")
		out.WriteString(before)
		switch {
		case !found:
			return nil
		case strings.HasSuffix(before, "$"):
			out.WriteByte('{')
			rest = after
			continue
		}
		name, tail, closed := strings.Cut(after, "}")
		if !closed {
			return diag.Errorf(n.at, "this ${ has no closing }").Hint("for a plain ${, write $${")
		}
		value, err := fill(name)
		if err != nil {
			return diag.At(n.find("${"+name+"}"), err)
		}
		if p.filled += len(value); p.filled > maxWeight {
			return diag.Errorf(n.at, "the flow's parameters expand to more than %d MB", maxWeight>>20)
		}
		out.WriteString(value)
		rest = tail
	}
}

func (p *params) lookup(name string) (string, error) {
	if variable, ok := strings.CutPrefix(name, "env:"); ok {
		value, set := os.LookupEnv(variable)
		if !set {
			return "", fmt.Errorf("the environment variable %s is not set", diag.Quote(variable))
		}
		p.secrets.add(variable, value)
		return value, nil
	}
	if value, ok := p.values[name]; ok {
		return value, nil
	} else if value, ok := p.facts[name]; ok {
		return value, nil
	} else if strings.HasPrefix(name, "now:") || strings.HasPrefix(name, "host:") {
		return p.learn(name)
	} else if strings.HasPrefix(name, "run:") || strings.HasPrefix(name, "step:") {
		return p.fact(name)
	}
	near := diag.DidYouMean(name, slices.Collect(maps.Keys(p.values)))
	return "", diag.WithHint(fmt.Errorf("there is no parameter %s%s", diag.Quote(name), near),
		"list it under params, above any parameter that uses it; for an environment variable, write ${env:%s}", name)
}

// find returns the place of a part of a scalar, or that of the whole.
func (n *node) find(part string) diag.Span {
	i := strings.Index(n.at.Text(), part)
	if i < 0 {
		return n.at
	}
	return diag.Span{Source: n.at.Source, Start: n.at.Start + i, End: n.at.Start + i + len(part)}
}
