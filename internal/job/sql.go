package job

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
)

func runSQL(_ context.Context, _ *flow.Job, s *flow.Statement, _ plan.Options) error {
	return checkSQL(nil, s, plan.Options{})
}

func checkSQL(_ *flow.Job, s *flow.Statement, _ plan.Options) error {
	return diag.Errorf(s.Database.At, "databases are not supported")
}
