package exec

import (
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func (c *compiler) concat(x *tree.Concat) rt.Code {
	parts := make([]rt.Arg[string], len(x.Parts))
	for i, part := range x.Parts {
		parts[i] = rt.As[string](c.expr(part))
	}
	return rt.Code{Type: x.T, Arg: join(c.env, x.Site, parts)}
}

// mostParts is how many strings one closure joins; they wait on Go's stack.
const mostParts = 8

func join(e *rt.Env, site tree.Site, parts []rt.Arg[string]) rt.Arg[string] {
	switch n := len(parts); {
	case n == 1:
		return parts[0]
	case n == 2:
		a, b := parts[0], parts[1]
		return rt.Arg[string]{Eval: func() string {
			first, second := a.Get(), b.Get()
			e.Site = site
			return e.Concat(first, second)
		}}
	case n > mostParts:
		return join(e, site, append([]rt.Arg[string]{join(e, site, parts[:mostParts])}, parts[mostParts:]...))
	}
	return rt.Arg[string]{Eval: func() string {
		var held [mostParts]string
		for i := range parts {
			held[i] = parts[i].Get()
		}
		e.Site = site
		switch last := len(parts) - 1; {
		case len(held[0]) >= rt.LongText:
			return e.Concat(held[0], joined(e, held[1:last+1]))
		case len(held[last]) >= rt.LongText:
			return e.Concat(joined(e, held[:last]), held[last])
		}
		return joined(e, held[:len(parts)])
	}}
}

func joined(e *rt.Env, parts []string) string {
	b := e.Buffer()
	for _, s := range parts {
		b = text.Append(b, s)
	}
	return e.String(b)
}
