package kettle

import (
	"encoding/hex"
	"regexp"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// reference matches ${NAME}, %%NAME%% and bytes such as $[09,7C].
var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{([^{}\n]+)\}|%%([\pL_][\w.\-]*)%%|\$\[([0-9a-fA-F]{2}(?:,[0-9a-fA-F]{2})*)\]`)
})

func hasVariable(text string) bool {
	return strings.ContainsAny(text, "$%") && reference().MatchString(text)
}

// piece is plain text, or the name of a parameter of the flow.
type piece struct {
	text     string
	variable bool
}

// pieces splits text at its variables, and has the flow list them. Those that can't change are filled in.
func (s *site) pieces(text string, how use) (pieces []piece) {
	plain := func(text string) {
		if last := len(pieces) - 1; last >= 0 && !pieces[last].variable {
			pieces[last].text += text
		} else if text != "" {
			pieces = append(pieces, piece{text: text})
		}
	}
	if _, rest, found := strings.Cut(text, "#{"); s.hop && found && strings.Contains(rest, ":") && strings.Contains(rest, "}") {
		s.refuse("a variable resolver", "Hop's variable resolvers, as in #{name:key}, are not supported")
	}
	done := 0
	for _, at := range reference().FindAllStringSubmatchIndex(text, -1) {
		plain(text[done:at[0]])
		done = at[1]
		if at[6] >= 0 {
			codes, _ := hex.DecodeString(strings.ReplaceAll(text[at[6]:at[7]], ",", ""))
			for _, code := range codes {
				plain(string(rune(code)))
			}
			continue
		}
		name := text[max(at[2], at[4]):max(at[3], at[5])]
		if fixed, ok := s.fixed(name); ok {
			plain(fixed)
		} else if strings.HasPrefix(name, "#") || strings.Contains(name, ":") || strings.HasSuffix(text[:at[0]], "$") || strings.HasSuffix(text[:at[0]], "${") {
			s.refuse("a variable of this form", "the variable %s is not supported", diag.Quote(text[at[0]:at[1]]))
		} else if at[4] >= 0 && how&inSQL != 0 && !s.defines(name) {
			plain(text[at[0]:at[1]])
		} else {
			s.need(name, how)
			pieces = append(pieces, piece{name, true})
		}
	}
	plain(text[done:])
	return pieces
}

func (s *site) fill(text string, how use) (filled Raw) {
	for _, p := range s.pieces(text, how) {
		switch {
		case !p.variable:
			filled += yamltext.Escape(p.text)
		case how&inSQL != 0:
			filled += Raw("${sql:" + p.text + "}")
		default:
			filled += Raw("${" + p.text + "}")
		}
	}
	return filled
}

// expand returns text in which the flow fills in the variables. A run must have a value for each.
func (s *site) expand(text string) Raw { return s.fill(text, required|asData) }

// expandLoosely is expand for text in which, as in Kettle, a variable that isn't set stays as it is written.
func (s *site) expandLoosely(text string) Raw { return s.fill(text, asData) }

// now returns text with the values that its variables have at present, for an option that shapes the translation.
func (s *site) now(text string) string {
	if !hasVariable(text) {
		return text
	}
	value, unset := s.resolve(text)
	if unset != "" {
		s.refuse("a variable in this option", "the variable %s shapes the translation, so it needs a value now: add -p %s=VALUE", unset, unset)
	} else if strings.Contains(text, "${") {
		s.note("%s was %s at the time of translation.", text, diag.Quote(value))
	}
	return value
}

// resolve fills in the present values of variables, and names one that has none.
func (s *site) resolve(text string) (value, unset string) {
	const mostFilled, longest = 1000, 1 << 20
	filled := 0
	var fill func(string) string
	fill = func(text string) string {
		return reference().ReplaceAllStringFunc(text, func(whole string) string {
			if strings.HasPrefix(whole, "$[") {
				return s.pieces(whole, 0)[0].text
			}
			name := strings.Trim(strings.TrimPrefix(whole, "$"), "{}%")
			value, ok := s.present(name)
			if filled += 1 + len(value)*mostFilled/longest; !ok || filled > mostFilled {
				unset = name
				return whole
			}
			return fill(value)
		})
	}
	return fill(text), unset
}

// path returns the path of a file. Kettle takes either slash, and a URL for a local file.
func (s *site) path(text string) Raw { return s.pathFor(text, required) }

// absolutePath is path for a file whose path also becomes a value.
func (s *site) absolutePath(text string) Raw { return s.pathFor(text, required|asData) }

func (s *site) pathFor(text string, how use) Raw {
	text = localPath(text)
	if scheme, _, found := strings.Cut(text, ":"); found && len(scheme) > 1 && !strings.ContainsAny(scheme, "/$%") {
		s.refuse("a file named by "+strings.ToLower(scheme)+":", "%s: only local files are supported", diag.Quote(scheme+":"))
	}
	switch {
	case strings.TrimSpace(text) == "":
		s.refuse("a step with no file name", "it names no file")
	case hasDrive(text):
		// A drive is a parameter, so that one setting moves all of its paths.
		name := driveName(text)
		s.params.find(name).fallback, text = text[:2], "${"+name+"}"+text[2:]
	case text[0] != '/' && text[0] != '$' && text[0] != '%' && (s.options.Place != nil || text == "-" || how&asData != 0):
		text = "${" + s.ownFolder() + "}/" + text
	}
	return s.fill(text, how)
}

func driveName(path string) string { return "drive_" + strings.ToUpper(path[:1]) }

func hasDrive(path string) bool { return len(path) > 2 && path[1] == ':' && path[2] == '/' }

func localPath(text string) string {
	text = strings.ReplaceAll(text, `\`, "/")
	if rest, ok := strings.CutPrefix(text, "file:"); ok {
		if text = strings.TrimPrefix(rest, "//"); len(text) > 1 && (hasDrive(text[1:]) || strings.HasPrefix(text, "/$")) {
			text = text[1:]
		}
	}
	return text
}
