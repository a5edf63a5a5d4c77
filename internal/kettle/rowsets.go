package kettle

// This file has the steps that sort, drop duplicates and join.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

func init() {
	register(translator{types: []string{"SortRows"}, translate: sortRows})
	register(translator{types: []string{"Unique", "UniqueRows"}, errorCode: "UNR001", translate: uniqueRows})
	register(translator{types: []string{"UniqueRowsByHashSet"}, errorCode: "UNRH001", translate: uniqueRowsByHashSet})
	register(translator{types: []string{"MergeJoin"}, separate: true, translate: mergeJoin})
	register(translator{types: []string{"JoinRows"}, separate: true, translate: joinRows})
	register(translator{types: []string{"StreamLookup"}, stateless: true, info: []string{"from"}, translate: streamLookup})
}

// comparedBy returns the options of a key that compare a field as Kettle does.
func comparedBy(f field, ordered bool) Map {
	text := f.kind == kString || f.kind == unknown
	return M("descending", ordered && f.descending, "ignore_case", text && f.caseInsensitive, "empty_as_null", text && f.mayBeEmpty)
}

func rowKeys(fields []field, ordered bool) List {
	keys := List{}
	for _, f := range fields {
		if options := comparedBy(f, ordered); len(options) > 0 {
			keys = append(keys, append(M("field", f.name), options...))
		} else {
			keys = append(keys, f.name)
		}
	}
	return keys
}

func sortRows(s *step) {
	const run = "(run)"
	var keys, presorted []field
	for _, e := range s.All("fields/field") {
		f := s.field(e.Text("name"))
		f.descending, f.caseInsensitive, f.lazy = !e.BoolOr("ascending", s.hop), !e.BoolOr("case_sensitive", true), false
		if e.Ignore("collator_strength"); e.Bool("collator_enabled") && (f.kind == kString || f.kind == unknown) {
			s.refuse("sorting by a locale's collator", "")
		}
		if s.fields.set(f); e.Bool("presorted") {
			presorted = append(presorted, f)
		}
		keys = append(keys, f)
	}
	s.Ignore("directory", "prefix", "sort_prefix", "sort_size", "free_memory", "free_memory_limit", "compress", "compress_variable", "compress_variables")
	by, unique := rowKeys(keys, true), s.Bool("unique_rows")
	if len(presorted) > 0 {
		// Kettle sorts each run of equal presorted fields by itself.
		s.add("group", M("by", rowKeys(presorted, false), "neighbours", true, "keep", "all", "fields", M(run, "group_number")))
		by, keys = append(List{run}, by...), append(keys, newField(run, kInteger))
	}
	if len(by) > 0 {
		s.add("sort", by)
	}
	if unique && len(by) > 0 {
		s.add("unique", M("by", rowKeys(keys, false), "neighbours", true))
	}
	if len(presorted) > 0 {
		s.drop(run)
	}
}

func uniqueRows(s *step) {
	var keys []field
	for _, e := range s.All("fields/field") {
		f := s.field(e.Text("name"))
		f.caseInsensitive = e.Bool("case_insensitive")
		s.fields.set(f)
		keys = append(keys, f)
	}
	if len(keys) == 0 && !s.fields.open {
		keys = s.fields.list
	}
	spec := M("by", rowKeys(keys, false), "neighbours", true)
	if name := s.Text("count_field"); s.Bool("count_rows") && s.rejectsDuplicates() {
		// A duplicate has the number of the rows before it.
		const before = "(rows before)"
		name = s.fields.add(counter(name)).name
		s.add("group", append(slices.Clone(spec), M("keep", "all", "fields", M(name, "count", before, "row_number"))...))
		s.groovy("if (" + groovyField(before) + " > 1) " + assignment(name, groovyField(before)+" - 1"))
		s.drop(before)
		s.rejected = s.fields.clone()
	} else if s.Bool("count_rows") {
		spec = spec.Set("count", s.fields.add(counter(name)).name)
	}
	s.addUnique(spec)
}

func uniqueRowsByHashSet(s *step) {
	var keys []string
	for _, e := range s.All("fields/field") {
		keys = append(keys, s.field(e.Text("name")).name)
	}
	// Without its values Kettle keeps only their hashes, and now and then drops a row that is no duplicate.
	s.Ignore("store_values")
	s.addUnique(M("by", keys))
}

func (s *step) addUnique(spec Map) {
	var description any = Null
	if text := s.Text("error_description"); text != "" {
		description = s.expand(text)
	}
	if s.rejectsDuplicates() {
		spec = spec.Set("duplicates", "reject")
	}
	s.onRejects = func() { s.add("constants", M("error_message", M("value", description, "type", "string"))) }
	s.caught = []*flowStep{s.add("unique", append(Map{}, spec...)).step}
}

func (s *step) rejectsDuplicates() bool {
	hop, _ := s.errorHop()
	return s.Bool("reject_duplicate_row") && hop != nil
}

// join adds a join with all the fields of other.
func (s *step) join(other stream, spec Map) {
	spec = append(M("with", s.single(other)), spec...)
	clashes := s.fields.open || other.fields.open
	for _, f := range other.fields.list {
		clashes = s.fields.add(f).name != f.name || clashes
	}
	s.fields.open = s.fields.open || other.fields.open
	s.add("join", spec.Set("number_clashes", clashes))
}

