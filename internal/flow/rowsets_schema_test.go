package flow

import (
	"reflect"

	"github.com/invopop/jsonschema"
)

func init() {
	text := anyOf("string", "number", "boolean")
	choice := func(schemas ...*jsonschema.Schema) *jsonschema.Schema { return &jsonschema.Schema{AnyOf: schemas} }
	oneOrMany := func(s *jsonschema.Schema) *jsonschema.Schema {
		return choice(s, &jsonschema.Schema{Type: "array", Items: s})
	}
	mapOf := func(s *jsonschema.Schema) *jsonschema.Schema {
		return &jsonschema.Schema{Type: "object", AdditionalProperties: s}
	}
	ref := func(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

	ownSchemas[reflect.TypeFor[Whole]()] = func() *jsonschema.Schema { return orParameter(&jsonschema.Schema{Type: "integer"}) }
	ownSchemas[reflect.TypeFor[JoinFields]()] = func() *jsonschema.Schema { return oneOrMany(choice(text, mapOf(text))) }
	ownSchemas[reflect.TypeFor[Absent]()] = func() *jsonschema.Schema { return oneOrMany(text) }
	ownSchemas[reflect.TypeFor[UnpivotRows]()] = func() *jsonschema.Schema { return mapOf(mapOf(text)) }
	amendments = append(amendments, func(flow *jsonschema.Schema) {
		types := flow.Definitions
		types["RowKeys"] = oneOrMany(choice(text, ref("RowKey")))
		types["JoinKeys"] = oneOrMany(choice(text, ref("JoinKey"), mapOf(text)))
		types["Aggregates"] = mapOf(choice(&jsonschema.Schema{Enum: []any{"count", "row_number", "group_number"}}, ref("Aggregate")))
		types["Part"], types["Fill"] = choice(types["Part"], text), oneOrMany(ref("Filling"))
		types["Sort"] = choice(types["Sort"], ref("RowKeys"))
		types["Sequence"] = choice(types["Sequence"], text)
	})
}
