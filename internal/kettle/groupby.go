package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"GroupBy"}, role: target, translate: func(s *step) { groupBy(s, false) }})
	register(translator{types: []string{"MemoryGroupBy"}, role: target, translate: func(s *step) { groupBy(s, true) }})
	register(translator{types: []string{"Denormaliser"}, translate: denormaliser})
	register(translator{types: []string{"Normaliser"}, stateless: true, translate: normaliser})
}

// grouping is a group step, with the statements that prepare its input and finish its results.
type grouping struct {
	*step
	out           *layout
	aggregates    Map
	before, after []string
	// inputs and results are the passing columns that those need.
	inputs, results []string
}

// input returns the name of a column that holds an operand's values.
func (g *grouping) input(o operand) string {
	if o.code == groovyField(o.name) {
		return o.name
	}
	name := "(" + o.name + " as " + o.kind.String() + ")"
	for !slices.Contains(g.before, assignment(name, o.code)) {
		if slices.Contains(g.inputs, name) {
			name += "'"
		} else {
			g.before, g.inputs = append(g.before, assignment(name, o.code)), append(g.inputs, name)
		}
	}
	return name
}

// countOf returns the code for how many values went into an aggregate.
func (g *grouping) countOf(name string, o operand, options Map) string {
	count := "(count of " + name + ")"
	g.aggregates, g.results = g.aggregates.Set(count, append(M("count", g.input(o)), options...)), append(g.results, count)
	return groovyField(count)
}

// average has Kettle divide as its Calculator does, unless the values are Numbers.
func (g *grouping) average(name string, o operand, options Map) Map {
	if o.kind == kNumber {
		return append(M("average", g.input(o)), options...)
	}
	code := call("divide", groovyField(name), g.countOf(name, o, options))
	if o.kind != unknown {
		code = call("as"+o.kind.String(), code)
	}
	g.after = append(g.after, assignment(name, code))
	return append(M("sum", g.input(o)), options...)
}

func (g *grouping) finish(spec Map, keepsRows bool, dropped ...string) {
	g.groovy(g.before...)
	g.add("group", spec.Set("fields", g.aggregates))
	g.groovy(g.after...)
	if keepsRows {
		g.results = append(g.results, g.inputs...)
	}
	g.drop(append(dropped, g.results...)...)
	g.fields = g.out
}

func groupBy(s *step, inMemory bool) {
	s.Ignore("directory", "prefix", "field_ignore")
	allRows, givesRow := s.Bool("all_rows"), s.Bool("give_back_row")
	if !s.fed {
		s.Ignore("")
		if givesRow {
			s.refuse("a row for a group step that has no input", "")
		}
		return
	}
	g := grouping{step: s, out: &layout{}}
	var keys []field
	for _, e := range s.All("group/field") {
		f := s.field(e.Text("name"))
		if f.lazy = f.lazy && !inMemory; g.out.index(f.name) < 0 {
			g.out.add(f)
		}
		// Hashes tell cases apart, whatever an earlier sort has said.
		f.caseInsensitive = f.caseInsensitive && !inMemory
		keys = append(keys, f)
		// A group is then whole in one partition.
		s.independent = s.independent || inMemory && strings.EqualFold(f.name, s.Text("partitioning/field_name")) && s.Text("partitioning/method") == "ModPartitioner"
	}
	if allRows {
		g.out = s.fields.clone()
	}
	for _, e := range s.All("fields/field") {
		g.aggregate(e, inMemory, allRows)
	}
	if name := s.Text("linenr_fieldname"); s.Bool("add_linenr") && allRows && name != "" {
		g.aggregates = g.aggregates.Set(g.out.add(counter(name)).name, "row_number")
	}
	spec := M("by", rowKeys(keys, false), "neighbours", !inMemory && len(keys) > 0)
	switch {
	case allRows:
		spec = spec.Set("keep", "all")
	case len(keys) == 0 && len(g.aggregates) == 0:
		s.refuse("a group step with no fields", "")
	case givesRow != (len(keys) == 0):
		spec = spec.Set("row_if_empty", Keep(givesRow))
	}
	// A run of rows has the keys of its last, which shows where case is ignored.
	if !allRows && slices.ContainsFunc(keys, func(f field) bool { return f.caseInsensitive && (f.kind == kString || f.kind == unknown) }) {
		g.withLastKeys(spec, keys)
		return
	}
	g.finish(spec, allRows)
}

