package flow

import (
	"reflect"

	"github.com/invopop/jsonschema"
)

// inPlace describes a struct that only a type with a decode method refers to.
func inPlace(v any) *jsonschema.Schema {
	r := jsonschema.Reflector{Anonymous: true, DoNotReference: true, Mapper: leafSchema}
	if err := r.AddGoComments(reflect.TypeFor[Flow]().PkgPath(), "./"); err != nil {
		panic(err)
	}
	s := r.Reflect(v)
	s.Version = ""
	return s
}

func mapOfAny(choices ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", AdditionalProperties: &jsonschema.Schema{AnyOf: choices}}
}

var formulaKeys = []string{"groovy", "javascript", "focus", "phixscript"}

func init() {
	like := func(t reflect.Type) func() *jsonschema.Schema {
		return func() *jsonschema.Schema { return leafSchema(t) }
	}
	rowList := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "array", Items: anyOf("object", "array")} }
	ownSchemas[reflect.TypeFor[Aliases]()] = like(reflect.TypeFor[Typed]())
	ownSchemas[reflect.TypeFor[Select]()] = like(reflect.TypeFor[Typed]())
	ownSchemas[reflect.TypeFor[Drop]()] = like(reflect.TypeFor[List]())
	ownSchemas[reflect.TypeFor[Rename]()] = like(reflect.TypeFor[Pairs]())
	ownSchemas[reflect.TypeFor[Limit]()] = like(reflect.TypeFor[Count]())
	ownSchemas[reflect.TypeFor[Fallback]()] = func() *jsonschema.Schema { return anyOf("string", "null") }
	ownSchemas[reflect.TypeFor[RowList]()] = rowList
	ownSchemas[reflect.TypeFor[Literal]()] = func() *jsonschema.Schema {
		return anyOf("string", "number", "boolean", "null", "array", "object")
	}
	ownSchemas[reflect.TypeFor[Cast]()] = func() *jsonschema.Schema {
		return mapOfAny(&jsonschema.Schema{Type: "string"}, inPlace(&Conversion{}))
	}
	ownSchemas[reflect.TypeFor[Constants]()] = func() *jsonschema.Schema {
		return mapOfAny(append(anyOf("string", "number", "boolean", "null", "array").AnyOf, inPlace(&Constant{}))...)
	}
	ownSchemas[reflect.TypeFor[Cases]()] = func() *jsonschema.Schema {
		formula := inPlace(&Formula{})
		formula.OneOf = exactlyOne(formulaKeys...)
		return &jsonschema.Schema{Type: "object", AdditionalProperties: formula}
	}
	amendments = append(amendments, func(s *jsonschema.Schema) {
		s.Definitions["Rows"] = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{rowList(), s.Definitions["Rows"]}}
		s.Definitions["Compute"].OneOf = exactlyOne(formulaKeys...)
		s.Definitions["Filter"].OneOf = exactlyOne(formulaKeys...)
		s.Definitions["Mask"].OneOf = exactlyOne("apply", "remove")
	})
}
