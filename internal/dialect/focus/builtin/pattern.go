package builtin

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func declarePatterns(t *table) {
	t.define("PATTERNS(text)", "The text's shape, as PATTERN gives it.", sameWidth(shape)).Example(`PATTERNS('Ab-12')`, "Aa-99")
	t.define("REGEX(text, expression)", "1 if a regular expression matches some part of the text, or else 0. Padding is left out.", func(c *call) operand.Operand {
		return c.of(operand.Whole, c.apply(rt.Fn2(func(e *rt.Env, s, source string) int64 { return truth(matcher(e, s, source).Find()) }), c.unpadded(0), c.regex(1)))
	}).Example(`REGEX('A-17', '^[A-Z]-\d+$')`, "1")
	t.define("REGEXP_REPLACE(text, expression, new)", "Replaces every match of a regular expression. In new, $1 is the first group.", func(c *call) operand.Operand {
		return c.varying(c.apply(rt.Fn3(func(e *rt.Env, s, source, with string) string {
			m := matcher(e, s, source)
			if !m.Find() {
				return s
			}
			b, err := m.AppendReplaced(e.Buffer(), with, true, limit.Text)
			if err != nil {
				operand.Failf("the replacement %s is wrong: %v", diag.Quote(with), err)
			}
			return e.String(b)
		}), c.unpadded(0), c.regex(1), c.unpadded(2)))
	}).Example(`REGEXP_REPLACE('a1b22', '(\d+)', '<$1>')`, "a<1>b<22>")
	t.define("SPLIT(element, text)", "A part of an address or a name: EMAIL_USERID, EMAIL_DOMAIN, URL_PROTOCOL, URL_HOST, URL_PORT, URL_PATH, NAME_FIRST or NAME_LAST.",
		func(c *call) operand.Operand {
			element := keyword(c, 0, elements)
			return c.varying(c.apply(rt.Pure1(func(s string) string { return element(chars.Trim(s)) }), c.text(1).X))
		}).Example(`SPLIT(URL_HOST, 'https://example.org:8443/a/b?c')`, "example.org").Example(`SPLIT(URL_PATH, 'https://example.org:8443/a/b?c')`, "/a/b").
		Example(`SPLIT(EMAIL_DOMAIN, 'post@example.org')`, "example.org")
}

func (c *call) unpadded(i int) tree.Expr {
	if o := c.text(i); o.Short {
		return c.Trimmed(o)
	}
	return c.text(i).X
}

func compileRegex(source string) (*regex.Regexp, error) {
	re, err := regex.Compile(source, 0)
	if err != nil {
		fault, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("the regular expression %s can't be used: %s", diag.Quote(source), fault)
	}
	re.RefuseWith(func(fault *regex.UnsupportedError) any { return &rt.Failure{Err: fault} })
	return re, nil
}

// regex returns a regular expression's text. A constant one is checked now.
func (c *call) regex(i int) tree.Expr {
	if o := c.text(i); o.Constant {
		if _, err := compileRegex(o.Spelling); err != nil {
			operand.Refuse(diag.At(o.At, err))
		}
	}
	return c.unpadded(i)
}

var matchers = rt.NewMemo(func(e *rt.Env, source string, _ int) *regex.Matcher {
	e.Work(100 * len(source))
	re, err := compileRegex(source)
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	m := new(regex.Matcher)
	m.Reset(re, "")
	return m
})

func matcher(e *rt.Env, s, source string) *regex.Matcher {
	m := matchers.Get(e, source, 0)
	m.Reset(m.Regexp(), s)
	return m
}

var elements = map[string]func(string) string{
	"EMAIL_USERID": func(s string) string { return s[:max(strings.LastIndexByte(s, '@'), 0)] },
	"EMAIL_DOMAIN": func(s string) string {
		if at := strings.LastIndexByte(s, '@'); at >= 0 {
			return s[at+1:]
		}
		return ""
	},
	"URL_PROTOCOL": func(s string) string { return splitURL(s).protocol },
	"URL_HOST":     func(s string) string { return splitURL(s).host },
	"URL_PORT":     func(s string) string { return splitURL(s).port },
	"URL_PATH":     func(s string) string { return splitURL(s).path },
	"NAME_FIRST":   func(s string) string { return token(s, " ", 1) },
	"NAME_LAST":    func(s string) string { return token(s, " ", -1) },
}

type address struct{ protocol, host, port, path string }

// splitURL takes any text apart, where net/url would refuse some and allocate for the rest.
func splitURL(s string) (a address) {
	if end := strings.IndexAny(s, "?#"); end >= 0 {
		s = s[:end]
	}
	if protocol, rest, found := strings.Cut(s, "://"); found {
		a.protocol, s = protocol, rest
	}
	if slash := strings.IndexByte(s, '/'); slash >= 0 {
		s, a.path = s[:slash], s[slash:]
	}
	a.host = s[strings.LastIndexByte(s, '@')+1:]
	if colon := strings.LastIndexByte(a.host, ':'); colon > strings.LastIndexByte(a.host, ']') {
		a.host, a.port = a.host[:colon], a.host[colon+1:]
	}
	return a
}
