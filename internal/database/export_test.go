package database

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
)

// Connect lets the tests look into a database without a flow.
func (a *Address) Connect(ctx context.Context) (dbms.Conn, error) {
	return a.connect(ctx, dbms.Writing)
}

// Server returns what was read from the URL of a server.
func (a *Address) Server() dbms.Server { return a.server }
