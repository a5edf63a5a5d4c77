package kettle

// This file has the steps that edit, join and split text.

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"ReplaceString"}, stateless: true, errorCode: "ReplaceString001", translate: replaceString})
	register(translator{types: []string{"StringOperations"}, stateless: true, errorCode: "StringOperations001", translate: stringOperations})
	register(translator{types: []string{"StringCut"}, stateless: true, errorCode: "StringCut001", translate: stringCut})
	register(translator{types: []string{"ConcatFields"}, stateless: true, translate: concatFields})
	register(translator{types: []string{"FieldSplitter"}, stateless: true, translate: fieldSplitter})
	register(translator{types: []string{"SplitFieldToRows3", "SplitFieldToRows"}, translate: splitFieldToRows})
}

// text returns a field that the step needs to be a String.
func (s *step) text(name string) operand {
	o := s.operand(name)
	if o.kind != kString && o.kind != unknown {
		s.refuse("a field that isn't a String", "the field %s has the type %s, where Kettle needs a String", diag.Quote(o.name), o.kind)
	}
	return o
}

// edited returns the field that a line of these steps sets: a new one, or its input.
func (s *step) edited(e *xmltree.Element, in field, length int) (_ field, isNew bool) {
	if name := s.now(e.Text("out_stream_name")); name != "" {
		f := newField(name, kString)
		f.length, f.mayBeEmpty = length, true
		f.name = s.create(f)
		return f, true
	}
	in.kind, in.mayBeEmpty = kString, true
	s.fields.set(in)
	return in, false
}

