package dbms

// This file has what a kind of server must offer for other processes to read it and load it through JDBC.

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/value"
)

// Remote is a kind of server, as other processes see it.
type Remote interface {
	// JDBC says how to connect as Open does, or else why JDBC can't.
	JDBC(server *Server) (*JDBC, error)
	// Share completes a fetch whose rows conn was to read. It holds until conn is closed. The connections of the fetch
	// fail if they reach another server, as they would through localhost on another machine.
	Share(ctx context.Context, conn Conn, shared Shared, fetch *Fetch) error
	// Mend makes the cells of such a fetch those that a Cursor gives. It leaves alone any that are so already.
	Mend(chunk *Chunk, columns []Column)

	// Pack readies a column to be sent to another process, which reads its values or else loads them. Unpack gives it
	// its functions back there.
	Pack(column *Column, loaded bool) error
	Unpack(column *Column)

	// InboxSQL returns the statement that creates a table with those columns, to which it adds one of text for each of cells.
	InboxSQL(table, columns string, cells []string) string
	// AppendText appends a value that conforms to its column, and isn't null, as an inbox holds it.
	AppendText(dst []byte, v value.Value) []byte
}

// JDBC is a connection for Java to make.
type JDBC struct {
	// Driver is a class, and Package the Maven coordinates of a jar that has it.
	Driver, Package, URL string
	Properties           map[string]string
	// SetUp holds statements to run first, in the transaction. One that gives a result must give a row.
	SetUp []string
}

// Shared is a query that others are to run, in so many Pieces at most. Table is set if it reads all of one.
type Shared struct {
	Parts   []string
	Args    []value.Value
	Columns []Column
	Table   string
	Pieces  int
}

// Fetch is queries whose results, one after another, are some rows. Each has a connection of its own.
type Fetch struct {
	*JDBC
	Queries []string
	// Args holds a string or an int64 for each ? of a query.
	Args []any
	// Getters has a letter for each column: l for getLong, d for getDouble, s for getString, and for getBytes t, which
	// gives a cell of the kind String, or b.
	Getters string
	// Size is the driver's fetch size, which keeps it from holding all the rows at once.
	Size int
}

// Parcel is some rows of an inbox. From is the clauses that select them, in order.
type Parcel struct {
	From string
	Rows int
}

// Mover is a Loader that can store rows which wait in an inbox, in the columns cells. After an error, the caller
// rolls back to where it was, and may go on to Store.
type Mover interface {
	Move(ctx context.Context, cells []string, parcels []Parcel) error
}
