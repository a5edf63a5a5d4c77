//go:build cgo && (linux || darwin || (windows && amd64))

package query

import (
	"database/sql"

	"github.com/duckdb/duckdb-go/v2"
)

// Available says that this program was built with DuckDB.
const Available = true

const driverName = "duckdb"

// wantsText reports whether a query compares its one placeholder with text, or passes it where text is needed.
func wantsText(conn *sql.Conn, query string) (text bool) {
	_ = conn.Raw(func(raw any) error {
		statement, err := raw.(*duckdb.Conn).Prepare(query)
		if err != nil {
			return nil //nolint:nilerr // describing the query reports what is wrong with it
		}
		t, _ := statement.(*duckdb.Stmt).ParamType(1)
		text = t == duckdb.TYPE_VARCHAR
		return statement.Close()
	})
	return text
}
