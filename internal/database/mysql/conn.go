// Package mysql reads and loads MySQL and MariaDB.
package mysql

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	mysqldriver "github.com/go-sql-driver/mysql"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

// Syntax is MySQL's.
var Syntax = &dbms.Syntax{NameQuote: "`", Backslashes: true, Hashes: true}

// driverConn is the driver's connection, used without database/sql, which would copy each cell and reconnect in silence.
type driverConn interface {
	driver.Conn
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
}

type conn struct {
	my driverConn
	// config is the one that the driver has.
	config *mysqldriver.Config
	// id is the server's number for the connection, and database its default one.
	id, database string
	// takesFiles says that the server allows LOAD DATA LOCAL, and keeps the warnings that it needs.
	isMariaDB, takesFiles bool
	// running says that a statement was started and hasn't been seen to end.
	running bool
	created []creation
	scratch int
}

// settings stop the server from changing a value to make it fit, and from dropping a reader that waits its turn.
const settings = `SET NAMES utf8mb4, time_zone = '+00:00', net_write_timeout = 31536, wait_timeout = 2147483, autocommit = 1,
	sql_mode = CONCAT_WS(',', NULLIF(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''), ''), 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'),
	sql_notes = 1, sql_safe_updates = 0, sql_select_limit = 18446744073709551615, max_sort_length = 16384`

// Open connects.
func Open(ctx context.Context, server *dbms.Server, access dbms.Access) (dbms.Conn, error) {
	config, err := configOf(server)
	if err != nil {
		return nil, err
	}
	c, err := connect(ctx, config)
	if err != nil {
		return nil, err
	}
	var facts [][]string
	if _, err = c.run(ctx, settings); err == nil && access == dbms.Reading {
		_, err = c.run(ctx, "SET SESSION TRANSACTION READ ONLY")
	}
	if err == nil {
		facts, err = dbms.Ask(ctx, c, "SELECT CONNECTION_ID(), DATABASE(), VERSION(), @@local_infile AND @@max_error_count > 0")
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("MySQL at %s: %w", config.Addr, err)
	}
	c.id, c.database, c.isMariaDB, c.takesFiles = facts[0][0], facts[0][1], strings.Contains(facts[0][2], "MariaDB"), facts[0][3] == "1"
	return c, nil
}

// configOf passes on none of the URL's options as they are: one of the driver's lets a server read any of our files.
func configOf(server *dbms.Server) (*mysqldriver.Config, error) {
	config := mysqldriver.NewConfig()
	config.User, config.Passwd, config.DBName = server.User, server.Password, server.Database
	config.Net, config.Addr = "tcp", net.JoinHostPort(cmp.Or(server.Host, "localhost"), cmp.Or(server.Port, "3306"))
	config.Timeout, config.TLSConfig, config.ClientFoundRows, config.Logger = dbms.Patience, "preferred", true, &mysqldriver.NopLogger{}
	config.MaxAllowedPacket = 0 // the server's
	if ip := net.ParseIP(server.Host); server.Host == "localhost" || ip != nil && ip.IsLoopback() {
		config.TLSConfig = "false"
	}
	for _, name := range slices.Sorted(maps.Keys(server.Options)) {
		switch given := server.Options.Get(name); name {
		case "connect_timeout":
			seconds, err := strconv.ParseUint(given, 10, 16)
			if err != nil || seconds == 0 {
				return nil, fmt.Errorf("connect_timeout takes a number of seconds, not %s", diag.Quote(given))
			}
			config.Timeout = time.Duration(seconds) * time.Second
		case "socket":
			config.Net, config.Addr = "unix", given
		case "tls":
			if config.TLSConfig = given; !slices.Contains([]string{"true", "false", "preferred", "skip-verify"}, given) {
				return nil, fmt.Errorf("tls takes true, false, preferred or skip-verify, not %s", diag.Quote(given))
			}
		default:
			return nil, diag.WithHint(fmt.Errorf("a MySQL URL has no option %s", diag.Quote(name)), "its options are connect_timeout, socket and tls")
		}
	}
	return config, config.Apply(mysqldriver.TinyInt1IsBool(false))
}

