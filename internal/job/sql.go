package job

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

func runSQL(ctx context.Context, j *flow.Job, s *flow.Statement) error {
	address, err := step.Address(&j.Origin, s.Database)
	if err == nil {
		_, err = database.Exec(ctx, address, step.SQL(s.Query))
	}
	return err
}

func checkSQL(j *flow.Job, s *flow.Statement) error {
	address, err := step.Address(&j.Origin, s.Database)
	if err != nil {
		return err
	}
	return address.Check(step.SQL(s.Query))
}
