package sandbox

import (
	"context"
	"errors"
	"io"
	"os/exec"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
)

// Output runs a program in Folder, with no shell and no input, and returns its standard output whatever its
// exit status. The program, and all that it started, ends when its output does, or when ctx is cancelled.
func (h *Host) Output(ctx context.Context, words []string) ([]byte, error) {
	if err := h.Need(Exec, "starting a process"); err != nil {
		return nil, err
	}
	if h.Outside != nil {
		return nil, h.Outside()
	}
	if h.Dry {
		return nil, ErrDry
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = h.Folder
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	end, err := Supervise(cmd)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { pipe.Close() })
	output, err := io.ReadAll(io.LimitReader(pipe, limit.Text+1))
	stop()
	end()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case len(output) > limit.Text:
		return nil, tooLong("the output of " + words[0])
	}
	return output, err
}