func connect(ctx context.Context, config *mysqldriver.Config) (*conn, error) {
	c := &conn{}
	_ = config.Apply(mysqldriver.BeforeConnect(func(_ context.Context, own *mysqldriver.Config) error { // which can't fail
		c.config = own
		return nil
	}))
	connector, err := mysqldriver.NewConnector(config)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, config.Timeout)
	defer cancel()
	my, err := connector.Connect(limited)
	if refusal, ok := errors.AsType[*mysqldriver.MySQLError](err); ok {
		return nil, fmt.Errorf("MySQL at %s refused the connection: %s", config.Addr, refusal.Message)
	} else if err != nil {
		return nil, dbms.ConnectError(ctx, "MySQL at "+config.Addr, err)
	}
	c.my = my.(driverConn)
	return c, nil
}

// run runs a statement that has no placeholders, and returns the rows that it matched.
func (c *conn) run(ctx context.Context, sql string) (int64, error) {
	c.running = true
	result, err := c.my.ExecContext(ctx, sql, nil)
	return c.ended(ctx, result, err)
}

func (c *conn) ended(ctx context.Context, result driver.Result, err error) (int64, error) {
	if c.running = ctx.Err() != nil; err != nil {
		return 0, explain(ctx, err)
	}
	return result.RowsAffected()
}

// The numbers of errors.
const (
	errFilesForbidden   = 1148
	errConversion       = 3988
	errReadOnly         = 1792
	errFilesDisabled    = 3948
	errMariaFilesOff    = 4166
	errServerShutdown   = 1053
	errConnectionKilled = 1927
)

// rowFaults holds the errors of bad data whose SQLSTATE doesn't say so: a cut value, a wrong one, an invalid string, a
// broken check, a row that no partition takes, and a character that the column lacks.
var rowFaults = []uint16{1265, 1366, 1300, 3819, 1526, errConversion}

// explain rewords the driver's error, and marks one that a row caused.
func explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	said, ok := errors.AsType[*mysqldriver.MySQLError](err)
	switch {
	case errors.Is(err, mysqldriver.ErrPktTooLarge):
		return errors.New("a row is larger than the server's max_allowed_packet")
	case !ok:
		return dbms.Lost(err)
	case said.Number == errServerShutdown || said.Number == errConnectionKilled:
		return dbms.Lost(errors.New(said.Message))
	case said.Number == errReadOnly:
		return dbms.ErrReadOnly
	}
	failure := &serverError{said.Number, said.Message}
	if class := string(said.SQLState[:2]); class == "22" || class == "23" || class == "45" || slices.Contains(rowFaults, said.Number) {
		return &dbms.Refusal{Err: failure}
	}
	return failure
}

type serverError struct {
	number uint16
	text   string
}

func (e *serverError) Error() string { return e.text }

// Begin also turns autocommit off, so that a statement that commits, as DDL does, is followed by a new transaction.
func (c *conn) Begin(ctx context.Context) error {
	_, err := c.run(ctx, "SET autocommit = 0")
	return err
}

func (c *conn) Precommit(ctx context.Context) error {
	for i := range c.created {
		if err := c.precreate(ctx, &c.created[i]); err != nil {
			return err
		}
	}
	_, err := c.run(ctx, "DO 0")
	return err
}

func (c *conn) Commit(ctx context.Context) error {
	if _, err := c.run(ctx, "COMMIT"); err != nil {
		return err
	}
	for _, creation := range c.created {
		if _, err := c.run(ctx, creation.sql()); err != nil {
			return fmt.Errorf("can't create %s: %w", creation.table, err)
		}
	}
	return nil
}

func (c *conn) Close() {
	c.my.Close()
	if !c.running || c.id == "" {
		return
	}
	// The server goes on with a statement, and keeps its locks, until it next has something to send.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if other, err := connect(ctx, c.config); err == nil {
		_, _ = other.run(ctx, "KILL "+c.id) // it may have ended by itself
		other.my.Close()
	}
}