func (g *grouping) withLastKeys(spec Map, keys []field) {
	for _, f := range keys {
		if last := "(last " + f.name + ")"; f.caseInsensitive && (f.kind == kString || f.kind == unknown) && !slices.Contains(g.results, last) {
			g.aggregates, g.results = g.aggregates.Set(last, M("last", f.name)), append(g.results, last)
			g.after = append(g.after, assignment(f.name, groovyField(last)))
		}
	}
	g.finish(spec, false)
}

func (g *grouping) aggregate(e *xmltree.Element, inMemory, allRows bool) {
	function, given := strings.ToUpper(strings.TrimSpace(e.Text("type"))), e.Text("valuefield")
	var o operand
	if name := e.Text("subject"); function != "COUNT_ANY" || g.fields.index(name) >= 0 {
		o = g.operand(name)
	}
	number := o
	if !o.kind.isNumeric() && o.kind != unknown {
		number = o.as(kNumber)
	}
	// The counts take empty text for null, and so does some of the rest in memory.
	empty := o.mayBeEmpty && (o.kind == kString || o.kind == unknown)
	f := g.out.add(newField(e.Text("aggregate"), kNumber))
	name, result := f.name, kNumber
	var spec any
	switch function {
	case "COUNT_ANY":
		spec, result = "count", kInteger
	case "COUNT_ALL":
		spec, result = M("count", o.name, "empty_as_null", empty), kInteger
	case "COUNT_DISTINCT":
		if spec, result = M("count", o.name, "distinct", true, "empty_as_null", empty), kInteger; !inMemory {
			g.after = append(g.after, assignment(name, groovyField(name)+" ?: null"))
		}
	case "SUM":
		spec, result = M("sum", g.input(number)), number.kind
	case "AVERAGE":
		spec, result = g.average(name, number, nil), number.kind
	case "MIN", "MAX":
		spec = M(strings.ToLower(function), o.name, "ignore_case", o.caseInsensitive && o.kind == kString, "empty_as_null", empty && inMemory)
		if result = o.kind; inMemory && o.descending {
			g.refuse("MIN or MAX of a field that was sorted downward", "after a descending sort of %s, Kettle mistakes its smallest value for the largest", diag.Quote(o.name))
		}
	case "FIRST", "LAST", "FIRST_INCL_NULL", "LAST_INCL_NULL":
		which, withNulls := strings.CutSuffix(function, "_INCL_NULL")
		spec, result = M(strings.ToLower(which), o.name, "with_nulls", withNulls, "empty_as_null", empty && inMemory && function == "LAST"), o.kind
	case "CONCAT_COMMA", "CONCAT_STRING", "CONCAT_STRING_CRLF", "CONCAT_DISTINCT":
		separator := cmp.Or(map[string]Raw{"CONCAT_COMMA": ", ", "CONCAT_STRING_CRLF": "\n"}[function], g.expand(given))
		if o.kind == unknown && empty {
			o = operand{"(" + o.code + " == '' ? '' : " + o.as(kString).code + ")", newField(o.name, kString)}
		} else if function != "CONCAT_DISTINCT" || o.kind != kInteger || o.effectiveMask() != newField("", kInteger).mask && o.effectiveMask() != "" {
			o = o.as(kString)
		}
		distinct := function == "CONCAT_DISTINCT"
		spec, result = M("concat", g.input(o), "separator", Keep(separator), "distinct", distinct, "skip_leading_empty", empty && !distinct), kString
	case "MEDIAN":
		spec = M("median", g.input(number), "default", "NaN")
	case "PERCENTILE":
		spec = M("percentile", g.input(number), "percent", g.expand(given), "method", "weibull", "default", "NaN")
	case "PERCENTILE_NEAREST_RANK":
		spec = M("percentile", g.input(number), "percent", g.expand(given), "method", "nearest_rank")
	case "STD_DEV":
		spec = M("stddev_population", g.input(number))
	case "STD_DEV_SAMPLE":
		count := g.countOf(name, number, nil)
		spec, g.after = M("stddev_sample", g.input(number)), append(g.after, "if ("+count+" == 1) "+assignment(name, "Double.NaN"))
	case "MOVING_AVG":
		if e.Ignore("orderfield"); !allRows {
			g.refuse(function+" without all rows", "")
		}
		spec = M("moving_average", g.input(number), "window", g.expand(cmp.Or(given, "1")))
	case "CUM_SUM", "CUM_AVG":
		spec, result = g.running(function, name, number, allRows)
	default:
		g.refuse("the aggregate "+function, "")
	}
	g.aggregates = g.aggregates.Set(name, spec)
	g.out.set(aggregated(name, function, result, g.subjectOf(e), inMemory, allRows))
}

