package sandbox

import (
	"fmt"
	"os"
	"reflect"
	"runtime"

	"golang.org/x/sys/unix"
)

// Landlock can keep a file from being cut short since its third version, and govern TCP since its fourth.
const (
	landlockForFiles = 3
	landlockForTCP   = 4
)

const fileChanges = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE

const anyChanges = fileChanges | unix.LANDLOCK_ACCESS_FS_REFER | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
	unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SYM | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO |
	unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK

func landlockVersion() uintptr {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return version
}

// CanRestrain reports whether the system can keep a process from writing.
func CanRestrain() bool { return landlockVersion() >= landlockForFiles }

// start runs on a thread of its own, as Landlock binds one thread and its children for good. The thread stays locked,
// so it ends with the goroutine.
func (r *Restraint) start(start func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		if err := r.bindThread(); err != nil {
			done <- fmt.Errorf("can't keep it from writing: %w", err)
		} else {
			done <- start()
		}
	}()
	return <-done
}

func (r *Restraint) bindThread() error {
	handled := &unix.LandlockRulesetAttr{Handled_access_fs: anyChanges}
	if !r.net && landlockVersion() >= landlockForTCP {
		handled.Handled_access_net = unix.LANDLOCK_ACCESS_NET_CONNECT_TCP
	}
	// Taking an address through reflect keeps the struct on the heap, where it doesn't move.
	rules, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, reflect.ValueOf(handled).Pointer(), reflect.TypeOf(*handled).Size(), 0)
	if runtime.KeepAlive(handled); errno != 0 {
		return errno
	}
	defer unix.Close(int(rules))
	for path, access := range map[string]uint64{r.Temp.Path: anyChanges, os.DevNull: fileChanges} {
		if err := allow(rules, path, access); err != nil {
			return err
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func allow(rules uintptr, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	rule := &unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, rules, unix.LANDLOCK_RULE_PATH_BENEATH, reflect.ValueOf(rule).Pointer(), 0, 0, 0)
	if runtime.KeepAlive(rule); errno != 0 {
		return errno
	}
	return nil
}
