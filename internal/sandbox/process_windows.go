package sandbox

import (
	"os/exec"
	"reflect"
	"runtime"

	"golang.org/x/sys/windows"
)

// Supervise starts cmd in a job of its own, and asks for no grant. It returns what ends the whole job and waits for
// cmd. Windows ends a job when its handle is closed, which it is however rowsmith ends.
func Supervise(cmd *exec.Cmd) (end func(), err error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return func() {
		_ = cmd.Process.Kill()
		windows.CloseHandle(job)
		_ = cmd.Wait()
	}, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	limits := &windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinned runtime.Pinner
	pinned.Pin(limits)
	defer pinned.Unpin()
	at := reflect.ValueOf(limits)
	if _, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, at.Pointer(), uint32(at.Elem().Type().Size())); err != nil {
		windows.CloseHandle(job)
	}
	return job, err
}
