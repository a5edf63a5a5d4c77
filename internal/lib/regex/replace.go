package regex

import (
	"math"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// QuoteReplacement returns a replacement that stands for exactly s.
func QuoteReplacement(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `$`, `\$`)
}

// indexSpecial returns the offset of the first $ or backslash in a replacement, or its length.
func indexSpecial(replacement string) int {
	i := 0
	for i < len(replacement) && replacement[i] != '$' && replacement[i] != '\\' {
		i++
	}
	return i
}

// AppendExpansion appends a replacement for the last match to dst. In it, $1 and ${name} stand for groups,
// and a backslash makes the next character plain. It gives up as soon as dst is longer than maxSize.
func (m *Matcher) AppendExpansion(dst []byte, replacement string, maxSize int) ([]byte, *ReplacementError) {
	for len(dst) <= maxSize {
		i := indexSpecial(replacement)
		dst = text.Append(dst, replacement[:i])
		if i == len(replacement) {
			return dst, nil
		}
		rest := replacement[i+1:]
		if replacement[i] == '\\' {
			_, size := text.Decode(rest)
			if size == 0 {
				return dst, &ReplacementError{Message: "character to be escaped is missing"}
			}
			dst, replacement = text.Append(dst, rest[:size]), rest[size:]
			continue
		}
		group, size, err := m.re.groupReference(rest)
		if err != nil {
			return dst, err
		}
		start, end := m.Bounds(group)
		dst, replacement = AppendSlice(dst, m.input, start, end), rest[size:]
	}
	return dst, nil
}

// groupReference reads what follows a $, and returns the group and the size of the reference.
func (re *Regexp) groupReference(s string) (group, size int, err *ReplacementError) {
	switch {
	case s == "":
		return 0, 0, &ReplacementError{Message: "Illegal group reference: group index is missing"}
	case s[0] == '{':
		return re.namedReference(s)
	case !isDigit(rune(s[0])):
		return 0, 0, &ReplacementError{Message: "Illegal group reference"}
	}
	// A further digit belongs to the number only while there are that many groups.
	group, size = int(s[0]-'0'), 1
	for ; size < len(s) && isDigit(rune(s[size])) && group*10+int(s[size]-'0') <= re.GroupCount(); size++ {
		group = group*10 + int(s[size]-'0')
	}
	if group > re.GroupCount() {
		return 0, 0, &ReplacementError{Message: "No group " + strconv.Itoa(group), NoSuchGroup: true}
	}
	return group, size, nil
}

func (re *Regexp) namedReference(s string) (group, size int, err *ReplacementError) {
	end := 1
	for end < len(s) && (isLetter(rune(s[end])) || isDigit(rune(s[end]))) {
		end++
	}
	name := s[1:end]
	var message string
	switch group = re.GroupNumber(name); {
	case name == "":
		message = "named capturing group has 0 length name"
	case end == len(s) || s[end] != '}':
		message = "named capturing group is missing trailing '}'"
	case isDigit(rune(name[0])):
		message = "capturing group name {" + name + "} starts with digit character"
	case group < 0:
		message = "No group with name {" + name + "}"
	default:
		return group, end + 1, nil
	}
	return 0, 0, &ReplacementError{Message: message}
}

// appendRunsReplaced is AppendReplaced for a pattern that is one set, and a replacement with no groups.
func (m *Matcher) appendRunsReplaced(dst []byte, run *step, replacement string, maxSize int) []byte {
	s, starts := m.input, m.re.openPlan.starts
	dst = text.Append(text.Append(dst, s[:m.bounds[0]]), replacement)
	done := m.bounds[1]
	m.origin, m.matched, m.ordinal = done, false, math.MinInt
	for at := done; at < len(s) && len(dst) <= maxSize; at++ {
		if !starts[s[at]] {
			continue
		}
		if end, _ := run.span(s, at, run.max); end > at {
			dst = text.Append(text.Append(dst, s[done:at]), replacement)
			done, m.origin, at = end, end, end-1
		}
	}
	return text.Append(dst, s[done:])
}

// AppendReplaced appends the text to dst with the last match replaced, and every later one too if all is set.
// It gives up as soon as dst is longer than maxSize.
func (m *Matcher) AppendReplaced(dst []byte, replacement string, all bool, maxSize int) ([]byte, *ReplacementError) {
	plain := indexSpecial(replacement) == len(replacement)
	done := 0
	if p := m.re.openPlan; plain && all && p != nil && p.alone {
		return m.appendRunsReplaced(dst, &p.steps[0], replacement, maxSize), nil
	}
	for more := true; more && len(dst) <= maxSize; more = all && m.Find() {
		dst = AppendSlice(dst, m.input, done, m.bounds[0])
		done = m.bounds[1]
		if plain {
			dst = text.Append(dst, replacement)
			continue
		}
		var err *ReplacementError
		if dst, err = m.AppendExpansion(dst, replacement, maxSize); err != nil {
			return dst, err
		}
	}
	return AppendSlice(dst, m.input, done, len(m.input)), nil
}
