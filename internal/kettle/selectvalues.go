package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

func init() {
	register(translator{types: []string{"SelectValues"}, stateless: true, errorCode: "SELECT001", translate: selectValues})
}

// unchanged stands for a length or a precision that stays as it is.
const unchanged = -2

func selectValues(s *step) {
	picks, removals, changes := s.All("fields/field"), s.All("fields/remove"), s.All("fields/meta")
	if others := s.Bool("fields/select_unspecified"); len(picks) > 0 {
		s.pick(picks, others)
	}
	var dropped []string
	for _, e := range removals {
		if name := s.field(e.Text("name")).name; !slices.Contains(dropped, name) {
			dropped = append(dropped, name)
		}
	}
	s.drop(dropped...)
	reshaped, entering := len(s.added) > 0, s.fields.clone()
	converted := s.changeMetadata(changes)
	switch hop, _ := s.errorHop(); {
	case converted.step == nil:
		s.caught = []*flowStep{}
	case hop != nil && reshaped && !slices.Equal(entering.names(), s.in.names()):
		s.refuse("an error hop after selecting or removing fields", "an error hop is supported only if the step doesn't also select or remove fields")
	}
}

func (s *step) drop(names ...string) {
	if len(names) > 0 {
		s.fields.remove(names...)
		s.add("drop", names)
	}
}

func resized(f field, e *xmltree.Element) field {
	if length := e.Int("length", unchanged); length != unchanged {
		f.length = length
	}
	if precision := e.Int("precision", unchanged); precision != unchanged {
		f.precision = precision
	}
	return f
}

func (s *step) pick(picks []*xmltree.Element, others bool) {
	picked, rest, list := &layout{open: others && s.fields.open}, s.fields.clone(), List{}
	add := func(name string, f field) {
		if f = picked.add(f); f.name == name {
			list = append(list, name)
		} else {
			list = append(list, M(name, f.name))
		}
	}
	names := make([]string, len(picks))
	for i, e := range picks {
		f := resized(s.field(e.Text("name")), e)
		names[i], f.name = f.name, cmp.Or(e.Text("rename"), f.name)
		add(names[i], f)
	}
	rest.remove(names...)
	for _, f := range slices.SortedFunc(slices.Values(rest.list), func(a, b field) int { return text.Compare(a.name, b.name) }) {
		if picked.open {
			picked.add(f)
		} else if others {
			add(f.name, f)
		}
	}
	if picked.open {
		list = append(list, M("*", "sorted"))
	}
	s.fields = picked
	s.add("select", list)
}

func (s *step) changeMetadata(lines []*xmltree.Element) (converted link) {
	var changes []change
	var newNames []string
	for _, e := range lines {
		f := s.field(e.Text("name"))
		if slices.ContainsFunc(changes, func(c change) bool { return c.to.name == f.name }) {
			s.refuse("a field that is changed twice", "it changes the field %s twice", diag.Quote(f.name))
		}
		f.mask, f.round = cmp.Or(e.Text("conversion_mask"), f.mask), cmp.Or(strings.ToLower(e.Text("roundingType")), f.round)
		f.decimal, f.group = cmp.Or(e.Text("decimal_symbol"), f.decimal), cmp.Or(e.Text("grouping_symbol"), f.group)
		f.currency, f.locale, f.timezone = cmp.Or(e.Text("currency_symbol"), f.currency), e.Text("date_format_locale"), e.Text("date_format_timezone")
		f.lenient, f.lenientNumber = isTrue(e, "date_format_lenient"), isTrue(e, "lenient_string_to_number")
		to := resized(f, e)
		to.kind = cmp.Or(s.kind(e.Text("type")), f.kind)
		c := change{to: to}
		if to.kind != f.kind {
			c = conversion(f, to)
			c.to.descending = false
		} else if storage := e.Text("storage_type"); storage == "normal" || e.Text("conversion_mask") != "" {
			// The column holds what its file spelled, which from here on is to be written by the mask.
			f.lazy = false
			s.fields.set(f)
		}
		if encoding := e.Text("encoding"); encoding != "" && (f.kind == kBinary || to.kind == kBinary) && !strings.EqualFold(encoding, "UTF-8") {
			s.refuse("binary fields in the encoding "+encoding, "")
		}
		e.Ignore("storage_type")
		changes, newNames = append(changes, c), append(newNames, cmp.Or(e.Text("rename"), f.name))
	}
	converted = s.convert(changes...)
	renamed, places := Map{}, make([]int, len(changes))
	for i, c := range changes {
		places[i] = s.fields.index(c.to.name)
	}
	for i, at := range places {
		if old := s.fields.list[at].name; old != newNames[i] {
			renamed = renamed.Set(old, newNames[i])
			s.fields.rename(at, newNames[i])
		}
	}
	uses := map[string]int{}
	for _, name := range s.fields.names() {
		uses[name]++
	}
	for _, name := range newNames {
		if uses[name] > 1 {
			s.refuse("two fields of one name", "it gives two fields the name %s", diag.Quote(name))
		}
	}
	if len(renamed) > 0 {
		s.add("rename", renamed)
	}
	return converted
}

// isTrue reads a switch that some versions spell as true or yes.
func isTrue(e *xmltree.Element, path string) bool {
	return slices.Contains([]string{"y", "yes", "true"}, strings.ToLower(strings.TrimSpace(e.Text(path))))
}
