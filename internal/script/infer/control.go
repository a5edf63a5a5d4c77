package infer

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// Target is a statement that a jump can go to.
type Target struct {
	Labels []string
	// OnlyByLabel marks a labelled statement that is neither a loop nor a switch.
	OnlyByLabel bool
	// Value, if not nil, marks an expression, and is where its statements leave its value.
	Value *Variable

	// again is nil for all but a loop.
	end, again     *tree.Label
	atEnd, atAgain Facts
}

// within lowers code that may jump to the end of t, and joins those paths with its own end.
func (p *Pass) within(t *Target, lower func()) {
	t.end, t.atEnd.Dead, t.atAgain.Dead = &tree.Label{}, true, true
	fn := p.Fn
	fn.Targets = append(fn.Targets, t)
	lower()
	fn.Targets = fn.Targets[:len(fn.Targets)-1]
	p.Facts = p.Facts.Join(t.atEnd)
}

// Block lowers statements that may break out of t.
func (p *Pass) Block(t *Target, lower func() []tree.Stmt) tree.Stmt {
	block := &tree.Block{}
	p.within(t, func() { block.Body = lower() })
	block.End = t.end
	return block
}

// Find returns where a break goes, or a continue if continues is set. label may be "". It returns the Target of an
// expression that lies in the way, and nil if there is nowhere to go.
func (p *Pass) Find(label string, continues bool) *Target {
	for _, t := range slices.Backward(p.Fn.Targets) {
		passes := label != "" && !slices.Contains(t.Labels, label) || label == "" && t.OnlyByLabel || continues && t.again == nil
		if !passes || t.Value != nil {
			return t
		}
	}
	return nil
}

// Jump goes to the end of t, or if continues is set, to the next round of that loop.
func (p *Pass) Jump(t *Target, continues bool) []tree.Stmt {
	to, there := t.end, &t.atEnd
	if continues {
		to, there = t.again, &t.atAgain
	}
	*there, p.Facts.Dead = there.Join(p.Facts), true
	return []tree.Stmt{&tree.Jump{To: to}}
}

// Loop lowers the parts of a loop, each when the facts are right for it. Test and Next may be nil.
type Loop struct {
	Labels     []string
	Test       func() tree.Expr
	Body, Next func() []tree.Stmt
	BodyFirst  bool
}

// Repeat lowers the loop at a place.
func (p *Pass) Repeat(at diag.Span, parts Loop) tree.Stmt {
	t := &Target{Labels: parts.Labels, again: &tree.Label{}}
	loop := &tree.Loop{BodyFirst: parts.BodyFirst, Continue: t.again, Site: p.Site(at)}
	done := Facts{Dead: true}
	test := func() {
		if parts.Test != nil {
			loop.Cond = parts.Test()
			done = p.Facts
		}
	}
	p.Fn.loops++
	p.within(t, func() {
		p.Region(at, func() {
			if !parts.BodyFirst {
				test()
			}
			loop.Body = parts.Body()
			if p.Facts = p.Facts.Join(t.atAgain); parts.Next != nil {
				loop.Next = parts.Next()
			}
			if parts.BodyFirst {
				test()
			}
		})
		if done.Dead {
			p.Facts.Dead = true
		} else {
			p.Facts = done
		}
	})
	p.Fn.loops--
	loop.Break = t.end
	return loop
}

// Unroll lowers a loop, which is the Target t, as a copy of its body for each of its passes.
func (p *Pass) Unroll(t *Target, passes int, body func(pass int) []tree.Stmt) tree.Stmt {
	return p.Block(t, func() (all []tree.Stmt) {
		for i := range passes {
			t.again, t.atAgain = &tree.Label{}, Facts{Dead: true}
			stmts := body(i)
			if !t.atAgain.Dead || p.Facts.Dead {
				stmts = []tree.Stmt{&tree.Block{Body: stmts, End: t.again}}
			}
			all, p.Facts = append(all, stmts...), p.Facts.Join(t.atAgain)
		}
		return all
	})
}

// Each lowers the loop at a place that gives body each element of an rt.Stepper. They are known to be of a type.
func (p *Pass) Each(at diag.Span, labels []string, stepper tree.Expr, element rt.Type, body func(item tree.Expr) []tree.Stmt) []tree.Stmt {
	var s Sequence
	stepper = s.Hold(stepper)
	item := &tree.Var{Type: element}
	return append(s, p.Repeat(at, Loop{
		Labels: labels,
		Test:   func() tree.Expr { return &tree.Advance{Stepper: stepper, Into: item, Site: p.Site(at)} },
		Body:   func() []tree.Stmt { return body(&tree.Get{Var: item, T: element}) },
	}))
}

// Case lowers the parts of one case of a switch. The default has no Tests.
type Case struct {
	Tests []func() tree.Expr
	Body  func() []tree.Stmt
}

// Switch lowers cases that fall each into the next, unless they jump to the end of t.
func (p *Pass) Switch(t *Target, cases []Case) tree.Stmt {
	// The tests run in order until one holds, so the facts after all of them hold for every case.
	var tests []tree.Expr
	var indexes []int
	unmatched := len(cases)
	for i, c := range cases {
		if len(c.Tests) == 0 {
			unmatched = i
		}
		for _, test := range c.Tests {
			p.Perhaps(func() { tests, indexes = append(tests, test()), append(indexes, i) })
		}
	}
	selected := &tree.Switch{Index: Integer(unmatched)}
	for i, test := range slices.Backward(tests) {
		selected.Index = Cond(test, Integer(indexes[i]), selected.Index)
	}
	entry := p.Facts
	return p.Block(t, func() []tree.Stmt {
		p.Facts.Dead = true
		for _, c := range cases {
			p.Facts = p.Facts.Join(entry)
			selected.Cases = append(selected.Cases, c.Body())
		}
		if unmatched == len(cases) {
			p.Facts = p.Facts.Join(entry)
		}
		return []tree.Stmt{selected}
	})
}

// Try lowers the try statement at a place. finally may be nil.
func (p *Pass) Try(at diag.Span, body func() []tree.Stmt, catches []func() tree.Catch, finally func() []tree.Stmt) tree.Stmt {
	try := &tree.Try{}
	throughout := p.Region(at, func() {
		start := p.Facts
		try.Body = body()
		after := p.Facts
		for _, catch := range catches {
			p.Facts = start
			try.Catches = append(try.Catches, catch())
			after = after.Join(p.Facts)
		}
		p.Facts = after
	})
	if finally != nil {
		after := p.Facts
		p.Facts = throughout
		p.Fn.Frame.finally++
		try.Finally = append([]tree.Stmt{}, finally()...)
		p.Fn.Frame.finally--
		after.Dead = after.Dead || p.Facts.Dead
		p.Facts = after
	}
	return try
}
