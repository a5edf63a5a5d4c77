package kettle

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// wholeLine is the column that holds a line until it has been cut into fields.
const wholeLine = "(line)"

func withLine(code string) Code {
	return Code("String line = " + groovyField(wholeLine) + " ?: ''\n" + code)
}

// cutLines adds the steps that filter a file's lines and then cut them into fields. The format fixed won't do for
// fields of fixed width, since Kettle keeps their blanks and lets them overlap.
func (s *step) cutLines(fixed bool, fields []field, lines []*xmltree.Element) {
	s.add("rename", M("line", wholeLine))
	if test := s.lineTest(); test != "" {
		s.add("filter", M("groovy", withLine(test+"\n")))
	}
	var names []string
	cuts, bare, enclosure := "", "", s.Text("enclosure")
	for i, f := range fields {
		start := lines[i].Int("position", -1)
		if fixed && (start < 0 || f.length < 0) {
			s.near(lines[i]).refuse("a fixed field with no place", "")
		}
		names, cuts = append(names, f.name), cuts+fmt.Sprintf("%s = line.drop(%d).take(%d)\n", groovyField(f.name), start, f.length)
		bare += groovyField(f.name) + " = bare(" + groovyField(f.name) + ")\n"
	}
	if fixed {
		s.add("groovy", M("code", withLine(cuts)))
		return
	}
	s.add("split_columns", M("field", wholeLine, "separator", s.expand(s.Text("separator")), "enclosure", s.expand(enclosure), "into", names))
	if enclosure != "" {
		s.add("groovy", M("code", Code(`String bare(String cell) {
  String mark = `+s.groovyText(enclosure)+`
  int n = mark.length()
  if (cell == null || cell.length() < 2 * n || !cell.startsWith(mark) || !cell.endsWith(mark)) return cell
  return cell.substring(n, cell.length() - n).replace(mark + mark, mark)
}
`+bare)))
	}
}

// lineTest returns Groovy that is true of a line that no filter refuses and, if any accept lines, that one does.
func (s *step) lineTest() string {
	var refusals, acceptances []string
	if s.Bool("noempty") {
		refusals = []string{"line != ''"}
	}
	for _, e := range s.All("filters/filter") {
		text, at := e.Text("filter_string"), e.Int("filter_position", -1)
		if encoded, ok := strings.CutPrefix(text, "Base64: "); ok {
			decoded, _ := base64.StdEncoding.DecodeString(encoded)
			text = strings.ToValidUTF8(string(decoded), "\uFFFD")
		}
		sought := s.groovyText(text)
		test := "line.contains(" + sought + ")"
		if at >= 0 {
			test = fmt.Sprintf("line.regionMatches(true, %d, %s, 0, %[2]s.length())", at, sought)
		}
		switch positive := e.Bool("filter_is_positive"); {
		case positive && text == "":
			acceptances = append(acceptances, "false")
		case positive:
			acceptances = append(acceptances, test)
		case text != "":
			refusals = append(refusals, "!"+test)
		}
	}
	if len(acceptances) > 0 {
		refusals = append(refusals, "("+strings.Join(acceptances, " || ")+")")
	}
	return strings.Join(refusals, " && ")
}
