// Package markup writes and reads the entities of XML and HTML.
package markup

import (
	"html"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Entities is a set of them.
type Entities struct {
	names map[uint16]string
	units map[string]uint16
}

// entitiesOf looks names up in HTML 5, and adds those that mean something else there.
func entitiesOf(names string, others map[string]uint16) func() *Entities {
	return sync.OnceValue(func() *Entities {
		set := &Entities{map[uint16]string{}, others}
		for name := range strings.FieldsSeq(names) {
			r, _ := text.Decode(html.UnescapeString("&" + name + ";"))
			set.units[name] = uint16(r)
		}
		for name, unit := range set.units {
			set.names[unit] = name
		}
		return set
	})
}

// XML has its five entities, and HTML those of HTML 4.
var (
	XML  = entitiesOf("", map[string]uint16{"quot": '"', "amp": '&', "lt": '<', "gt": '>', "apos": '\''})
	HTML = entitiesOf(html4, map[string]uint16{"lang": 0x2329, "rang": 0x232A})
)

// Escape appends s with entities. It goes by UTF-16 units, so a character beyond them becomes two numbers, as in Kettle.
func (set *Entities) Escape(out []byte, s string) []byte {
	for c := range text.Chars(s) {
		if c > '>' && c < 0x80 {
			out = append(out, byte(c))
		} else if name, ok := set.names[c]; ok {
			out = append(append(append(out, '&'), name...), ';')
		} else if c < 0x80 {
			out = append(out, byte(c))
		} else {
			out = append(strconv.AppendInt(append(out, "&#"...), int64(c), 10), ';')
		}
	}
	return out
}

// Unescape appends s with its entities read. Those that aren't in the set stay as they are.
func (set *Entities) Unescape(out []byte, s string) []byte {
	for {
		before, after, found := strings.Cut(s, "&")
		if out, s = text.Append(out, before), after; !found {
			return out
		}
		if end := strings.IndexAny(s, ";&"); end >= 0 && s[end] == ';' {
			if unit, ok := set.unit(s[:end]); ok {
				out, s = text.AppendChar(out, unit), s[end+1:]
				continue
			}
		}
		out = append(out, '&')
	}
}

func (set *Entities) unit(name string) (uint16, bool) {
	digits, numbered := strings.CutPrefix(name, "#")
	if !numbered || digits == "" {
		unit, ok := set.units[name]
		return unit, ok
	}
	radix := 10
	if digits[0]|0x20 == 'x' {
		digits, radix = digits[1:], 16
	}
	n, ok := numfmt.ParseInt(digits, radix, 32)
	return uint16(n), ok && n <= 0xFFFF
}

const html4 = `quot amp lt gt nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3
acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig
Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave
Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave
iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml
OElig oelig Scaron scaron Yuml fnof circ tilde Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi
Omicron Pi Rho Sigma Tau Upsilon Phi Chi Psi Omega alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu
xi omicron pi rho sigmaf sigma tau upsilon phi chi psi omega thetasym upsih piv ensp emsp thinsp zwnj zwj lrm rlm ndash
mdash lsquo rsquo sbquo ldquo rdquo bdquo dagger Dagger bull hellip permil prime Prime lsaquo rsaquo oline frasl euro
image weierp real trade alefsym larr uarr rarr darr harr crarr lArr uArr rArr dArr hArr forall part exist empty nabla
isin notin ni prod sum minus lowast radic prop infin ang and or cap cup int there4 sim cong asymp ne equiv le ge sub sup
nsub sube supe oplus otimes perp sdot lceil rceil lfloor rfloor loz spades clubs hearts diams`
