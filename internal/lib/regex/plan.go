package regex

import (
	"slices"
	"unicode/utf8"
)

// A plan matches a pattern with no engine: each step takes its first answer and is never asked for another,
// where that provably gives what backtracking would. A run or a choice outside any repeat may instead be
// a retrying step, which tries the steps after it once for each of its own answers. So may an innermost repeat.
type plan struct {
	steps     []step
	retries   bool // so it may give up
	groupless bool // it finds only the whole match, and leaves the groups to an engine for when they are read

	starts   *[256]bool // the bytes that a match can start with
	sieve    *sieve     // if not nil, a finer test than starts
	atEnd    bool       // a match can start at the end of the text
	anchored bool       // a match can only start at the start of the text
	opening  string     // what every match starts with
	run      *step      // the first step, if it takes a run of any length: no match starts later in a run that failed
	alone    bool       // the only step is a set, which must match at least once
}

type stepKind uint8

const (
	stepText   stepKind = iota // text
	stepSet                    // from min to max members of set, captured as group if that is not 0
	stepGroup                  // body, captured as group
	stepRepeat                 // body, from min to max times
	stepChoice                 // the body of the first step in body that matches
	stepAhead                  // look-ahead for body
	stepBehind                 // look-behind for one member of set
	stepRefer                  // the text of node's group, from min to max times
	stepAnchor                 // node's test of the position
	stepMark                   // the position is stored as bound number group, for a group that holds a retrying step
	stepJoin                   // the end of an option of a choice that holds a retrying step, which goes on with the steps after the choice
	stepRound                  // the end of the body of retryRounds

	retryLongest  // stepSet, from the longest run to the shortest
	retryShortest // stepSet, from the shortest run to the longest
	retryChoice   // stepChoice, option by option
	retryRounds   // stepRepeat, round by round, each captured as group if that is not 0
)

type step struct {
	kind     stepKind
	negated  bool
	lazy     bool
	visible  bool       // set has all of ASCII that comes after the line terminators
	memory   uint8      // for a retrying run, its place among a matcher's dead ends, or 0
	wide     bool       // set has members beyond ASCII
	ascii    *[256]bool // the ASCII members of set; for an option of a choice, the characters that it can't start with
	min, max int
	group    int
	text     string
	set      set
	body     []step
	sieve    *sieve // for a retrying run, a finer test than next, or nil
	after    []step // for stepJoin
	node     *node
	next     *[256]bool // for a retrying run, the bytes that the steps after it can start with
	// The groups from firstGroup up to endGroup are in body, and must be unset if it is abandoned.
	// For a retrying step, they are those in the steps after it.
	firstGroup, endGroup int
}

func (st step) retries() bool { return st.kind >= retryLongest }

func anyRetries(steps []step) bool {
	return slices.ContainsFunc(steps, func(st step) bool { return st.retries() || anyRetries(st.body) })
}

// maxExclusiveOptions bounds the quadratic check that the options of a choice exclude each other.
const maxExclusiveOptions = 300

// makePlan returns the plan for a tree, or nil if it needs an engine. searched says that a match may start anywhere.
func makePlan(tree *node, searched bool) *plan {
	refers := tree.containsOp(opBackref)
	if refers && !refersBack(tree, new([]int)) {
		return nil
	}
	steps, ok := planBody(tree, anywhere)
	groupless := !ok && tree.containsOp(opGroup) && !tree.contains(func(n *node) bool { return n.op == opBackref || n.anchor == previousEnd })
	if groupless {
		steps, ok = planBody(tree.withoutGroups(), anywhere)
	}
	if !ok {
		return nil
	}
	start := before(tree, anywhere)
	p := &plan{steps: steps, retries: anyRetries(steps), groupless: groupless, starts: start.first.leadingBytes(), atEnd: start.atEnd}
	join(steps)
	// What a reference matches depends on more than the position, so one failure says nothing of the next try.
	if p.retries = p.retries || refers; !refers {
		giveMemory(steps, new(uint8))
	}
	if len(steps) > 0 {
		switch first := &steps[0]; first.kind {
		case stepText:
			p.opening = first.text
		case stepAnchor:
			p.anchored = first.node.anchor == textStart
		case stepSet, retryLongest, retryShortest:
			if first.max == unbounded && !refers {
				p.run = first
			}
			p.alone = len(steps) == 1 && first.kind == stepSet && first.min == 1 && first.group == 0
		}
	}
	if searched && p.opening == "" && !p.anchored && !p.alone {
		p.sieve = makeSieve(tree)
	}
	return p
}

// refersBack reports whether each reference in n heeds case beyond ASCII, and is to a group that is set on every way to it.
// sure lists those that are before n, and gains those that are after it.
func refersBack(n *node, sure *[]int) bool {
	if n.op == opBackref {
		return (n.flags&CaseInsensitive == 0 || n.flags&UnicodeCase == 0) && slices.Contains(*sure, n.group)
	}
	for _, sub := range n.subs {
		before := len(*sure)
		if !refersBack(sub, sure) {
			return false
		}
		if n.op != opSequence && n.op != opGroup {
			*sure = (*sure)[:before]
		}
	}
	if n.op == opGroup {
		*sure = append(*sure, n.group)
	}
	return true
}

