//go:build unix

package spark

import (
	"os/exec"
	"syscall"
)

// detach keeps the terminal's Ctrl-C from a command, so that it can be ended in good order.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