// fieldOf returns a field of another stream.
func (s *step) fieldOf(other stream, name string) field {
	main := s.stream
	defer func() { s.stream = main }()
	s.stream = other
	return s.field(name)
}

func mergeJoin(s *step) {
	right := s.info(s.Text("step2|transform2"))
	s.stream = s.info(s.Text("step1|transform1"))
	ours, theirs, keys := s.All("keys_1/key"), s.All("keys_2/key"), List{}
	if len(ours) != len(theirs) {
		s.refuse("keys that don't pair up", "it has %d keys for its first input and %d for its second", len(ours), len(theirs))
	}
	for i := range min(len(ours), len(theirs)) {
		a, b := s.field(ours[i].Text("")), s.fieldOf(right, theirs[i].Text(""))
		a.mayBeEmpty = a.mayBeEmpty || b.mayBeEmpty
		options := comparedBy(a, true)
		if a.kind == kString && b.kind.isNumeric() {
			options = options.Set("as", "text")
		} else if a.kind.isNumeric() && b.kind == kString {
			options = options.Set("as", "number")
		}
		if len(options) > 0 || a.name == "left" {
			keys = append(keys, append(M("left", a.name, "right", b.name), options...))
		} else {
			keys = append(keys, M(a.name, b.name))
		}
	}
	how, _, _ := strings.Cut(strings.ToLower(s.Text("join_type")), " ")
	switch {
	case !slices.Contains([]string{"inner", "left", "right", "full"}, how):
		s.refuse("a join of an unknown type", "")
	case len(keys) == 0 && how == "inner":
		s.join(right, M("type", "cross"))
	case len(keys) == 0:
		// With no keys, every row matches every other.
		const ours, theirs = "(left)", "(right)"
		s.aside(func() {
			s.stream = right
			s.add("constants", M(theirs, 1))
			right = s.stream
		})
		s.add("constants", M(ours, 1))
		s.join(right, M("type", how, "key", M(ours, theirs)))
		s.drop(ours, theirs)
	default:
		s.join(right, M("type", how, "key", keys, "match_nulls", true, "sorted", true, "disorder", "warn"))
	}
}

func joinRows(s *step) {
	s.Ignore("directory", "prefix", "cache_size")
	inputs := slices.Clone(s.inputs)
	if at := slices.IndexFunc(inputs, func(in input) bool { return strings.EqualFold(in.name, s.Text("main")) }); at > 0 {
		inputs[0], inputs[at] = inputs[at], inputs[0]
	}
	s.stream = inputs[0].clone()
	for _, in := range inputs[1:] {
		s.join(in.stream, M("type", "cross"))
	}
	if e := s.Child("compare/condition"); e.Text("leftvalue") != "" || len(e.All("conditions/condition")) > 0 {
		s.add("filter", s.condition(e).spec())
	}
	s.Ignore("compare")
}

func streamLookup(s *step) {
	table := s.info(s.Text("from"))
	s.Ignore("input_sorted", "preserve_memory", "sorted_list", "integer_pair")
	var lines, passing []string
	keys, fields, defaults := List{}, List{}, Map{}
	for i, e := range s.All("lookup/key") {
		ours, theirs := s.operand(e.Text("name")), s.fieldOf(table, e.Text("field"))
		if ours.kind != theirs.kind && theirs.kind != unknown && (!ours.kind.isDate() || !theirs.kind.isDate()) {
			code := ours.as(theirs.kind).code
			if theirs.kind == kString {
				code = ours.plainText()
			}
			ours.name = "(key " + strconv.Itoa(i+1) + ")"
			lines, passing = append(lines, assignment(ours.name, code)), append(passing, ours.name)
		}
		keys = append(keys, M(ours.name, theirs.name))
	}
	for _, e := range s.All("lookup/value") {
		f, given := s.fieldOf(table, e.Text("name")), cmp.Or(s.kind(e.Text("type")), kString)
		name, text := f.name, e.Text("default")
		f.name = cmp.Or(e.Text("rename"), f.name)
		f = s.fields.add(f)
		fields = append(fields, M(name, f.name))
		switch k := cmp.Or(f.kind, given); {
		case given == kBoolean && k == kBoolean:
			text = s.now(text)
			defaults = defaults.Set(f.name, Keep(strings.EqualFold(text, "Y") || strings.EqualFold(text, "true")))
		case text == "":
		case k.isDate():
			s.refuse("a default for a date", "the default of the field %s is a date in the form of the host's locale", diag.Quote(f.name))
		case hasVariable(text):
			defaults = defaults.Set(f.name, s.expand(text))
		default:
			defaults = defaults.Set(f.name, Keep(s.parse(newField(f.name, k), text)))
		}
	}
	if len(keys) == 0 {
		s.refuse("a lookup with no keys", "")
	}
	if from := s.single(table); len(fields) > 0 {
		s.groovy(lines...)
		s.add("lookup", M("from", from, "key", keys, "fields", fields, "defaults", defaults, "missing", "keep", "duplicates", "last", "match_nulls", true))
		s.drop(passing...)
	}
}
