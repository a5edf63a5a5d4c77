package dbms

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Server is where a database server is, and who connects to it.
type Server struct {
	User, Password, Host, Port, Database string
	// Options are those that follow the ? of its URL.
	Options url.Values
}

// HostPort returns the host, and the port if there is one.
func (s *Server) HostPort() string {
	if s.Port == "" {
		return s.Host
	}
	return net.JoinHostPort(s.Host, s.Port)
}

// ConnectError returns the error for a connection that failed without the server's refusing it.
func ConnectError(ctx context.Context, place string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed.Err
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) {
		return diag.WithHint(fmt.Errorf("%w %s: the connection timed out", ErrUnreachable, place), "to wait longer, add ?connect_timeout=SECONDS to the URL")
	}
	return fmt.Errorf("%w %s: %s", ErrUnreachable, place, strings.ReplaceAll(err.Error(), "\n", "; "))
}

// ErrLost is part of the error for a connection that ended while it was in use.
var ErrLost = errors.New("the connection to the database was lost")

// Lost returns such an error.
func Lost(cause error) error { return fmt.Errorf("%w: %w", ErrLost, cause) }
