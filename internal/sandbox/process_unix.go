//go:build unix

package sandbox

import (
	"os/exec"
	"syscall"
)

// watch ends its process group once its input does. The system closes that pipe however rowsmith ends, so not
// even a kill leaves a script's process behind.
const watch = "read line; kill -s KILL 0"

// Supervise starts cmd in a process group of its own, and asks for no grant. It returns what ends the whole group and
// waits for cmd. They end with rowsmith at the latest.
func Supervise(cmd *exec.Cmd) (end func(), err error) {
	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err = watcher.StdinPipe(); err != nil {
		return nil, err
	}
	if err = watcher.Start(); err != nil {
		return nil, err
	}
	group := watcher.Process.Pid
	endGroup := func() {
		_ = syscall.Kill(-group, syscall.SIGKILL)
		_ = watcher.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if err = cmd.Start(); err != nil {
		endGroup()
		return nil, err
	}
	return func() {
		endGroup()
		_ = cmd.Process.Kill() // it may have left the group
		_ = cmd.Wait()
	}, nil
}
