package flow

import (
	"reflect"

	"github.com/invopop/jsonschema"
)

func init() {
	ownSchemas[reflect.TypeFor[LogQuery]()] = func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	ownSchemas[reflect.TypeFor[Convert]()] = func() *jsonschema.Schema {
		return mapOfAny(&jsonschema.Schema{Type: "string"}, inPlace(&ConvertRule{}))
	}
}
