package flow

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/userinfo"
)

// Secrets is the values that a flow took from the environment. They are never shown: whatever is about to be
// logged or reported passes through Hide. The zero Secrets hides nothing.
type Secrets struct {
	spellings []spelling // the longest first
}

type spelling struct{ text, standIn string }

// A value shorter than this is hidden only as a whole word, or little of a message would be left.
const shortSecret = 4

// hiddenPassword stands for a password that the environment didn't give by itself.
const hiddenPassword = "***"

func (s *Secrets) add(variable, value string) { s.addAs("${env:"+variable+"}", value) }

// addPasswords adds those of a URL, however it came.
func (s *Secrets) addPasswords(url string) {
	for _, at := range userinfo.Passwords(url) {
		s.addAs(hiddenPassword, url[at[0]:at[1]])
		s.addAs(hiddenPassword, userinfo.Unescape(url[at[0]:at[1]]))
	}
}

// escapePassword escapes a secret that is the whole password of a URL, as in a parameter's default.
func (s *Secrets) escapePassword(url string) string {
	authority := strings.Index(url, "://") + len("://")
	user, rest, _ := strings.Cut(url[min(authority, len(url)):], ":")
	for _, secret := range s.spellings {
		if after, ok := strings.CutPrefix(rest, secret.text+"@"); ok && secret.standIn != hiddenPassword && authority > len("://") && !strings.Contains(user, "/") {
			return url[:authority] + user + ":" + userinfo.Escape(secret.text) + "@" + after
		}
	}
	return url
}

// maskPasswords returns text with a star for each byte of the passwords that its URLs spell out.
func maskPasswords(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	masked, start := []byte(text), 0
	for line := range strings.Lines(blankMarks(text)) {
		for from := 0; strings.Contains(line[from:], "://"); {
			// A URL runs up to the next one at the most, as its password may hold blanks and quotes.
			from += strings.Index(line[from:], "://")
			url := line[from : from+1+strings.Index(line[from+1:]+"://", "://")]
			if strings.HasSuffix(strings.TrimSuffix(line[:from], "s"), "http") {
				url = url[:strings.IndexAny(url+" ", " \t")]
			}
			for _, at := range userinfo.Passwords(strings.TrimRight(url, "\r\n")) {
				for i := at[0]; i < at[1]; i++ {
					if url[i] != 0 {
						masked[start+from+i] = '*'
					}
				}
			}
			from += len(url)
		}
		start += len(line)
	}
	return string(masked)
}

// blankMarks returns text with NULs for each ${..}, which shows no secret.
func blankMarks(text string) string {
	parts := strings.Split(text, "${")
	for i := 1; i < len(parts); i++ {
		if end := strings.IndexAny(parts[i], "}@\n"); end >= 0 && parts[i][end] == '}' {
			parts[i] = strings.Repeat("\x00", end+1) + parts[i][end+1:]
		}
	}
	return strings.Join(parts, "\x00\x00")
}

func (s *Secrets) addAs(standIn, value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	quoted, cut := strconv.Quote(value), diag.Quote(value)
	// A log is handed over line by line.
	lines := strings.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })
	for _, text := range append(lines, value, quoted[1:len(quoted)-1], cut[1:len(cut)-1]) {
		found := spelling{text, standIn}
		if strings.TrimSpace(text) != "" && !slices.Contains(s.spellings, found) {
			s.spellings = append(s.spellings, found)
		}
	}
	slices.SortStableFunc(s.spellings, func(a, b spelling) int { return cmp.Compare(len(b.text), len(a.text)) })
}

// Hide returns text with ${env:NAME} in place of each secret, and stars for the password of any URL.
func (s Secrets) Hide(text string) string { return maskPasswords(s.Replace(text)) }

// Replace is Hide that leaves the passwords which the text itself spells out.
func (s Secrets) Replace(text string) string {
	if len(s.spellings) == 0 {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		if size, standIn := s.match(text, i); size > 0 {
			out.WriteString(standIn)
			i += size
		} else {
			out.WriteByte(text[i])
			i++
		}
	}
	return out.String()
}

func (s Secrets) match(text string, i int) (size int, standIn string) {
	rest := text[i:]
	for _, secret := range s.spellings {
		if strings.HasPrefix(rest, secret.standIn) {
			return len(secret.standIn), secret.standIn
		}
		same := 0
		for same < len(rest) && same < len(secret.text) && rest[same] == secret.text[same] {
			same++
		}
		// Messages cut a long value, which may be in the middle of a secret.
		found := same == len(secret.text) || same >= shortSecret && strings.HasPrefix(rest[same:], "...")
		if found && (same >= shortSecret || !inWord(text, i-1) && !inWord(text, i+same)) {
			return same, secret.standIn
		}
	}
	return 0, ""
}

func inWord(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i] | 0x20
	return c >= 'a' && c <= 'z' || text[i] >= '0' && text[i] <= '9'
}

// HideError returns err, which may be nil, with the secrets hidden in its message, place and hints.
// errors.Is still sees the cause.
func (s Secrets) HideError(err error) error {
	if err == nil {
		return nil
	}
	at, hints := diag.Describe(err)
	if len(s.spellings) == 0 && !spellsPassword(err.Error()) && (at.Source == nil || !spellsPassword(at.Source.Text)) {
		return err
	}
	if at.Source != nil {
		src := *at.Source
		src.Name, src.Text = s.Hide(src.Name), maskPasswords(src.Text)
		at.Source = &src
	}
	for i, hint := range hints {
		hints[i] = s.Hide(hint)
	}
	return &diag.Error{Span: at, Message: s.Hide(err.Error()), Hints: hints, Cause: sealed{err}}
}

func spellsPassword(text string) bool { return maskPasswords(text) != text }

// sealed answers errors.Is for an error whose text must not be reached.
type sealed struct{ err error }

func (sealed) Error() string          { return "the cause is hidden" }
func (s sealed) Is(target error) bool { return errors.Is(s.err, target) }
