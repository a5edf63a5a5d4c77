package xlsx

// This file works out what a cell's style makes of its number.

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// look is what a number format shows.
type look struct {
	day, clock, elapsed bool
	// zoned says that the format ends with a text such as Z or +01:00, which is that many quarters of an hour.
	zoned    bool
	quarters int8
	// places is the zeros after the point, in a format with nothing else. padding is a format such as 00000-0000.
	places  int8
	padding string
}

// readLooks returns the look of each style that a cell may name.
func readLooks(x *scanner) (looks []look) {
	custom := map[int]look{}
	var formats []int
	for list := ""; x.next(); {
		switch id, _ := smallNumber(x.raw("numFmtId")); {
		case max(len(custom), len(formats)) > mostListed:
			x.fail(errLongList)
		case x.opens && x.inside() == 2:
			list = strings.Clone(x.name)
		case x.at("numFmt") && list == "numFmts":
			custom[id] = lookOf(x.attribute("formatCode"))
		case x.at("xf") && list == "cellXfs":
			formats = append(formats, id)
		}
	}
	for _, id := range formats {
		l, isCustom := custom[id]
		if !isCustom {
			l = builtInLook(id)
		}
		looks = append(looks, l)
	}
	return looks
}

// builtInLook knows the formats that a workbook needn't spell. Those from 27 on are East Asian and Thai ones.
func builtInLook(id int) look {
	switch {
	case id == 22:
		return look{day: true, clock: true}
	case id == 46 || id == 79:
		return look{clock: true, elapsed: true}
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id == 45, id == 47, id == 75, id == 76, id == 78, id == 80:
		return look{clock: true}
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
		return look{day: true}
	}
	return look{}
}

// lookOf goes by a format's first section, which is that of positive numbers.
func lookOf(format string) (l look) {
	// symbols is the section less its literal text, and shown the section with that text as it shows.
	var symbols, shown, lastText string
	for rest := format[:min(len(format), mostFormatBytes*4)]; rest != "" && rest[0] != ';'; {
		var part string
		switch c := rest[0]; c {
		case '"':
			lastText, rest, _ = strings.Cut(rest[1:], `"`)
			shown += strings.ReplaceAll(lastText, "0", "?")
		case '[':
			part, rest, _ = strings.Cut(rest[1:], "]")
			l.elapsed = l.elapsed || part != "" && strings.Trim(part, "hHmMsS") == ""
		case '\\', '_', '*':
			if part, rest = rest[1:min(2, len(rest))], rest[min(2, len(rest)):]; c == '\\' {
				shown += strings.ReplaceAll(part, "0", "?")
			}
		default:
			symbols, shown, rest = symbols+rest[:1], shown+rest[:1], rest[1:]
		}
	}
	symbols = strings.ToLower(symbols)
	if strings.ContainsAny(symbols, "#?") || strings.Contains(symbols, "general") || strings.HasPrefix(symbols, "0") && !l.elapsed {
		if fraction, found := strings.CutPrefix(shown, "0."); found && strings.Trim(fraction, "0") == "" {
			l.places = int8(min(len(fraction), mostPlaces))
		} else if strings.HasPrefix(shown, "00") && strings.Trim(shown, "0- ") == "" {
			l.padding = strings.TrimSpace(shown)
		}
		return l
	}
	l.clock = l.elapsed || strings.ContainsAny(symbols, "hs")
	l.day = strings.ContainsAny(symbols, "yd") || !l.clock && strings.Contains(symbols, "m")
	if offset, ok := date.ParseOffset(lastText); ok && l.day && l.clock && offset%quarterSeconds == 0 && strings.HasSuffix(format, `"`) {
		l.zoned, l.quarters = true, int8(offset/quarterSeconds)
	}
	return l
}

// appendPadded spells digits in a format of zeros, dashes and blanks. Any more than it has zeros go first.
func appendPadded(dst []byte, digits, padding string) []byte {
	missing := strings.Count(padding, "0") - len(digits)
	if missing < 0 {
		dst, digits = append(dst, digits[:-missing]...), digits[-missing:]
	}
	for i := range len(padding) {
		c := padding[i]
		if c == '0' {
			if missing--; missing < 0 {
				c, digits = digits[0], digits[1:]
			}
		}
		dst = append(dst, c)
	}
	return dst
}
