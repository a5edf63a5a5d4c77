package postgres

// This file lets other processes read and load the server through JDBC.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Remote is PostgreSQL's [dbms.Remote].
type Remote struct{}

func (Remote) JDBC(server *dbms.Server) (*dbms.JDBC, error) {
	config, err := configOf(server)
	if err != nil {
		return nil, err
	}
	mode, err := sslMode(config)
	if err != nil {
		return nil, err
	}
	elsewhere := func(f *pgconn.FallbackConfig) bool { return f.Host != config.Host || f.Port != config.Port }
	if network, _ := pgconn.NetworkAddress(config.Host, config.Port); network != "tcp" || slices.ContainsFunc(config.Fallbacks, elsewhere) {
		return nil, errors.New("the URL names a socket, or several hosts")
	}
	options := config.RuntimeParams["options"]
	for _, name := range slices.Sorted(maps.Keys(config.RuntimeParams)) {
		if name != "options" {
			options += " -c " + strings.NewReplacer(`\`, `\\`, " ", `\ `).Replace(name+"="+config.RuntimeParams[name])
		}
	}
	return &dbms.JDBC{
		Driver: "org.postgresql.Driver", Package: "org.postgresql:postgresql:42.7.7", SetUp: []string{settings},
		URL: "jdbc:postgresql://" + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + url.QueryEscape(cmp.Or(config.Database, config.User)),
		Properties: map[string]string{
			"user": config.User, "password": cmp.Or(server.Password, config.Password), "options": strings.TrimSpace(options), "ApplicationName": "rowsmith",
			"sslmode": mode, "channelBinding": cmp.Or(server.Options.Get("channel_binding"), "prefer"),
			"connectTimeout": strconv.Itoa(int(cmp.Or(config.ConnectTimeout, dbms.Patience).Seconds())),
			// Values pass as the server's own text, and no row is quoted in an error, which Spark would log.
			"binaryTransfer": "false", "stringtype": "unspecified", "reWriteBatchedInserts": "true", "logServerErrorDetail": "false",
		},
	}, nil
}

// sslMode returns the mode that asks as much of the server as a configuration does.
func sslMode(config *pgconn.Config) (string, error) {
	switch tls := config.TLSConfig; {
	case tls == nil && len(config.Fallbacks) == 0:
		return "disable", nil
	case tls == nil:
		return "allow", nil
	case len(tls.Certificates) > 0 || tls.RootCAs != nil:
		return "", errors.New("the connection uses certificates that are on this machine")
	case !tls.InsecureSkipVerify || tls.VerifyPeerCertificate != nil:
		return "verify-full", nil
	case len(config.Fallbacks) > 0:
		return "prefer", nil
	}
	return "require", nil
}

// Share has every connection see one snapshot, and divides a table by its pages, which keeps the order of a whole scan.
func (Remote) Share(ctx context.Context, reader dbms.Conn, shared dbms.Shared, fetch *dbms.Fetch) (err error) {
	const (
		isolation  = "ISOLATION LEVEL REPEATABLE READ, READ ONLY"
		leastPages = 1024
	)
	c, sql := reader.(*conn), strings.Join(shared.Parts, " ? ")
	if _, err := c.run(ctx, "BEGIN "+isolation+"; SET LOCAL idle_in_transaction_session_timeout = 0"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_, _ = c.run(ctx, "ROLLBACK") // if the connection is lost, its next use says so
		}
	}()
	// Before version 14, the server scans all of a table for each range.
	facts, err := dbms.Ask(ctx, c, `SELECT pg_catalog.pg_export_snapshot(), (SELECT pg_catalog.pg_relation_size(oid) / current_setting('block_size')::int
		FROM pg_catalog.pg_class WHERE oid = nullif(?::text, '')::regclass AND relkind IN ('r', 'm') AND NOT relhassubclass
		AND current_setting('server_version_num')::int >= 140000)`, shared.Table)
	if err != nil {
		return err
	}
	fetch.SetUp = append([]string{"SET TRANSACTION " + isolation, "SET TRANSACTION SNAPSHOT '" + facts[0][0] + "'"}, fetch.SetUp...)
	fetch.Getters, fetch.Size, fetch.Queries = strings.Repeat("s", len(shared.Columns)), 1000, []string{sql}
	for _, arg := range shared.Args {
		fetch.Args = append(fetch.Args, arg.Str())
	}
	pages := number(facts[0][1])
	if pieces := min(pages/leastPages, shared.Pieces); pieces > 1 {
		fetch.Queries = nil
		for i := range pieces {
			query := fmt.Sprintf("%s WHERE ctid >= '(%d,0)'", sql, pages*i/pieces)
			if i < pieces-1 {
				query += fmt.Sprintf(" AND ctid < '(%d,0)'", pages*(i+1)/pieces)
			}
			fetch.Queries = append(fetch.Queries, query)
		}
	}
	return nil
}

func (Remote) Mend(*dbms.Chunk, []dbms.Column) {}

// Pack refuses the columns whose functions hold more than their type's OID tells.
func (Remote) Pack(column *dbms.Column, loaded bool) error {
	own := column
	for own.Item != nil {
		own = own.Item
	}
	declared := strings.TrimRight(column.Declared, "[]")
	if own.Native == oidMoney {
		return fmt.Errorf("the column %s holds money, whose text depends on the server's locale", diag.Quote(column.Name))
	} else if loaded && (own.Native == oidInterval && declared != "interval" || own.Native == oidTimetz && declared != "time with time zone") {
		return fmt.Errorf("the column %s has the type %s, which may round its seconds", diag.Quote(column.Name), column.Declared)
	}
	return nil
}

func (r Remote) Unpack(column *dbms.Column) {
	if column.Item != nil {
		r.Unpack(column.Item)
		column.Parse = func(text string) (value.Value, bool) { return parseArray(text, column.Item) }
		return
	}
	// With the catalogue's answer at hand, that the type derives from no other, nothing is asked.
	offline := &conn{types: map[uint32][]string{column.Native: {"0", "0", "0"}}}
	like, _ := offline.columnOf(context.Background(), column.Native, -1)
	column.Parse, column.Special, column.Adapt = like.Parse, like.Special, like.Adapt
}

func (Remote) InboxSQL(table, columns string, cells []string) string {
	return fmt.Sprintf("CREATE UNLOGGED TABLE %s (%s, %s text)", table, columns, strings.Join(cells, " text, "))
}

func (Remote) AppendText(dst []byte, v value.Value) []byte { return appendText(dst, v) }

// Move implements [dbms.Mover].
func (l *loader) Move(ctx context.Context, cells []string, parcels []dbms.Parcel) (err error) {
	defer func(stage string) {
		if err != nil {
			l.Stage = stage // a new one is rolled back too
		}
	}(l.Stage)
	// A cast to a type of some length would cut a value, which the assignment that follows refuses to.
	casts := make([]string, len(cells))
	for i, column := range l.Columns {
		name, err := dbms.Ask(ctx, l.conn, "SELECT pg_catalog.format_type(?::oid, -1)", strconv.Itoa(int(column.Native)))
		if err != nil {
			return err
		}
		casts[i] = cells[i] + "::" + name[0][0]
	}
	if err := l.makeStage(ctx); err != nil {
		return err
	}
	for _, p := range parcels {
		n, err := l.run(ctx, fmt.Sprintf("INSERT INTO %s (%s) %s SELECT %s %s", cmp.Or(l.Stage, l.Table.SQL), Syntax.List("", l.Names()), l.Override, strings.Join(casts, ", "), p.From))
		if err == nil && n != int64(p.Rows) {
			err = errors.New("the server passed over a row")
		}
		if err == nil && l.Mode.IsKeyed() {
			_, err = l.run(ctx, fmt.Sprintf("ANALYZE %s (%s)", l.Stage, Syntax.List("", l.Keys)))
		}
		if err == nil && l.isStaged() && !l.whole {
			if err = l.Apply(ctx, p.Rows); err == nil {
				_, err = l.run(ctx, "TRUNCATE "+l.Stage)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
