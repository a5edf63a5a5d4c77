package reference

import (
	"cmp"
	"slices"
	"strings"

	focus "github.com/rowsmith/rowsmith/internal/dialect/focus/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	javascript "github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	phixscript "github.com/rowsmith/rowsmith/internal/dialect/phixscript/funcs"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Listed is an entry and the group that an editor lists it in.
type Listed struct {
	Entry
	Category string `json:"category"`
}

const constantsCategory = "Constants"

// everyday holds the classes that scripts use most, which are listed before the rest.
var everyday = []string{"String", "CharSequence", "Number", "BigDecimal", "Math", "Date", "LocalDate", "LocalDateTime", "Array", "List", "Map"}

// ForEditor returns all that an editor offers for a language, whose library is lib: its constants, then its functions
// by category, then the members of its classes.
func ForEditor(language string, lib *rt.Library) []Listed {
	var listed []Listed
	families, otherwise := map[string]string{}, "Functions"
	switch language {
	case "groovy":
		listed = groovyExtras()
	case "javascript":
		listed, families = javascriptExtras(), added.Families()
	case "focus":
		listed = focusConstants()
		for _, f := range focus.All() {
			families[f.Name] = f.Family
		}
	case "phixscript":
		listed, families, otherwise = phixScriptConstants(), phixscript.Families(), "Control"
	}
	for _, e := range All(lib) {
		category := e.Class
		if e.Class == "" {
			if category = cmp.Or(families[e.Name], otherwise); language == "javascript" {
				e = withNamedParameters(e)
			}
		}
		listed = append(listed, Listed{e, category})
	}
	slices.SortStableFunc(listed, func(a, b Listed) int { return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.Category, b.Category)) })
	return listed
}

func (l Listed) rank() int {
	simple := l.Class[strings.LastIndexByte(l.Class, '.')+1:]
	switch {
	case l.Category == constantsCategory:
		return 0
	case l.Class == "" || strings.HasPrefix(l.Category, "Spectrum"):
		return 1
	case !strings.HasPrefix(l.Category, "java") && slices.Contains(everyday, simple):
		return 2
	case slices.Contains(everyday, simple):
		return 3 + slices.Index(everyday, simple)
	}
	return 3 + len(everyday)
}

// withNamedParameters gives a Kettle function the one signature that a user thinks of, in place of its overloads.
func withNamedParameters(e Entry) Entry {
	if signature, doc, found := strings.Cut(e.Doc, "): "); found && strings.HasPrefix(signature, e.Name+"(") && !strings.Contains(signature, ")") {
		e.Signatures, e.Doc = []string{signature + ")"}, strings.ToUpper(doc[:1])+doc[1:]
	} else if traits := added.TraitsOf(e.Name); traits != nil {
		names, least := traits.Parameters()
		list := strings.Join(names[:least], ", ")
		if least < len(names) {
			list += "[" + strings.Repeat(", ", min(least, 1)) + strings.Join(names[least:], ", ") + "]"
		}
		e.Signatures = []string{e.Name + "(" + list + ")"}
	}
	return e
}

// constants takes names, each followed by its description.
func constants(pairs ...string) (listed []Listed) {
	for pair := range slices.Chunk(pairs, 2) {
		listed = append(listed, Listed{Entry{Name: pair[0], Kind: kinds[rt.Constant], Signatures: pair[:1], Doc: pair[1]}, constantsCategory})
	}
	return listed
}

func groovyExtras() []Listed {
	spectrum := func(class, parameters, doc string) Listed {
		signature := "new " + class + "(" + parameters + ")"
		e := Entry{Name: "new", Class: "com.pb.spectrum.api.datetime." + class, Kind: kinds[rt.Constructor], Signatures: []string{signature}, Doc: doc}
		return Listed{e, "Spectrum"}
	}
	create := Entry{Name: "create", Class: "factory", Kind: kinds[rt.Static], Signatures: []string{"factory.create()"}, Doc: "A new, empty record."}
	get := Entry{Name: "get", Class: "options", Kind: kinds[rt.Static], Signatures: []string{"options.get(name)"}, Doc: "A parameter of the run, as text."}
	return append(constants("true", "The Boolean true.", "false", "The Boolean false.", "null", "No value."),
		spectrum("Date", "year, month, day", "A date. January is 1."),
		spectrum("Time", "hour, minute, second", "A time of day."),
		spectrum("DateTime", "year, month, day, hour, minute, second", "A date and a time. January is 1."),
		Listed{create, "Spectrum"}, Listed{get, "Spectrum"},
	)
}

func javascriptExtras() []Listed {
	listed := constants(
		"trans_Status", "Set it to one of the constants below to say what becomes of the row.",
		"CONTINUE_TRANSFORMATION", "Keeps the row.",
		"SKIP_TRANSFORMATION", "Drops the row.",
		"ABORT_TRANSFORMATION", "Ends the input here, and keeps the rows before this one.",
		"ERROR_TRANSFORMATION", "Fails the run.",
	)
	for _, e := range All(javascript.Library()) {
		for _, global := range []string{"String", "Number", "Math", "Date", "Array", "Object", "JSON", "RegExp"} {
			if e.Class == javascript.Holder(global).Name && e.Kind != kinds[rt.Constructor] {
				e.Class = global
				listed = append(listed, Listed{e, "JavaScript " + global})
			}
		}
		if e.Class == "" {
			listed = append(listed, Listed{e, "JavaScript functions"})
		}
	}
	return listed
}

func focusConstants() []Listed {
	return constants(
		"MISSING", "No value, for a field that is MISSING ON.",
		"&YYMD", "The date when the run starts, as 20240131.",
		"&MDYY", "The date when the run starts, as 01312024.",
		"&DMYY", "The date when the run starts, as 31012024.",
		"&TOD", "The time when the run starts.",
	)
}

func phixScriptConstants() []Listed {
	listed := constants(
		"_NULL", "No value.",
		"_outputMultiplier", "In an attribute, the element that this record is made from.",
		"_out", "The attributes that are computed so far.",
		"_prevOut", "The record that was made before this one.",
	)
	for _, name := range slices.Sorted(slices.Values(phixscript.Constants())) {
		listed = append(listed, constants(name, "A unit of time for the date functions, or a comparison for fieldCondition.")...)
	}
	return listed
}
