package step

import (
	"context"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/query"
)

func init() { define((*Env).newSQL) }

func (e *Env) newSQL(ctx context.Context, spec *flow.SQL, in Input) (Built, error) {
	options := query.Options{Query: spec.Query, Values: spec.Query.Values, At: spec.Query.At, Host: e.Host, Memory: spec.Memory.Value}
	if !in.Alone {
		options.Tables = append(options.Tables, query.Table{Name: flow.OwnTable, Schema: in.Schema, Whole: in.KeepsGoing})
	}
	unbound, names := in.Unbound, map[string]string{flow.OwnTable: flow.OwnTable}
	for _, pipe := range in.Pipes {
		if other, taken := names[strings.ToLower(pipe.Name)]; taken {
			return nil, diag.Errorf(spec.Query.At, "SQL can't tell the step %s from the table %s", diag.Quote(pipe.Name), diag.Quote(other)).
				Hint("rename the step")
		}
		unbound, names[strings.ToLower(pipe.Name)] = unbound || pipe.Unbound, pipe.Name
		options.Tables = append(options.Tables, query.Table{Name: pipe.Name, Schema: pipe.Schema})
	}
	if unbound {
		return nil, query.Check(ctx, options)
	}
	return query.New(ctx, options)
}
