//go:build linux && !race

package safety

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// proxy is a port on loopback that leads to a test's database server.
type proxy struct {
	listener net.Listener
	// open counts the connections that the server has yet to close.
	open atomic.Int64
	t    *testing.T

	mu sync.Mutex
	// look is asked about all that a client sends, unless it is nil.
	look func(sent []byte) verdict
}

type verdict int

const (
	pass verdict = iota
	// cutBefore ends the connection in place of passing the bytes on, and cutAfter before any answer to them.
	cutBefore
	cutAfter
)

func newProxy(t *testing.T, server string) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	p := &proxy{listener: listener, t: t}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.open.Add(1)
			go p.relay(client, server)
		}
	}()
	return p
}

func (p *proxy) relay(client net.Conn, address string) {
	defer p.open.Add(-1)
	defer client.Close()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		defer server.(*net.TCPConn).CloseWrite() //nolint:errcheck // the server may have gone first
		for buffer := make([]byte, 64<<10); ; {
			n, err := client.Read(buffer)
			if err != nil {
				return
			}
			verdict := p.ask(buffer[:n])
			if verdict != pass {
				client.Close()
			}
			if verdict != cutBefore {
				_, _ = server.Write(buffer[:n])
			}
		}
	}()
	if _, err := io.Copy(client, server); err != nil {
		_, _ = io.Copy(io.Discard, server)
	}
}

func (p *proxy) ask(sent []byte) verdict {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.look == nil {
		return pass
	}
	return p.look(sent)
}

func (p *proxy) watch(look func(sent []byte) verdict) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.look = look
}

// quiet waits until the server has done all that it was sent, and stops watching.
func (p *proxy) quiet() {
	eventually(p.t, "the server closes its connections", func() bool { return p.open.Load() == 0 })
	p.watch(nil)
}

func isCommit(sent []byte) bool {
	return bytes.HasSuffix(bytes.TrimSuffix(sent, []byte{0}), []byte("COMMIT"))
}
