package flow

import (
	"reflect"

	"github.com/invopop/jsonschema"
)

func init() {
	ownSchemas[reflect.TypeFor[Database]()] = func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	amendments = append(amendments, func(s *jsonschema.Schema) {
		choices := func(kind, key string, values ...any) {
			s.Definitions[kind].Properties.Value(key).AnyOf = orParameter(&jsonschema.Schema{Enum: values}).AnyOf
		}
		choices("Write", "mode", "append", "replace", "upsert", "update", "delete")
		choices("Write", "missing", "error", "ignore")
		choices("RowQuery", "rows", "one", "first", "all")
		choices("RowQuery", "missing", "error", "keep", "skip", "drop")
	})
}