func (g *grouping) subjectOf(e *xmltree.Element) field {
	if at := g.fields.index(e.Text("subject")); at >= 0 {
		return g.fields.list[at]
	}
	return newField("", unknown)
}

func (g *grouping) running(function, name string, o operand, allRows bool) (spec any, result kind) {
	switch {
	case !allRows:
		g.refuse(function+" without all rows", "")
	case function == "CUM_SUM":
		return M("running_sum", g.input(o)), o.kind
	case o.kind == kInteger:
		g.after = append(g.after, assignment(name, call("asNumber", groovyField(name))))
		return M("running_average", g.input(o), "digits", 34), kNumber
	case o.kind != kNumber:
		g.refuse("CUM_AVG of a field that isn't an Integer or a Number", "")
	}
	return M("running_average", g.input(o)), kNumber
}

// aggregated returns an aggregate's field. What it keeps of its subject depends on the step's settings.
func aggregated(name, function string, k kind, subject field, inMemory, allRows bool) field {
	f := newField(name, k)
	switch counts := strings.HasPrefix(function, "COUNT"); {
	case counts && allRows && subject.kind.isNumeric():
		f = counter(name)
		f.mask = subject.mask
	case counts:
		return counter(name)
	case (inMemory || allRows) && k != kString:
		f.mask = cmp.Or(subject.mask, f.mask)
	case strings.HasPrefix(function, "FIRST") || strings.HasPrefix(function, "LAST") || function == "MIN" || function == "MAX":
		f, f.name, f.lazy = subject, name, false
	case k != kString:
		f.length, f.precision = subject.length, subject.precision
	}
	f.mayBeEmpty = k == kString || k == unknown
	return f
}

func denormaliser(s *step) {
	g, key := grouping{step: s, out: s.fields.clone()}, s.operand(s.Text("key_field"))
	var keys []field
	for _, e := range s.All("group/field") {
		keys = append(keys, s.field(e.Text("name")))
	}
	lines, dropped, renamed := s.All("fields/field"), []string{key.name}, Map{}
	for _, e := range lines {
		if name := s.field(e.Text("field_name")).name; !slices.Contains(dropped, name) {
			dropped = append(dropped, name)
		}
	}
	g.out.remove(dropped...)
	label := g.input(operand{key.plainText(), newField(key.name, kString)})
	for _, e := range lines {
		f := newField(e.Text("target_name"), cmp.Or(s.kind(e.Text("target_type")), kString))
		f.length, f.precision, f.mayBeEmpty = e.Int("target_length", -1), e.Int("target_precision", -1), true
		o, name := s.operand(e.Text("field_name")), g.out.add(f).name
		if mask := e.Text("target_format"); f.kind.isDate() && mask != "" {
			o.mask = mask
		}
		// Kettle itself makes no use of these.
		e.Ignore("target_decimal_symbol", "target_grouping_symbol", "target_currency_symbol", "target_null_string")
		if slices.ContainsFunc(dropped, func(old string) bool { return strings.EqualFold(old, name) }) {
			renamed, name = renamed.Set("(new "+name+")", name), "(new "+name+")"
		}
		g.pivot(name, e, o, f, label)
	}
	g.finish(M("by", rowKeys(keys, false), "neighbours", true, "keep", "last"), true, dropped...)
	if len(renamed) > 0 {
		s.add("rename", renamed)
	}
}

