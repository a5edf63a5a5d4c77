package mysql

// This file lets other processes read and load the server through JDBC.

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Remote is MySQL's [dbms.Remote].
type Remote struct{}

func (Remote) JDBC(server *dbms.Server) (*dbms.JDBC, error) {
	config, err := configOf(server)
	if err != nil {
		return nil, err
	} else if config.Net != "tcp" {
		return nil, errors.New("the URL names a socket")
	}
	return &dbms.JDBC{
		Driver: "com.mysql.cj.jdbc.Driver", Package: "com.mysql:mysql-connector-j:9.4.0", URL: "jdbc:mysql://" + config.Addr + "/", SetUp: []string{settings},
		Properties: map[string]string{
			"user": config.User, "password": config.Passwd, "dbname": config.DBName, "connectTimeout": strconv.FormatInt(config.Timeout.Milliseconds(), 10),
			"sslMode":                 map[string]string{"false": "DISABLED", "preferred": "PREFERRED", "skip-verify": "REQUIRED", "true": "VERIFY_IDENTITY"}[config.TLSConfig],
			"allowPublicKeyRetrieval": "true", "characterEncoding": "UTF-8", "rewriteBatchedStatements": "true", "netTimeoutForStreamingResults": "0",
			// Results come in binary, as they do to our own driver, and each integer as it is.
			"useServerPrepStmts": "true", "emulateUnsupportedPstmts": "false", "processEscapeCodesForPrepStmts": "false",
			"tinyInt1isBit": "false", "yearIsDateType": "false", "jdbcCompliantTruncation": "false",
		},
	}, nil
}

// Share keeps to one query, as two connections can't see the same moment.
func (Remote) Share(ctx context.Context, reader dbms.Conn, shared dbms.Shared, fetch *dbms.Fetch) error {
	lock := "'rowsmith " + rand.Text() + "'"
	if _, err := reader.(*conn).run(ctx, "DO GET_LOCK("+lock+", 0)"); err != nil {
		return err
	}
	fetch.SetUp = append(fetch.SetUp, "SET SESSION TRANSACTION READ ONLY", "SELECT 1 FROM DUAL WHERE IS_USED_LOCK("+lock+") IS NOT NULL")
	fetch.Queries, fetch.Size = []string{strings.Join(shared.Parts, " ? ")}, math.MinInt32 // which is how the driver is told to stream
	for i, arg := range shared.Args {
		fetch.Args = append(fetch.Args, argument(arg, shared.Parts[i]))
	}
	for _, column := range shared.Columns {
		switch t := column.Type; {
		case t == record.Integer || t == record.Boolean:
			fetch.Getters += "l"
		case t == record.Number:
			fetch.Getters += "d"
		case t == record.Date || t == record.Time || t == record.Timestamp:
			fetch.Getters += "b" // the driver's text for a negative time is wrong
		case t == record.String || t == record.Bytes || column.Parse != nil || t == record.Decimal && column.Scale > 0:
			fetch.Getters += "t"
		default:
			fetch.Getters += "s"
		}
	}
	return nil
}

// Mend spells dates and times, and takes from a float the digits that JDBC gave it in widening it.
func (Remote) Mend(chunk *dbms.Chunk, columns []dbms.Column) {
	mended, text := make([]byte, 0, 2*len(chunk.Data)), []byte(nil)
	for data, i := chunk.Data, 0; len(data) > 0; i++ {
		cell, rest := dbms.NextCell(data)
		switch column := &columns[i%len(columns)]; {
		case cell.Kind() == value.Double && column.Single:
			mended = dbms.AppendDouble(mended, decimal.Shortest(float64(float32(cell.Double())), 32).Float64())
		case cell.Kind() == value.Bytes:
			text = appendTemporal(text[:0], cell.Str(), column)
			mended = dbms.AppendRun(mended, value.String, text)
		default:
			mended = append(mended, data[:len(data)-len(rest)]...)
		}
		data = rest
	}
	chunk.Data = mended
}

// appendTemporal spells a value of the binary protocol, which leaves out the zeros that it would end with.
func appendTemporal(dst []byte, binaryForm string, column *dbms.Column) []byte {
	const microDigits = 6
	var b [12]byte
	copy(b[:], binaryForm)
	micros := b[7:]
	if column.Type == record.Time {
		if micros = b[8:]; b[0] != 0 {
			dst = append(dst, '-')
		}
		dst = fmt.Appendf(dst, "%02d:%02d:%02d", 24*binary.LittleEndian.Uint32(b[1:])+uint32(b[5]), b[6], b[7])
	} else if dst = fmt.Appendf(dst, "%04d-%02d-%02d", binary.LittleEndian.Uint16(b[:]), b[2], b[3]); column.Type == record.Timestamp {
		dst = fmt.Appendf(dst, " %02d:%02d:%02d", b[4], b[5], b[6])
	}
	if column.Scale < 1 || column.Scale > microDigits {
		return dst
	}
	dst = fmt.Appendf(dst, ".%06d", binary.LittleEndian.Uint32(micros))
	return dst[:len(dst)-microDigits+column.Scale]
}

// Pack names the type of a query's bits, which come with no declaration.
func (Remote) Pack(column *dbms.Column, _ bool) error {
	if column.Declared == "" && column.Parse != nil {
		column.Declared = "bit"
	}
	return nil
}

func (Remote) Unpack(column *dbms.Column) {
	like := columnOf(parseDeclaration(column.Declared))
	column.Parse, column.Special, column.Adapt = like.Parse, like.Special, like.Adapt
}

func (Remote) InboxSQL(table, columns string, cells []string) string {
	return fmt.Sprintf("CREATE TABLE %s (%s, %s longtext) ENGINE = InnoDB CHARACTER SET utf8mb4", table, columns, strings.Join(cells, " longtext, "))
}

func (Remote) AppendText(dst []byte, v value.Value) []byte {
	if v.Kind() == value.Bytes {
		return hex.AppendEncode(dst, []byte(v.Str()))
	}
	return appendText(dst, v)
}

// Move implements [dbms.Mover].
func (l *loader) Move(ctx context.Context, cells []string, parcels []dbms.Parcel) error {
	decoded := make([]string, len(cells))
	for i, column := range l.Columns {
		decoded[i] = fmt.Sprintf(decoding(column), cells[i])
	}
	for _, p := range parcels {
		n, err := l.run(ctx, fmt.Sprintf("INSERT INTO %s (%s) SELECT %s %s", l.into, Syntax.List("", l.Names()), strings.Join(decoded, ", "), p.From))
		if err == nil {
			err = l.warning(ctx)
		}
		if err == nil && n != int64(p.Rows) {
			err = errors.New("the server passed over a row")
		}
		if err == nil && l.Stage != "" {
			if err = l.Apply(ctx, p.Rows); err == nil {
				_, err = l.run(ctx, "DELETE FROM "+l.Stage)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
