package plugin

import (
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/windows"

	"github.com/rowsmith/rowsmith/internal/plugin/wire"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// start makes the pipes and starts cmd. They are named, since Java can't use a handle that it inherits.
func (p *pipes) start(cmd *exec.Cmd) (end func(), err error) {
	variables := [2]string{wire.RequestsVariable, wire.RepliesVariable}
	var handles [2]windows.Handle
	defer func() {
		for _, handle := range handles {
			if err != nil && handle != 0 {
				windows.CloseHandle(handle)
			}
		}
	}()
	for i, access := range []uint32{windows.PIPE_ACCESS_OUTBOUND, windows.PIPE_ACCESS_INBOUND} {
		const size = 512 << 10
		path := `\\.\pipe\rowsmith-` + rand.Text()
		access |= windows.FILE_FLAG_OVERLAPPED | windows.FILE_FLAG_FIRST_PIPE_INSTANCE
		handle, err := windows.CreateNamedPipe(windows.StringToUTF16Ptr(path), access, windows.PIPE_REJECT_REMOTE_CLIENTS, 1, size, size, 0, nil)
		if err != nil {
			return nil, err
		}
		handles[i], cmd.Env = handle, append(cmd.Environ(), variables[i]+"="+path)
	}
	if end, err = sandbox.Supervise(cmd); err != nil {
		return nil, err
	}
	for _, handle := range handles {
		if err := connect(handle, cmd.Process); err != nil {
			end()
			return nil, err
		}
	}
	p.requests, p.replies = os.NewFile(uintptr(handles[0]), "requests"), os.NewFile(uintptr(handles[1]), "replies")
	return end, nil
}

// connect waits until the plug-in has opened a pipe.
func connect(pipe windows.Handle, plugin *os.Process) error {
	event, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(event)
	waiting := &windows.Overlapped{HEvent: event}
	if err := windows.ConnectNamedPipe(pipe, waiting); errors.Is(err, windows.ERROR_PIPE_CONNECTED) {
		return nil
	} else if !errors.Is(err, windows.ERROR_IO_PENDING) {
		return err
	}
	_ = plugin.WithHandle(func(process uintptr) {
		_, _ = windows.WaitForMultipleObjects([]windows.Handle{event, windows.Handle(process)}, false, uint32(DefaultTimeout.Milliseconds()))
	})
	_ = windows.CancelIoEx(pipe, waiting)
	if windows.GetOverlappedResult(pipe, waiting, new(uint32), true) != nil {
		return errors.New("it didn't open its pipes")
	}
	return nil
}

// pump collects what is printed, as it comes, until the pipe is closed.
func (p *printed) pump() {
	for {
		n, err := p.pipe.Read(p.scratch[:])
		p.mu.Lock()
		p.add(p.scratch[:n])
		p.mu.Unlock()
		if err != nil {
			return
		}
	}
}

// catchUp waits for the last lines of a plug-in that has ended. Until then, a line may go with a later batch.
func (p *printed) catchUp() {
	if p.closed.Load() {
		select {
		case <-p.pumped:
		case <-time.After(tick):
		}
	}
}