func (g *grouping) pivot(name string, e *xmltree.Element, o operand, f field, label string) {
	wanted := e.Text("key_value")
	when := M("when", M(label, Keep(g.expand(wanted))))
	function := strings.ToUpper(strings.TrimSpace(e.Text("target_aggregation_type")))
	if wanted == "" {
		// No row has this label.
		g.aggregates = g.aggregates.Set(name, M("last", g.input(operand{call("as"+f.kind.String(), "null"), f})))
		return
	}
	// Other rows' values needn't fit the type.
	if converted := o.as(f.kind); converted.code != o.code && function != "COUNT_ALL" {
		o = operand{groovyField(label) + " == " + g.groovyText(wanted) + " ? " + converted.code + " : null", newField(name, f.kind)}
	}
	var spec Map
	switch function {
	case "", "-", "NONE":
		spec = append(M("last", g.input(o), "with_nulls", true), when...)
	case "SUM", "MIN", "MAX":
		spec = append(M(strings.ToLower(function), g.input(o)), when...)
	case "AVERAGE":
		spec = g.average(name, o, when)
	case "CONCAT_COMMA":
		spec = append(M("concat", g.input(o)), when...)
	case "COUNT_ALL":
		if spec = append(M("count", label), when...); f.kind != kInteger {
			g.after = append(g.after, assignment(name, operand{groovyField(name), newField(name, kInteger)}.as(f.kind).code))
		}
	default:
		g.refuse("the aggregate "+function, "")
	}
	g.aggregates = g.aggregates.Set(name, spec)
}

func normaliser(s *step) {
	rows, label := Map{}, newField(s.Text("typefield"), kString)
	var added []field
	var used []string
	filled := map[string]int{}
	lines := s.All("fields/field")
	for _, e := range lines {
		f := s.field(e.Text("name"))
		used, label.length = append(used, f.name), max(label.length, len(e.Text("value")))
		if f.name = e.Text("norm"); !slices.ContainsFunc(added, func(other field) bool { return other.name == f.name }) {
			added = append(added, f)
		}
	}
	if len(lines) == 0 || slices.ContainsFunc(added, func(f field) bool { return f.name == "" }) {
		s.refuse("a field with no name", "it has no fields, or one with no new name")
		return
	}
	sources := s.fields.clone()
	s.fields.remove(used...)
	label = s.fields.add(label)
	first := len(s.fields.list)
	for _, f := range added {
		s.fields.add(f)
	}
	// Kettle fills the new fields in the order of each label's lines, whatever names those give.
	columns := map[string]Map{}
	for i, e := range lines {
		value := e.Text("value")
		if filled[value] >= len(added) {
			s.refuse("more fields than new names", "the type %s has more fields than there are new names", diag.Quote(value))
			return
		}
		to := &s.fields.list[first+filled[value]]
		if at := sources.index(used[i]); at >= 0 {
			from := sources.list[at]
			if to.lazy, to.mayBeEmpty = to.lazy && from.lazy, to.mayBeEmpty || from.mayBeEmpty; from.kind.Column() != to.kind.Column() {
				to.kind = unknown
			}
		}
		columns[value], filled[value] = columns[value].Set(to.name, used[i]), filled[value]+1
		rows = rows.Set(value, columns[value])
	}
	s.add("unpivot", M("label", label.name, "rows", rows))
}
