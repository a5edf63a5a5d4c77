// Package postgres reads and loads PostgreSQL.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

// Syntax is PostgreSQL's.
var Syntax = &dbms.Syntax{NameQuote: `"`, Dollars: true}

type conn struct {
	pg *pgconn.PgConn
	// types holds what the catalogue has said of types that aren't built in, by OID.
	types map[uint32][]string
	// scratch numbers the statements and the temporary tables.
	scratch int
}

// settings make values read and print the same on any server.
const settings = `SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; SET client_encoding = 'UTF8'; SET extra_float_digits = 3;
	SET bytea_output = 'hex'; SET standard_conforming_strings = on; SET IntervalStyle = 'postgres'`

// configOf takes the options of libpq's URLs. It leaves out the password, as the driver's errors quote the URL.
func configOf(server *dbms.Server) (*pgconn.Config, error) {
	u := url.URL{Scheme: "postgres", Host: server.HostPort(), Path: "/" + server.Database, RawQuery: strings.ReplaceAll(server.Options.Encode(), "+", "%20")}
	if server.User != "" {
		u.User = url.User(server.User)
	}
	config, err := pgconn.ParseConfig(u.String())
	if err != nil {
		return nil, fmt.Errorf("the options of the PostgreSQL URL are wrong: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return config, nil
}

// Open connects.
func Open(ctx context.Context, server *dbms.Server, access dbms.Access) (dbms.Conn, error) {
	config, err := configOf(server)
	if err != nil {
		return nil, err
	}
	if server.Password != "" {
		config.Password = server.Password
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = dbms.Patience
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "rowsmith"
	}
	place := "PostgreSQL at " + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	pg, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return nil, connectError(ctx, place, err)
	}
	c, setUp := &conn{pg: pg, types: map[uint32][]string{}}, settings
	if access == dbms.Reading {
		setUp += "; SET default_transaction_read_only = on"
	}
	if _, err := c.run(ctx, setUp); err != nil {
		c.Close()
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return c, nil
}

func connectError(ctx context.Context, place string, err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return fmt.Errorf("%s refused the connection: %s", place, refusal.Message)
	}
	return dbms.ConnectError(ctx, place, errors.Unwrap(err))
}

// run runs statements that have no placeholders, and returns the rows that the last one changed.
func (c *conn) run(ctx context.Context, sql string) (changed int64, _ error) {
	results := c.pg.Exec(ctx, sql)
	for results.NextResult() {
		tag, _ := results.ResultReader().Close() // the error comes again below
		changed = rowsChanged(tag)
	}
	return changed, c.explain(ctx, results.Close())
}

func rowsChanged(tag pgconn.CommandTag) int64 {
	if tag.Select() {
		return 0
	}
	return tag.RowsAffected()
}

// explain rewords the driver's error, and marks one that a row caused.
func (c *conn) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	said, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok:
		return dbms.Lost(err)
	case said.SeverityUnlocalized == "FATAL" || said.SeverityUnlocalized == "PANIC":
		return dbms.Lost(errors.New(said.Message))
	}
	text := said.Message
	if said.Detail != "" && said.Code != "23502" && said.Code != "23514" { // for these it is the whole row
		text += ": " + strings.TrimSuffix(said.Detail, ".")
	}
	err = &serverError{text, said}
	if said.Hint != "" {
		err = diag.WithHint(err, "%s", said.Hint)
	}
	// Bad data, a broken constraint, a view's check option, a value too large for an index, and a trigger's RAISE.
	if class := said.Code[:min(2, len(said.Code))]; class == "22" || class == "23" || class == "44" || said.Code == "54000" || class == "P0" {
		return &dbms.Refusal{Err: err}
	}
	return err
}

type serverError struct {
	text string
	said *pgconn.PgError
}

func (e *serverError) Error() string { return e.text }

func (c *conn) Begin(ctx context.Context) error {
	_, err := c.run(ctx, "BEGIN")
	return err
}

func (c *conn) Precommit(ctx context.Context) error {
	_, err := c.run(ctx, "SET CONSTRAINTS ALL IMMEDIATE")
	return err
}

func (c *conn) Commit(ctx context.Context) error {
	_, err := c.run(ctx, "COMMIT")
	return err
}

func (c *conn) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if c.pg.IsBusy() {
		_ = c.pg.CancelRequest(ctx) // if this fails, the server stops when it next has a row to send
	}
	c.pg.Close(ctx)
	// After an interruption the driver cancels the statement, but a server ignores that between two of its messages.
	for {
		select {
		case <-c.pg.CleanupDone():
			return
		case <-ctx.Done():
			return
		case <-time.After(100 * time.Millisecond):
			_ = c.pg.CancelRequest(ctx)
		}
	}
}
