// Package database reads and loads PostgreSQL, MySQL and SQLite, and runs SQL on them.
//
// The steps of a flow share a [Set]. Whatever writes to one database does so on one connection, in one transaction.
// Whatever reads has a connection of its own, and sees the database as it was before the run.
package database

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/database/mysql"
	"github.com/rowsmith/rowsmith/internal/database/postgres"
	"github.com/rowsmith/rowsmith/internal/database/sqlite"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/userinfo"
)

// ErrUnreachable is part of the error for a database that isn't there, or doesn't answer.
var ErrUnreachable = dbms.ErrUnreachable

// Address is a parsed URL.
type Address struct {
	// Path is the file of a SQLite database, and is empty for any other.
	Path string
	// Confined forbids SQL that opens other files.
	Confined bool
	syntax   *dbms.Syntax
	server   dbms.Server
}

const urlForms = "it is postgres://USER:PASSWORD@HOST:PORT/DATABASE, the same with mysql://, or sqlite:PATH"

// ParseURL reads a URL. Its errors quote no part of it, as a mistake can put a password anywhere.
func ParseURL(text string) (*Address, error) {
	scheme, rest, _ := strings.Cut(text, ":")
	a := &Address{}
	switch strings.ToLower(scheme) {
	case "sqlite", "sqlite3":
		a.syntax, a.Path = sqlite.Syntax, strings.TrimPrefix(rest, "//")
		if a.Path == "" || a.Path == ":memory:" || a.Path == "-" {
			return nil, diag.WithHint(errors.New("the SQLite URL names no file"), "write sqlite:PATH")
		}
		if _, after, _ := strings.Cut(filepath.Base(a.Path), "?"); strings.Contains(after, "=") {
			return nil, diag.WithHint(errors.New("a SQLite URL takes no options"), "write sqlite:PATH")
		}
		return a, nil
	case "postgres", "postgresql":
		a.syntax = postgres.Syntax
	case "mysql", "mariadb":
		a.syntax = mysql.Syntax
	default:
		return nil, diag.WithHint(errors.New("this is not the URL of a supported database"), urlForms)
	}
	rest, ok := strings.CutPrefix(rest, "//")
	if !ok || !a.parseServer(rest) {
		return nil, diag.WithHint(errors.New("the database's URL is malformed"), urlForms)
	}
	return a, nil
}

func (a *Address) parseServer(rest string) bool {
	s := &a.server
	if start, end := userinfo.Password("://" + rest); end > 0 {
		s.User, s.Password, rest = rest[:start-len("://:")], rest[start-len("://"):end-len("://")], rest[end-len("://")+1:]
	} else if at := strings.LastIndexByte(rest[:strings.IndexAny(rest+"/", "/?")], '@'); at >= 0 {
		s.User, rest = rest[:at], rest[at+1:]
	}
	s.User, s.Password = userinfo.Unescape(s.User), userinfo.Unescape(s.Password)
	rest, options, _ := strings.Cut(rest, "?")
	u, err := url.Parse("//" + rest)
	if err != nil || u.Fragment != "" {
		return false
	}
	s.Host, s.Port, s.Database, s.Options = u.Hostname(), u.Port(), strings.TrimPrefix(u.Path, "/"), url.Values{}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == '&' }) {
		switch name, given, _ := strings.Cut(option, "="); name {
		case "password":
			s.Password = userinfo.Unescape(given)
		case "user":
			s.User = userinfo.Unescape(given)
		default:
			s.Options.Add(name, userinfo.Unescape(given))
		}
	}
	_, err = strconv.ParseUint("0"+s.Port, 10, 16)
	return err == nil
}

// identity is the same for two addresses of one database.
func (a *Address) identity() string {
	if a.Path == "" {
		host, port := strings.ToLower(a.server.Host), a.server.Port
		if host == "127.0.0.1" || host == "::1" {
			host = "localhost"
		}
		if port == "5432" && a.syntax == postgres.Syntax || port == "3306" && a.syntax == mysql.Syntax {
			port = ""
		}
		return fmt.Sprintf("%s %q", a.syntax.NameQuote, []string{a.server.User, a.server.Password, host, port, a.server.Database, a.server.Options.Encode()})
	}
	path, err := filepath.EvalSymlinks(a.Path)
	if err != nil {
		folder, name := filepath.Split(a.Path)
		folder, _ = filepath.EvalSymlinks(folder + ".")
		path = filepath.Join(folder, name)
	}
	path, _ = filepath.Abs(path)
	return path
}

func (a *Address) connect(ctx context.Context, access dbms.Access) (dbms.Conn, error) {
	switch a.syntax {
	case sqlite.Syntax:
		return sqlite.Open(ctx, a.Path, access)
	case postgres.Syntax:
		return postgres.Open(ctx, &a.server, access)
	}
	return mysql.Open(ctx, &a.server, access)
}
