//go:build unix

package plugin

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/rowsmith/rowsmith/internal/lib/pipe"
	"github.com/rowsmith/rowsmith/internal/plugin/wire"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// start makes the pipes and starts cmd. It returns what ends cmd and all that cmd has started.
func (p *pipes) start(cmd *exec.Cmd) (end func(), err error) {
	var theirRequests, theirReplies *os.File
	if theirRequests, p.requests, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer theirRequests.Close()
	if p.replies, theirReplies, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer theirReplies.Close()
	pipe.Widen(theirRequests)
	pipe.Widen(theirReplies)
	cmd.ExtraFiles = []*os.File{theirRequests, theirReplies}
	cmd.Env = append(cmd.Environ(), wire.RequestsVariable+"=/dev/fd/3", wire.RepliesVariable+"=/dev/fd/4")
	return sandbox.Supervise(cmd)
}

// pump collects what is printed, as it comes, until the pipe is closed.
func (p *printed) pump() {
	if raw, err := p.pipe.SyscallConn(); err == nil {
		_ = raw.Read(func(fd uintptr) (ended bool) {
			for more := true; more && !p.closed.Load(); {
				more, ended = p.readOnce(fd)
			}
			return ended
		})
	}
}

// catchUp collects all that has been printed so far, which the pump may not yet have woken for.
func (p *printed) catchUp() {
	if raw, err := p.pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			// These reads empty a full pipe, and a thread that prints for ever can't keep us here.
			for range 1 << 20 / len(p.scratch) {
				if more, _ := p.readOnce(fd); !more {
					return
				}
			}
		})
	}
}

func (p *printed) readOnce(fd uintptr) (more, ended bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n, err := syscall.Read(int(fd), p.scratch[:])
	if n > 0 {
		p.add(p.scratch[:n])
	}
	more = n > 0 || errors.Is(err, syscall.EINTR)
	return more, !more && !errors.Is(err, syscall.EAGAIN)
}