// joins reports whether an option of a choice goes on to the steps after the choice by itself.
func (st *step) joins() bool { return len(st.body) > 0 && st.body[len(st.body)-1].kind == stepJoin }

// join tells each stepJoin what comes after its choice.
func join(steps []step) {
	for i := range steps {
		st := &steps[i]
		for _, option := range st.body {
			if st.kind == retryChoice && option.joins() {
				last := &option.body[len(option.body)-1]
				last.after, last.firstGroup, last.endGroup = steps[i+1:], st.firstGroup, st.endGroup
			}
		}
		join(st.body)
	}
}

// giveMemory numbers the first few retrying runs of any length, after which matching depends on the position alone.
func giveMemory(steps []step, given *uint8) {
	for i := range steps {
		switch st := &steps[i]; {
		case (st.kind == retryLongest || st.kind == retryShortest) && st.max == unbounded && *given < memories:
			*given++
			st.memory = *given
		case st.kind == retryRounds && st.min <= 1 && st.max == unbounded || st.kind == retryChoice || st.joins():
			giveMemory(st.body, given)
		}
	}
}

// planBody plans steps that will be walked on their own. A retrying step sees only the steps beside it,
// so there can be one only if what follows the body never fails.
func planBody(n *node, rest follow) ([]step, bool) {
	steps, ok := planOption(n, rest)
	return steps, ok && (rest.certain || !slices.ContainsFunc(steps, step.retries))
}

// planOption is planBody for steps that can be joined to what follows them.
func planOption(n *node, rest follow) ([]step, bool) {
	steps, ok := planSteps(n, rest)
	firstGroup, endGroup := 0, 0
	for i := len(steps) - 1; i >= 0; i-- {
		st := &steps[i]
		from, to := st.firstGroup, st.endGroup
		if st.retries() {
			st.firstGroup, st.endGroup = firstGroup, endGroup
		}
		if from < to {
			firstGroup, endGroup = from, max(endGroup, to)
		}
	}
	return steps, ok
}

func planSteps(n *node, rest follow) ([]step, bool) {
	switch n.op {
	case opSet:
		if r, ok := n.set.only(); ok && utf8.ValidRune(r) {
			return []step{{kind: stepText, text: string(r)}}, true
		}
		return []step{setStep(n.set, 1, 1)}, true
	case opSequence:
		return planSequence(n.subs, rest)
	case opChoice:
		return planChoice(n, rest)
	case opRepeat:
		if n.sub().op == opSet {
			return planRun(n, rest)
		}
		if n.sub().op == opBackref {
			return []step{{kind: stepRefer, node: n.sub(), min: n.min, max: n.max}}, n.min == n.max || n.greed != lazy && rest.certain
		}
		if steps, ok := planRepeat(n, rest); ok {
			return steps, true
		}
		return planRounds(n, rest)
	case opGroup:
		return planGroup(n, rest)
	case opAtomic:
		steps, ok := planSteps(n.sub(), anywhere)
		return steps, ok && !anyRetries(steps)
	case opAhead:
		s, ok := bodyStep(stepAhead, n.sub(), anywhere)
		s.negated = n.negated
		return []step{s}, ok
	case opBehind:
		s := setStep(n.sub().set, 1, 1)
		s.kind, s.negated = stepBehind, n.negated
		return []step{s}, n.sub().op == opSet
	case opBackref:
		return []step{{kind: stepRefer, node: n, min: 1, max: 1}}, true
	}
	return []step{{kind: stepAnchor, node: n}}, true
}

func setStep(s set, least, most int) step {
	ascii := s.asciiTable()
	visible := !slices.Contains(ascii['\r'+1:utf8.RuneSelf], false)
	return step{kind: stepSet, set: s, ascii: ascii, visible: visible, wide: s.beyondASCII(), min: least, max: most}
}

func bodyStep(kind stepKind, body *node, rest follow) (step, bool) {
	steps, ok := planBody(body, rest)
	s := step{kind: kind, body: steps}
	s.firstGroup, s.endGroup = body.groups()
	return s, ok
}

func planGroup(n *node, rest follow) ([]step, bool) {
	body, ok := planSteps(n.sub(), rest)
	switch {
	case n.sub().op == opRepeat && n.sub().sub().op == opSet || len(body) == 1 && body[0].kind == stepSet && body[0].group == 0:
		body[0].group = n.group
		return body, ok
	case slices.ContainsFunc(body, step.retries):
		return slices.Concat([]step{{kind: stepMark, group: 2 * n.group}}, body, []step{{kind: stepMark, group: 2*n.group + 1}}), ok
	}
	s := step{kind: stepGroup, group: n.group, body: body}
	s.firstGroup, s.endGroup = n.groups()
	return []step{s}, ok
}