func replaceString(s *step) {
	var lines []string
	for _, e := range s.All("fields/field") {
		in := s.text(e.Text("in_stream_name"))
		search, with := e.Text("replace_string"), e.Text("replace_by_string")
		isRegex, wholeWord, flags := isTrue(e, "use_regex"), isTrue(e, "whole_word"), ""
		if !isTrue(e, "case_sensitive") && (hasVariable(search) || isRegex || strings.ContainsFunc(search, unicode.IsLetter)) {
			flags = "i"
		}
		if isTrue(e, "is_unicode") {
			flags += "U"
		}
		byField, empty := e.Text("replace_field_by_string"), e.Bool("set_empty_string")
		if empty {
			byField, with = "", ""
		}
		// Hop takes a backslash in the replacement as it is. In both, a dollar sign names a group.
		escaped := func(code string) string {
			if s.hop {
				return code + `?.replace('\\', '\\\\')`
			}
			return code
		}
		pattern := s.searchPattern(search, flags, isRegex, wholeWord)
		var code string
		switch {
		case byField != "":
			code = call("replace", in.exactly(), pattern, escaped(s.operand(byField).as(kString).exactly()))
		case flags == "" && !isRegex && !wholeWord && !strings.ContainsAny(with, `$\%`):
			code = in.exactly() + "?.replace(" + s.groovyText(search) + ", " + scriptQuote(with) + ")"
		case hasVariable(with) || strings.Contains(with, `\`):
			code = in.exactly() + "?.replaceAll(" + pattern + ", " + escaped(s.groovyText(with)) + ")"
		default:
			code = in.exactly() + "?.replaceAll(" + pattern + ", " + scriptQuote(with) + ")"
		}
		out, _ := s.edited(e, in.field, -1)
		lines = append(lines, assignment(out.name, code))
	}
	s.groovy(lines...)
}

func (s *step) searchPattern(search, flags string, isRegex, wholeWord bool) string {
	var before, after string
	if flags != "" {
		before = "(?" + flags + ")"
	}
	if wholeWord {
		before, after = before+`\b`, `\b`
	}
	switch {
	case hasVariable(search) && isRegex:
		return scriptQuote(before) + " + " + s.groovyText(search) + " + " + scriptQuote(after)
	case hasVariable(search):
		return scriptQuote(before) + " + java.util.regex.Pattern.quote(" + s.groovyText(search) + ") + " + scriptQuote(after)
	case !isRegex:
		search = regexp.QuoteMeta(search)
	}
	return s.pattern(before + search + after)
}

// editEach adds a script for a step whose lines all start from the input row, so that the last for a field wins.
func (s *step) editEach(edit func(e *xmltree.Element, in *operand) string) {
	var lines []string
	inPlace := Map{}
	for _, e := range s.All("fields/field") {
		in := s.text(e.Text("in_stream_name"))
		if at := s.in.index(in.name); at >= 0 {
			in.mayBeEmpty = s.in.list[at].mayBeEmpty
		}
		code := edit(e, &in)
		if out, isNew := s.edited(e, in.field, 100); isNew {
			lines = append(lines, assignment(out.name, code))
		} else {
			inPlace = inPlace.Set(out.name, code)
		}
	}
	for _, entry := range inPlace {
		lines = append(lines, assignment(entry.Key, entry.Value.(string)))
	}
	s.groovy(lines...)
}

// textEdits has the code for each choice of StringOperations, in the order in which it applies them. @ is the text.
var textEdits = []struct {
	option  string
	choices map[string]string
}{
	{"trim_type", map[string]string{"left": "@?.stripLeading()", "right": "@?.stripTrailing()", "both": "@?.strip()"}},
	{"lower_upper", map[string]string{"lower": "@?.toLowerCase()", "upper": "@?.toUpperCase()"}},
	{"padding_type", map[string]string{"left": "Kettle.lpad(@, #)", "right": "Kettle.rpad(@, #)"}},
	{"init_cap", map[string]string{"yes": "Kettle.initCap(@)", "y": "Kettle.initCap(@)"}},
	{"mask_xml", map[string]string{
		"escapexml": "Kettle.escapeXml(@)", "cdata": "Kettle.cdata(@)", "unescapexml": "Kettle.unescapeXml(@)",
		"escapesql": `@?.replace("'", "''")`, "escapehtml": "Kettle.escapeHtml(@)", "unescapehtml": "Kettle.unescapeHtml(@)",
	}},
	{"digits", map[string]string{"digits_only": `@?.replaceAll(/\P{Nd}/, '')`, "remove_digits": `@?.replaceAll(/\p{Nd}/, '')`}},
	{"remove_special_characters", map[string]string{
		"cr": `@?.replace('\r', '')`, "lf": `@?.replace('\n', '')`, "crlf": `@?.replace('\r', '')?.replace('\n', '')`,
		"tab": `@?.replace('\t', '')`, "espace": "@?.replace(' ', '')",
	}},
}

// describedChoices has those that some versions save by the words of their dialog.
var describedChoices = map[string]string{
	"only": "digits_only", "remove": "remove_digits", "use cdata": "cdata", "carriage return (cr)": "cr", "line feed (lf)": "lf",
	"carriage return  & line feed": "crlf", "horizontal tab": "tab", "space": "espace",
}

func stringOperations(s *step) {
	s.editEach(func(e *xmltree.Element, in *operand) string {
		code, length := in.exactly(), 0
		if e.Ignore("pad_char", "pad_len"); slices.Contains([]string{"left", "right"}, e.Text("padding_type")) {
			length, _ = strconv.Atoi(strings.TrimSpace(s.now(e.Text("pad_len"))))
			in.length = max(in.length, length)
		}
		for _, edit := range textEdits {
			choice := strings.ToLower(strings.TrimSpace(e.Text(edit.option)))
			choice = cmp.Or(describedChoices[choice], strings.ReplaceAll(choice, " ", ""))
			if template, known := edit.choices[choice]; known && edit.option == "padding_type" {
				code = strings.NewReplacer("@", code, "#", s.groovyText(e.Text("pad_char"))+", "+strconv.Itoa(length)).Replace(template)
			} else if known {
				code = strings.Replace(template, "@", code, 1)
			} else if !slices.Contains([]string{"", "none", "no", "n"}, choice) {
				s.refuse("the "+edit.option+" "+choice, "")
			}
		}
		return code
	})
}

func stringCut(s *step) {
	s.editEach(func(e *xmltree.Element, in *operand) string {
		place := func(option string) string {
			if text := e.Text(option); hasVariable(text) {
				return s.groovyText(text) + ".toInteger()"
			}
			return strconv.Itoa(e.Int(option, 0))
		}
		return call("cut", in.exactly(), place("cut_from"), place("cut_to"))
	})
}

func concatFields(s *step) {
	var parts, used []string
	separator, enclosure := s.Text("separator"), s.Text("enclosure")
	forced, skipsEmpty := s.Bool("force_enclosure") || !s.hop && s.Bool("enclosure_forced"), s.Bool("skip_value_empty")
	enclosesSome := !s.hop && enclosure != "" && separator != "" && !s.BoolOr("enclosure_fix_disabled", true)
	lines := s.All("fields/field")
	if len(lines) == 0 && s.fields.open {
		s.refuse("joining fields that aren't known", "it joins all the fields, which aren't known, so it must list them")
	}
	for i := 0; i < len(lines) || len(lines) == 0 && i < len(s.fields.list); i++ {
		var line *xmltree.Element
		var o operand
		if len(lines) == 0 {
			o = s.operand(s.fields.list[i].name)
		} else {
			line, o = lines[i], s.operand(lines[i].Text("name"))
		}
		part, isText := s.concatenated(o, line), o.kind == kString || o.kind == unknown
		switch quote := s.groovyText(enclosure); {
		case enclosure == "" || skipsEmpty:
		case forced && s.hop:
			part = quote + " + " + part + " + " + quote
		case forced && isText:
			part = call("enclose", part, quote)
		case enclosesSome && isText:
			part = call("enclose", part, quote, s.groovyText(separator))
		}
		if parts = append(parts, part); !slices.Contains(used, o.name) {
			used = append(used, o.name)
		}
	}
	code := cmp.Or(strings.Join(parts, " + "), "''")
	if skipsEmpty {
		code = "[" + strings.Join(parts, ", ") + "].findAll()"
		if quote := s.groovyText(enclosure); forced {
			code += ".collect { " + quote + " + it + " + quote + " }"
		}
		code += ".join(" + s.groovyText(separator) + ")"
	} else if separator != "" && len(parts) > 0 {
		code = strings.Join(parts, " + "+s.groovyText(separator)+" + ")
	}
	s.addJoined(code, used)
	// The rest is left over from the step that writes text files.
	s.Ignore("format", "encoding", "compression", "create_parent_folder", "fileNameField", "enclosure_fix_disabled", "enclosure_forced",
		"file/name", "file/extention", "file/add_to_result_filenames", "file/do_not_open_new_file_init", "file/splitevery") //nolint:misspell // as in Kettle
}

// concatenated returns a field as text that isn't null. Kettle formats it as its line says, and Hop as the field does.
func (s *step) concatenated(o operand, line *xmltree.Element) string {
	nullText, trim := line.Text("nullif"), trimOf(line.Text("trim_type"))
	if !s.hop && line != nil {
		if s.aside(func() { o.field = s.outputField(line) }); nullText == "" && o.kind == kString && o.length > 0 {
			nullText = strings.Repeat(" ", min(o.length, 1<<16))
		}
		if o.lazy = false; o.kind != kString || o.trim != "" || o.length > 0 {
			o = o.by(s.writing(o.field, false))
		}
		return "(" + o.code + " ?: " + scriptQuote(nullText) + ")"
	}
	line.Ignore("")
	code := o.as(kString).code
	if trim != "" {
		return "(" + code + " ? " + strings.Replace(textEdits[0].choices[trim], "@?", code, 1) + " : " + scriptQuote(nullText) + ")"
	}
	return "(" + code + " ?: " + scriptQuote(nullText) + ")"
}

func (s *step) addJoined(code string, used []string) {
	const passing = "(joined)"
	f := newField(s.Text("ConcatFields/targetFieldName"), kString)
	f.length, f.precision, f.mayBeEmpty = s.Int("ConcatFields/targetFieldLength", 0), 0, true
	if f.length == 0 {
		f.length = -1
	}
	if !s.Bool("ConcatFields/removeSelectedFields") {
		used = nil
	}
	if !slices.ContainsFunc(used, func(name string) bool { return strings.EqualFold(name, f.name) }) {
		s.groovy(assignment(s.create(f), code))
		s.drop(used...)
		return
	}
	s.groovy(assignment(passing, code))
	s.drop(used...)
	s.add("rename", M(passing, s.fields.add(f).name))
}

func fieldSplitter(s *step) {
	whole, lines := s.text(s.Text("splitfield")), s.All("fields/field")
	if len(lines) == 0 || s.Text("delimiter") == "" {
		s.refuse("a split with no fields or no delimiter", "")
		return
	}
	keeps, at := s.Bool("keep_split_field"), s.fields.index(whole.name)
	if at < 0 {
		at = len(s.fields.list)
	} else if keeps {
		at++
	} else {
		s.fields.remove(whole.name)
	}
	var changes []change
	into, others := List{}, len(s.fields.list)
	for _, e := range lines {
		f := s.readField(e)
		f.kind = cmp.Or(f.kind, kString)
		f = s.fields.add(f)
		c := reading(f)
		c.Trim, c.NullIf, c.IfNull = f.trim, e.Text("nullif"), e.Text("ifnull")
		if id, removes := e.Text("id"), e.Bool("idrem"); lines[0].Text("id") != "" {
			into = append(into, M("name", f.name, "prefix", Keep(id), "keep_prefix", !removes))
		} else {
			into = append(into, f.name)
		}
		changes = append(changes, c)
	}
	s.fields.moveBack(others, at)
	s.add("split_columns", M("field", whole.name, "separator", s.expand(s.Text("delimiter")), "enclosure", s.expand(s.Text("enclosure")),
		"escape", s.expand(s.Text("escape_string")), "keep", keeps, "into", into))
	s.convert(changes...)
}

func splitFieldToRows(s *step) {
	whole, how := s.text(s.now(s.Text("splitfield"))), "separator"
	delimiter := s.expand(s.Text("delimiter"))
	if s.Bool("delimiter_is_regex") {
		how = "pattern"
	} else if delimiter == "" {
		how, delimiter = "pattern", "(?:)"
	}
	part := newField(s.Text("newfield"), kString)
	part.mayBeEmpty = true
	spec := M("field", whole.name, how, delimiter, "to", s.fields.add(part).name)
	numbered, resets, number := s.Bool("rownum"), s.Bool("resetrownumber"), s.Text("rownum_field")
	if numbered {
		number = s.fields.add(counter(s.now(number))).name
	}
	if s.independent = !numbered || resets; numbered && resets {
		spec = spec.Set("number", number)
	}
	if s.add("split", spec); !s.independent {
		s.add("sequence", number)
	}
}
