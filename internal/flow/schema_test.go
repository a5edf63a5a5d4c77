package flow

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/rowsmith/rowsmith/internal/record"
)

var update = flag.Bool("update", false, "rewrite the published schema")

const schemaPath = "../../docs/flow.schema.json"

func anyOf(types ...string) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, t := range types {
		s.AnyOf = append(s.AnyOf, &jsonschema.Schema{Type: t})
	}
	return s
}

func orParameter(s *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{s, {Type: "string", Pattern: `\$\{`}}}
}

// ownSchemas describes the types that have a decode method, and amendments what the tags of a type can't say.
var (
	ownSchemas = map[reflect.Type]func() *jsonschema.Schema{}
	amendments []func(flow *jsonschema.Schema)
)

// leafSchema describes the types that decode reads itself.
func leafSchema(t reflect.Type) *jsonschema.Schema {
	if describe := ownSchemas[t]; describe != nil {
		return describe()
	}
	text := anyOf("string", "number", "boolean")
	switch t {
	case reflect.TypeFor[Text](), reflect.TypeFor[FreeText](), reflect.TypeFor[Unsupported]():
		return text
	case reflect.TypeFor[Typed]():
		item := append(text.AnyOf, &jsonschema.Schema{Type: "object", AdditionalProperties: text})
		return &jsonschema.Schema{AnyOf: append(item[:len(item):len(item)], &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{AnyOf: item}})}
	case reflect.TypeFor[Code](), reflect.TypeFor[Query]():
		return &jsonschema.Schema{Type: "string"}
	case reflect.TypeFor[Expression]():
		script := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), OneOf: exactlyOne("file", "code")}
		script.Properties.Set("file", text)
		script.Properties.Set("code", anyOf("string"))
		script.AdditionalProperties = jsonschema.FalseSchema
		return &jsonschema.Schema{AnyOf: append(anyOf("string", "number", "boolean").AnyOf, script)}
	case reflect.TypeFor[Expressions]():
		return &jsonschema.Schema{Type: "object", AdditionalProperties: leafSchema(reflect.TypeFor[Expression]())}
	case reflect.TypeFor[Count]():
		return orParameter(&jsonschema.Schema{Type: "integer", Minimum: "0"})
	case reflect.TypeFor[Switch]():
		return orParameter(&jsonschema.Schema{Type: "boolean"})
	case reflect.TypeFor[List]():
		return &jsonschema.Schema{AnyOf: append(text.AnyOf, &jsonschema.Schema{Type: "array", Items: text})}
	case reflect.TypeFor[Pairs](), reflect.TypeFor[Values](), reflect.TypeFor[SetParams]():
		return &jsonschema.Schema{Type: "object", AdditionalProperties: text}
	case reflect.TypeFor[map[string]string]():
		return &jsonschema.Schema{Type: "object", AdditionalProperties: anyOf("string", "number", "boolean", "null")}
	}
	return nil
}

func exactlyOne(keys ...string) (choices []*jsonschema.Schema) {
	for _, k := range keys {
		choices = append(choices, &jsonschema.Schema{Required: []string{k}})
	}
	return choices
}

func TestPublishedSchemaIsFresh(t *testing.T) {
	r := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: leafSchema}
	if err := r.AddGoComments(reflect.TypeFor[Flow]().PkgPath(), "./"); err != nil {
		t.Fatal(err)
	}
	s := r.Reflect(&Flow{})
	s.Title = "rowsmith flow"
	version := s.Properties.Value("version")
	version.AnyOf, version.Const = nil, Version
	s.Definitions["Step"].OneOf = exactlyOne(keyNames(keysOf(reflect.TypeFor[Step]()), true)...)
	job := r.Reflect(&Job{})
	s.Properties.Set("tasks", job.Properties.Value("tasks"))
	maps.Copy(s.Definitions, job.Definitions)
	s.Required, s.OneOf = []string{"version"}, exactlyOne("steps", "tasks")
	s.Definitions["Task"].OneOf = exactlyOne(keyNames(keysOf(reflect.TypeFor[Task]()), true)...)
	s.Definitions["Statement"].OneOf = exactlyOne("query", "file")
	s.Definitions["Groovy"].OneOf = exactlyOne("file", "code")
	pipes := s.Definitions["PhixScript"].Properties.Value("pipes")
	pipes.Items = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string"}, pipes.Items}}
	types := &jsonschema.Schema{}
	for _, name := range record.Declarable() {
		types.Enum = append(types.Enum, name)
	}
	s.Definitions["Read"].Properties.Value("types").AdditionalProperties = orParameter(&jsonschema.Schema{
		AnyOf: []*jsonschema.Schema{types, {Type: "string", Pattern: "^[A-Z]", Description: "A FOCUS format, such as A17 or P12.2."}},
	})

	for _, amend := range amendments {
		amend(s)
	}

	want, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(schemaPath, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(schemaPath); string(got) != string(want) {
		t.Error("docs/flow.schema.json is stale; run go test ./internal/flow -update")
	}
}