func planSequence(parts []*node, rest follow) ([]step, bool) {
	planned := make([][]step, len(parts))
	for i, part := range slices.Backward(parts) {
		var ok bool
		if planned[i], ok = planSteps(part, rest); !ok {
			return nil, false
		}
		if steps := planned[i]; len(steps) == 1 && steps[0].visible && steps[0].retries() {
			steps[0].sieve = makeSieve(wrap(opSequence, parts[i+1:]...))
		}
		rest = before(part, rest)
	}
	var literal []byte
	all := slices.Concat(planned...)
	steps := all[:0]
	for i, s := range all {
		if s.kind == stepText {
			if literal = append(literal, s.text...); i+1 < len(all) && all[i+1].kind == stepText {
				continue
			}
			s.text, literal = string(literal), literal[:0]
		}
		steps = append(steps, s)
	}
	return steps, true
}

// planRun plans a repeat of one set.
func planRun(n *node, rest follow) ([]step, bool) {
	s := n.sub().set
	ok := n.min == n.max || n.greed == possessive
	switch {
	case ok:
	case n.greed == greedy:
		ok = rest.neverTakesBack(n)
	case rest.decisive && n.min == 0:
		// A lazy run ends at the first character that the rest starts with.
		s, ok = s.minus(rest.first), true
	default:
		ok = !s.overlaps(rest.first)
	}
	run := setStep(s, n.min, n.max)
	if !ok {
		run.kind, run.next = retryLongest, rest.first.leadingBytes()
		if n.greed == lazy {
			run.kind = retryShortest
		}
	}
	return []step{run}, true
}

func planRepeat(n *node, rest follow) ([]step, bool) {
	body := n.sub()
	if n.greed == possessive {
		rest = anywhere
	}
	again := before(body, anywhere)
	// Only a choice can go back into its body.
	varies := n.max == 1 && n.min == 0 && n.greed == greedy && !rest.certain && !body.rigid()
	if varies || body.canBeEmpty() || n.greed == lazy || n.min != n.max && !rest.certain && again.first.overlaps(rest.first) {
		if n.min == 0 && n.max == 1 && n.greed == greedy {
			return planChoice(wrap(opChoice, body, wrap(opSequence)), rest)
		}
		return nil, false
	}
	if n.max > 1 {
		// A round that fails would have to put back what the round before it captured.
		inner := body
		if body.op == opGroup && body.sub().op != opGroup {
			inner = body.sub()
		}
		if inner.containsOp(opGroup) {
			return nil, false
		}
		certain := rest.certain && n.min <= 1
		rest = anyOf(rest, again)
		rest.certain = certain
	}
	s, ok := bodyStep(stepRepeat, body, rest)
	s.min, s.max = n.min, n.max
	return []step{s}, ok && (n.max <= 1 || !anyRetries(s.body))
}

// planRounds plans a repeat that may have to give rounds back, or to end one elsewhere.
func planRounds(n *node, rest follow) ([]step, bool) {
	s, body := step{kind: retryRounds, min: n.min, max: n.max, lazy: n.greed == lazy}, n.sub()
	if body.op == opGroup {
		s.group, body = body.group, body.sub()
	}
	nests := body.contains(func(n *node) bool { return n.op == opGroup || n.op == opRepeat && n.max > 1 && n.sub().op != opSet })
	if nests || n.max < 2 || n.greed == possessive || body.canBeEmpty() {
		return nil, false
	}
	rest = anyOf(rest, before(body, anywhere))
	rest.certain = false
	steps, ok := planSteps(body, rest)
	s.body = append(steps, step{kind: stepRound})
	return []step{s}, ok
}

func planChoice(n *node, rest follow) ([]step, bool) {
	choice := step{kind: stepChoice}
	choice.firstGroup, choice.endGroup = n.groups()
	if !rest.certain && !excludeEachOther(n.subs, rest) {
		choice.kind = retryChoice
	}
	for _, option := range n.subs {
		steps, ok := planOption(option, rest)
		if !ok {
			return nil, false
		}
		if !rest.certain && slices.ContainsFunc(steps, step.retries) {
			choice.kind, steps = retryChoice, append(steps, step{kind: stepJoin})
		}
		s := step{kind: stepChoice, body: steps}
		s.firstGroup, s.endGroup = option.groups()
		s.ascii = before(option, anywhere).first.complement().asciiTable()
		choice.body = append(choice.body, s)
	}
	return []step{choice}, true
}

// excludeEachOther reports whether, once an option has matched, no later one can lead to a match.
func excludeEachOther(options []*node, rest follow) bool {
	if len(options) > maxExclusiveOptions {
		return false
	}
	var earlier [][]set
	for _, option := range options {
		sets, complete := leadingSets(option)
		withRest := sets
		if complete {
			withRest = append(slices.Clip(sets), rest.first)
		}
		if slices.ContainsFunc(earlier, func(other []set) bool { return !exclusive(other, withRest) }) {
			return false
		}
		earlier = append(earlier, sets)
	}
	return true
}
