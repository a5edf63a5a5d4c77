package text

import "strings"

// Like is SQL's test: whether s fits a mask in which _ is any character and % any run. escape, which may be empty,
// makes the character after it plain.
func Like(s, mask, escape string) bool {
	if strings.IndexByte(mask, '_') < 0 && (escape == "" || !strings.Contains(mask, escape)) {
		return fitsRuns(s, mask)
	}
	return fitsAny(s, mask, escape)
}

// fitsRuns is Like for a mask whose only sign is %.
func fitsRuns(s, mask string) bool {
	part, mask, more := strings.Cut(mask, "%")
	if !more {
		return s == part
	}
	s, fits := strings.CutPrefix(s, part)
	for fits {
		if part, mask, more = strings.Cut(mask, "%"); !more {
			return strings.HasSuffix(s, part)
		}
		_, s, fits = strings.Cut(s, part)
	}
	return false
}

func fitsAny(s, mask, escape string) bool {
	retryText, retryMask, canRetry := "", "", false
	for s != "" || mask != "" {
		escaped := escape != "" && len(mask) > len(escape) && strings.HasPrefix(mask, escape)
		if escaped {
			mask = mask[len(escape):]
		}
		want, got := Head(mask, 1), Head(s, 1)
		switch {
		case want == "%" && !escaped:
			mask = mask[1:]
			retryText, retryMask, canRetry = s, mask, true
		case got != "" && (want == got || want == "_" && !escaped):
			s, mask = s[len(got):], mask[len(want):]
		case canRetry && retryText != "":
			retryText = retryText[len(Head(retryText, 1)):]
			s, mask = retryText, retryMask
		default:
			return false
		}
	}
	return true
}
