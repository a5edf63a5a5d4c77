//go:build !cgo || !(linux || darwin || (windows && amd64))

package query

import "database/sql"

// Available says that this program was built with DuckDB.
const Available = false

const driverName = ""

func wantsText(*sql.Conn, string) bool { return false }
