package kettle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/record"
)

// kind is a field's type in Kettle.
type kind convert.Type

const (
	unknown    = kind(convert.Unknown)
	kString    = kind(convert.String)
	kInteger   = kind(convert.Integer)
	kNumber    = kind(convert.Number)
	kBigNumber = kind(convert.BigNumber)
	kDate      = kind(convert.Date)
	kTimestamp = kind(convert.Timestamp)
	kBoolean   = kind(convert.Boolean)
	kBinary    = kind(convert.Binary)
)

func (k kind) String() string      { return convert.Type(k).String() }
func (k kind) Column() record.Type { return convert.Type(k).Column() }
func (k kind) isNumeric() bool     { return k == kInteger || k == kNumber || k == kBigNumber }
func (k kind) isDate() bool        { return k == kDate || k == kTimestamp }

// flowType returns the name of the flow's type that holds it, or "" if it is unknown.
func (k kind) flowType() string {
	if k == unknown {
		return ""
	}
	return k.Column().String()
}

// kind returns the kind that Kettle's XML names or numbers. None is unknown.
func (s *site) kind(text string) kind {
	text = strings.TrimSpace(text)
	numbered := []kind{unknown, kNumber, kString, kDate, kBoolean, kInteger, kBigNumber, unknown, kBinary, kTimestamp}
	if n, err := strconv.Atoi(text); err == nil && n >= 0 && n < len(numbered) {
		return numbered[n]
	}
	// A row holds these as their text.
	if containsFold([]string{"UUID", "JSON", "Internet Address"}, text) {
		return kString
	}
	t, err := convert.ParseType(text)
	if err != nil && text != "" && text != "-" && !strings.EqualFold(text, "None") {
		s.refuse("the field type "+text, "")
	}
	return kind(t)
}

// field is what Kettle knows of a field, much of which says how its values turn into text and back.
type field struct {
	name string
	kind kind
	// An empty mask is made from the length and precision, which are -1 if they aren't set.
	mask                     string
	length, precision        int
	decimal, group, currency string
	// trim is "", left, right or both.
	trim                    string
	lenient, lenientNumber  bool
	locale, timezone, round string
	// lazy says that the column still has its file's spelling, which a text file then gets as it is.
	lazy bool
	// caseInsensitive and descending are set by a sort, and obeyed by later comparisons.
	caseInsensitive, descending bool
	// mayBeEmpty says that the column may hold empty text, which Kettle takes for null.
	mayBeEmpty bool
}

// newField returns a field as Kettle makes one: a number starts with its type's default mask.
func newField(name string, k kind) field {
	f := field{name: name, kind: k, length: -1, precision: -1, mayBeEmpty: k == unknown}
	if k.isNumeric() {
		f.mask = convert.Type(k).DefaultMask()
	}
	return f
}

// readField reads a line of one of the usual grids of fields.
func (s *site) readField(e *xmltree.Element) field {
	return field{
		name: e.Text("name"), kind: s.kind(e.Text("type")), mask: e.Text("format|conversion_mask"),
		length: e.Int("length", -1), precision: e.Int("precision", -1),
		decimal: e.Text("decimal"), group: e.Text("group"), currency: e.Text("currency"), trim: trimOf(e.Text("trim_type|trimtype")),
	}
}

func trimOf(text string) string {
	if text = strings.ToLower(strings.TrimSpace(text)); text == "left" || text == "right" || text == "both" {
		return text
	}
	return ""
}

// layout is the fields of a stream.
type layout struct {
	list []field
	// open says that there are further fields, and that the places of these aren't known, as after a query.
	open bool
	// places holds the first place of each folded name among the first so many of list as are indexed. So a name may
	// change, or a field move, only by a method.
	places  map[string]int
	indexed int
}

func (l *layout) clone() *layout { return &layout{list: slices.Clone(l.list), open: l.open} }

// index returns the place of a field, or -1. Like Kettle, it ignores case.
func (l *layout) index(name string) int {
	fold := func(name string) string { return strings.ToLower(strings.ToUpper(name)) }
	if l.places == nil {
		l.places, l.indexed = make(map[string]int, len(l.list)), 0
	}
	for ; l.indexed < len(l.list); l.indexed++ {
		key := fold(l.list[l.indexed].name)
		if _, taken := l.places[key]; !taken {
			l.places[key] = l.indexed
		}
	}
	if at, found := l.places[fold(name)]; found {
		return at
	}
	return -1
}

func (l *layout) names() []string {
	names := make([]string, len(l.list))
	for i, f := range l.list {
		names[i] = f.name
	}
	return names
}

// add appends a field, as name_1 and so on if its name is taken, and returns it.
func (l *layout) add(f field) field {
	for n, stem := 1, f.name; l.index(f.name) >= 0; n++ {
		f.name = stem + "_" + strconv.Itoa(n)
	}
	l.list = append(l.list, f)
	return f
}

// set replaces the field of that name, or appends it.
func (l *layout) set(f field) {
	if i := l.index(f.name); i >= 0 {
		l.list[i] = f
	} else {
		l.list = append(l.list, f)
	}
}

func (l *layout) rename(at int, name string) { l.list[at].name, l.places = name, nil }

// moveBack moves the fields from first on to an earlier place.
func (l *layout) moveBack(first, to int) {
	l.list, l.places = slices.Concat(l.list[:to], l.list[first:], l.list[to:first]), nil
}

func (l *layout) remove(names ...string) {
	gone := map[int]bool{}
	for _, name := range names {
		gone[l.index(name)] = true
	}
	var kept []field
	for at, f := range l.list {
		if !gone[at] {
			kept = append(kept, f)
		}
	}
	l.list, l.places = kept, nil
}
