package gjson

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var builderClass = rt.ClassFor[*builder]("groovy.json.JsonBuilder")

// builder is a JsonBuilder. It takes its content whole: building that with closures is not supported.
type builder struct {
	content   value.Value
	generator *generator
}

func (*builder) Class() *rt.Class { return builderClass }

func (b *builder) AppendText(e *rt.Env, dst []byte) []byte {
	return b.generator.appendWhole(e, dst, b.content)
}

func declareBuilder(lib *rt.Library) {
	c := lib.Class(builderClass)
	c.New("A builder whose text is some content as JSON, written by a generator if one is given.",
		rt.Fn0(func(*rt.Env) *builder { return &builder{generator: &defaultGenerator} }),
		rt.Pure1(func(g *generator) *builder { return &builder{generator: g} }),
		rt.Pure1(func(content value.Value) *builder { return &builder{content, &defaultGenerator} }),
		rt.Pure2(func(content value.Value, g *generator) *builder { return &builder{content, g} })).
		Example(`new groovy.json.JsonBuilder([id: 1, tags: ['a']]).toString()`, `{"id":1,"tags":["a"]}`)
	setContent := func(class *rt.Class) *rt.Impl {
		return rt.Pure2(func(b *builder, content value.Value) value.Value {
			b.content = content
			return content
		}).Takes(1, class.Type()).Returns(class.Type())
	}
	c.Method("call", "Sets the content to a map or a list.", setContent(jcollect.MapClass), setContent(jcollect.ListClass)).Mutates().
		Example(`def b = new groovy.json.JsonBuilder(); b.call([1, 2]); b.toString()`, "[1,2]")
	c.Method("getContent", "The content.", rt.Pure1(func(b *builder) value.Value { return b.content })).
		Example(`new groovy.json.JsonBuilder([id: 1]).content.id`, "1")
	c.Method("toPrettyString", "The content as JSON on indented lines.",
		rt.Fn1(func(e *rt.Env, b *builder) string { return prettyPrint(e, toJSON(e, b.generator, b.content), false) })).
		Example(`new groovy.json.JsonBuilder([id: 1]).toPrettyString().readLines()[1].trim()`, `"id": 1`)
}
