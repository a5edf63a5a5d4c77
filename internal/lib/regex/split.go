package regex

// AppendSplit appends to dst the parts of the text around the matches, as Java's split does. A positive limit
// is the most parts to make, and a limit of 0 drops the empty parts at the end. With delimiters set,
// each match goes between the parts that it separates.
func (m *Matcher) AppendSplit(dst []string, limit int, delimiters bool) []string {
	m.Seek(0)
	first, done := len(dst), 0
	if p := m.re.openPlan; p != nil && len(p.steps) == 1 && len(p.opening) == 1 && limit <= 0 && !delimiters {
		dst, done = appendFields(dst, m.input, p.opening[0])
	} else {
		dst, done = m.appendParts(dst, limit, delimiters)
	}
	dst = append(dst, Slice(m.input, done, len(m.input)))
	for limit == 0 && done > 0 && len(dst) > first && dst[len(dst)-1] == "" {
		dst = dst[:len(dst)-1]
	}
	return dst
}

// appendFields appends the parts that a separator ends, and returns where the last part starts.
func appendFields(dst []string, s string, separator byte) (_ []string, done int) {
	for i := range len(s) {
		if s[i] == separator {
			dst, done = append(dst, s[done:i]), i+1
		}
	}
	return dst, done
}

// appendParts is appendFields for any pattern.
func (m *Matcher) appendParts(dst []string, limit int, delimiters bool) (_ []string, done int) {
	for parts := 1; parts != limit && m.Find(); {
		start, end := m.bounds[0], m.bounds[1]
		if end == 0 {
			continue // an empty match at the start makes no empty part
		}
		dst = append(dst, Slice(m.input, done, start))
		if delimiters {
			dst = append(dst, Slice(m.input, start, end))
		}
		done = end
		parts++
	}
	return dst, done
}
