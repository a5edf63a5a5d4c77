package flow

import (
	"reflect"

	"github.com/invopop/jsonschema"
)

func init() {
	ownSchemas[reflect.TypeFor[Convert]()] = func() *jsonschema.Schema {
		return mapOfAny(&jsonschema.Schema{Type: "string"}, inPlace(&ConvertRule{}))
	}
}
