package step

import (
	"context"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/transform"
)

func init() { define((*Env).newAbsent) }

func (*Env) newAbsent(_ context.Context, spec *flow.Absent, in Input) (Transform, error) {
	for _, name := range spec.Fields {
		for _, field := range in.Schema {
			if strings.EqualFold(field.Name, name.Value) {
				return nil, diag.Errorf(name.At, "the rows already have a field %s, which the next step would replace", diag.Quote(field.Name)).
					Hint("Kettle would keep it, and call the new one %s_1; give one of them another name", name.Value)
			}
		}
	}
	return transform.Unchanged(in.Schema), nil
}
