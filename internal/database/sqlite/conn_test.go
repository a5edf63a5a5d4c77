package sqlite

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
)

func TestNothingIsCommittedAfterAFailureHasEndedTheTransaction(t *testing.T) {
	ctx := t.Context()
	c, err := Open(ctx, filepath.Join(t.TempDir(), "a.db"), dbms.Writing)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if _, err := dbms.Run(ctx, c, "CREATE TABLE t (id NOT NULL ON CONFLICT ROLLBACK)"); err != nil || c.Begin(ctx) != nil {
		t.Fatal("the load can't start: ", err)
	}
	for _, id := range []string{"NULL", "1"} {
		if _, err := dbms.Run(ctx, c, "INSERT INTO t VALUES ("+id+")"); err == nil || !strings.Contains(err.Error(), "NOT NULL") {
			t.Errorf("%s gives %v", id, err)
		}
	}
	if rows, err := dbms.Ask(ctx, c, "SELECT id FROM t"); rows != nil || err != nil {
		t.Errorf("the table has %v, %v", rows, err)
	}
}
