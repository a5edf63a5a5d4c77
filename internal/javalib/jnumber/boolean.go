package jnumber

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func parseBoolean(s value.Value) bool { return strings.EqualFold(s.Str(), "true") }

func declareBoolean(lib *rt.Library) {
	c := lib.Class(rt.Boolean)
	declareBoxed[bool](c, "Boolean", "true", "true")
	parse := func() *rt.Impl { return rt.Pure1(parseBoolean).Takes(0, nullableText) }
	c.Constant("TRUE", "True.", value.OfBool(true))
	c.Constant("FALSE", "False.", value.OfBool(false))
	c.New("The boolean given, or what parseBoolean makes of a text.", identity[bool](), parse()).Example(`new Boolean('yes')`, "false")
	c.Static("valueOf", "The boolean given, or what parseBoolean makes of a text.", identity[bool](), parse()).
		Example(`Boolean.valueOf('True')`, "true")
	c.Static("parseBoolean", "True for the word true in any case; false for any other text, and for null.", parse()).
		Example(`Boolean.parseBoolean('TRUE')`, "true")
	c.Method("booleanValue", "The boolean itself.", identity[bool]()).Example(`Boolean.TRUE.booleanValue()`, "true")
	c.Static("logicalAnd", "Whether both are true.", rt.Pure2(func(a, b bool) bool { return a && b })).Example(`Boolean.logicalAnd(true, false)`, "false")
	c.Static("logicalOr", "Whether either is true.", rt.Pure2(func(a, b bool) bool { return a || b })).Example(`Boolean.logicalOr(true, false)`, "true")
	c.Static("logicalXor", "Whether just one is true.", rt.Pure2(func(a, b bool) bool { return a != b })).Example(`Boolean.logicalXor(true, true)`, "false")
}
