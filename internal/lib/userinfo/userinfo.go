// Package userinfo finds the password in a URL, also where its special characters haven't been escaped.
package userinfo

import (
	"net/url"
	"strings"
)

// Password returns where the password of scheme://user:password@host is, or zeros. It ends at the last @, unless that
// is in an option of a URL that is whole without it.
func Password(text string) (start, end int) {
	authority := strings.Index(text, "://") + len("://")
	if authority < len("://") {
		return 0, 0
	}
	colon := strings.IndexAny(text[authority:], ":/?[")
	if colon < 0 || text[authority+colon] != ':' {
		return 0, 0
	}
	start, end = authority+colon+1, strings.LastIndexByte(text, '@')
	if end < start {
		return 0, 0
	}
	if before, options, has := strings.Cut(text[start:end], "?"); has && strings.Contains(options, "=") {
		hostEnd := strings.LastIndexByte(before, '/')
		if at := strings.LastIndexByte(before, '@'); at >= 0 && hostEnd > at {
			return start, start + at
		} else if hostEnd > 0 && strings.Trim(before[:hostEnd], "0123456789") == "" {
			return 0, 0 // that was a port
		}
	}
	return start, end
}

// Passwords returns the start and the end of each password in a URL: that one, and those of its options.
func Passwords(text string) (places [][2]int) {
	start, end := Password(text)
	if end > 0 {
		places = append(places, [2]int{start, end})
	}
	for at := end; ; {
		i := strings.Index(text[at:], "password=")
		if i < 0 {
			return places
		}
		start = at + i + len("password=")
		at = start + strings.IndexByte(text[start:]+"&", '&')
		places = append(places, [2]int{start, at})
	}
}

// Unescape undoes percent escapes, unless a % starts none: the text was then not escaped at all.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// Escape is the reverse of Unescape.
func Escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
