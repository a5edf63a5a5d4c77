package added

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/markup"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

func declareMarkup(t *table) {
	const null = " Null is taken for the text null."
	t.mapping("escapeXml", "s", "Writes XML's five entities, and numbers for all that isn't ASCII."+null, escaping(markup.XML)).
		Example(`escapeXml("<é & 'e'>")`, "&lt;&#233; &amp; &apos;e&apos;&gt;")
	t.mapping("unEscapeXml", "s", "Reads XML's five entities and numbered ones."+null, unescaping(markup.XML)).
		Example(`unEscapeXml('&lt;&#233;&eacute;')`, "<é&eacute;")
	t.mapping("escapeHtml", "s", "Writes the entities of HTML 4, and numbers for all else that isn't ASCII."+null, escaping(markup.HTML)).
		Example(`escapeHtml("l'été <")`, "l'&eacute;t&eacute; &lt;")
	t.mapping("unEscapeHtml", "s", "Reads the entities of HTML 4 and numbered ones."+null, unescaping(markup.HTML)).
		Example(`unEscapeHtml('&euro;&#x35;')`, "€5")
	t.synonym("escapeSql", t.mapping("escapeSQL", "s", "Doubles apostrophes."+null, func(e *rt.Env, s string) string {
		return jtext.Replace(e, s, "'", "''")
	}).Example(`escapeSQL("O'Neil")`, "O''Neil")).Example(`escapeSql("'")`, "''")
	t.synonym("protectXmlCdata", t.mapping("protectXMLCDATA", "s", "Puts a text that isn't empty in a CDATA section."+null, cdata).
		Example(`protectXMLCDATA('a<b')`, "<![CDATA[a<b]]>")).Example(`protectXmlCdata('a')`, "<![CDATA[a]]>")
}

func cdata(e *rt.Env, s string) string {
	if s == "" {
		return s
	}
	return e.String(append(append(append(e.Buffer(), "<![CDATA["...), s...), "]]>"...))
}

func escaping(known func() *markup.Entities) func(*rt.Env, string) string {
	return func(e *rt.Env, s string) string { return e.String(known().Escape(e.Buffer(), s)) }
}

func unescaping(known func() *markup.Entities) func(*rt.Env, string) string {
	return func(e *rt.Env, s string) string { return e.String(known().Unescape(e.Buffer(), s)) }
}
