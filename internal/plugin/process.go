package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/plugin/wire"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// DefaultTimeout is how long a plug-in may take over one row. It always has at least this long to start.
	DefaultTimeout = 30 * time.Second
	// tick is what a timeout is counted in, so that time for which rowsmith itself was suspended isn't.
	tick = 250 * time.Millisecond
)

var errStopped = errors.New("it was stopped")

// hang is the error of a plug-in that made no progress for so long.
type hang time.Duration

func (h hang) Error() string {
	return fmt.Sprintf("it gave no answer in %g s", time.Duration(h).Seconds())
}

// failure is what a plug-in said as it gave up.
type failure string

func (f failure) Error() string { return string(f) }

// process is one running instance of a plug-in. One goroutine may send while another receives.
type process struct {
	cmd *exec.Cmd
	pipes
	printed *printed
	// ctx ends, and the process with it, when either is cancelled. Its cause is the first thing that went wrong.
	ctx    context.Context
	cancel context.CancelCauseFunc
	kill   func()

	// owed counts the answers that are due. Each frame that comes sets quiet back to 0.
	owed, quiet, timeout atomic.Int64
	// begun is the number of rows that the plug-in last said it had begun. The receiver owns it.
	begun int64
}

func launch(ctx context.Context, plugin *Plugin, host *sandbox.Host) (_ *process, err error) {
	program, args, err := plugin.command(host)
	if err != nil {
		return nil, err
	}
	restraint, err := host.Restraint()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			restraint.Close()
		}
	}()
	if restraint != nil && plugin.class != nil {
		args = append([]string{"-Djava.io.tmpdir=" + restraint.Temp.Path}, args...)
	}
	p := &process{cmd: exec.Command(program, args...)}
	if p.cmd.Dir = host.Folder; restraint != nil {
		p.cmd.Env = append(p.cmd.Environ(), "TMPDIR="+restraint.Temp.Path)
	}
	fromPlugin, toLog, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer toLog.Close()
	p.cmd.Stdout, p.cmd.Stderr = toLog, toLog
	p.printed = collectPrinted(fromPlugin)
	var end func()
	err = restraint.Start(func() (err error) {
		end, err = p.start(p.cmd)
		return err
	})
	if err != nil {
		p.closePipes()
		return nil, err
	}
	p.kill = sync.OnceFunc(func() {
		end()
		p.closePipes()
		restraint.Close()
	})
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	p.timeout.Store(int64(DefaultTimeout))
	go p.watch()
	return p, nil
}

func (p *process) closePipes() {
	p.requests.Close()
	p.replies.Close()
	p.printed.close()
}

// watch ends the process once it hangs or is no longer wanted.
func (p *process) watch() {
	defer p.kill()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-p.ctx.Done():
			return
		case <-ticker.C:
		}
		if timeout := p.timeout.Load(); p.owed.Load() == 0 {
			p.quiet.Store(0)
		} else if p.quiet.Add(int64(tick)) > timeout+int64(tick) {
			p.cancel(hang(timeout))
		}
	}
}

// stop ends the process, waits for that, and returns the first thing that went wrong.
func (p *process) stop(cause error) error {
	p.cancel(cause)
	p.kill()
	return context.Cause(p.ctx)
}

// send sends a frame that is to be answered. If it can't, receive finds out why.
func (p *process) send(frame []byte) {
	p.owed.Add(1)
	_, _ = p.requests.Write(wire.Finish(frame))
}

// receive reads the next answer, which must be of that kind, into the room of buffer. An error ends the process.
func (p *process) receive(want byte, buffer []byte) ([]byte, error) {
	for {
		kind, body, err := wire.Read(p.replies, buffer)
		p.quiet.Store(0)
		d := wire.NewDecoder(value.Borrow(body))
		switch {
		case errors.Is(err, wire.ErrMalformed):
			return nil, p.stop(err)
		case err != nil:
			p.kill()
			return nil, p.stop(exit{p.cmd.ProcessState})
		case kind == want:
			p.owed.Add(-1)
			return body, nil
		case kind == wire.Progress:
			p.begun = d.Fixed(8)
		case kind == wire.Failure:
			return nil, p.stop(failure(strings.Clone(d.Text())))
		default:
			return nil, p.stop(wire.ErrMalformed)
		}
	}
}

// exit is the error of a plug-in that has ended by itself.
type exit struct{ state *os.ProcessState }

func (e exit) Error() string {
	if e.state.Exited() {
		return fmt.Sprintf("it exited with status %d", e.state.ExitCode())
	}
	return fmt.Sprintf("it died (%v)", e.state)
}

// open tells the plug-in of its step, and reports whether it asks for whole records.
func (p *process) open(step wire.Step, timeout time.Duration) (wantsRecord bool, err error) {
	p.timeout.Store(int64(max(timeout, DefaultTimeout)))
	p.send(wire.AppendStep(wire.AppendCount(wire.Begin(nil, wire.Open), wire.Version), step))
	body, err := p.receive(wire.Ready, nil)
	if err != nil {
		return false, err
	}
	p.timeout.Store(int64(timeout))
	d := wire.NewDecoder(string(body))
	if version := d.Count(); version != wire.Version {
		err := fmt.Errorf("it speaks version %d of the protocol, and rowsmith version %d", version, wire.Version)
		return false, p.stop(diag.WithHint(err, "build it again with this rowsmith's udf package"))
	}
	return d.Count()&wire.WithRecord != 0, d.Err()
}

// finish tells the plug-in that there are no more rows, and waits for it to end well.
func (p *process) finish() error {
	p.owed.Add(1)
	p.requests.Close()
	_, err := p.receive(0, nil)
	if ended, ok := errors.AsType[exit](err); ok && ended.state.Success() {
		return nil
	}
	return err
}

// pipes is rowsmith's ends of the two that carry the protocol. They are not the plug-in's standard streams, so
// nothing that it or its runtime prints can get into them.
type pipes struct {
	requests, replies *os.File
}
