//go:build !unix

package sandbox

import "os/exec"

// Supervise starts cmd, and asks for no grant. It returns what ends cmd and waits for it.
func Supervise(cmd *exec.Cmd) (end func(), err error) {
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}, cmd.Start()
}
