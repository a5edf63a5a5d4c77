//go:build linux && !race

package safety

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestASignalAtAnyMomentLeavesEachOutputOldOrWhole(t *testing.T) {
	forEach(t, append(fileTargets(), tableTargets("sqlite")...), signalAtRandom)
}

func signalAtRandom(r *trial) {
	dice := dice(r.t)
	for round := range *rounds {
		if round > 0 {
			r.succeed()
		}
		polite := []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}[dice.IntN(3)]
		for _, signal := range []syscall.Signal{polite, syscall.SIGKILL} {
			c, delay := r.run().start(r.t), time.Duration(dice.Float64()*float64(r.took))
			select {
			case <-time.After(delay):
			case <-c.ended:
			}
			_ = c.Process.Signal(signal) // it may have ended
			r.judgeSignal(fmt.Sprint(signal, " after ", delay), c, signal)
			r.signalInCommit(signal, dice)
		}
	}
}

// signalInCommit sends a signal as a server is told to commit, or as some file among the outputs is made or renamed.
func (r *trial) signalInCommit(signal syscall.Signal, dice *rand.Rand) {
	c := r.run()
	if r.proxy != nil {
		started, fate := make(chan struct{}), []verdict{pass, cutBefore}[dice.IntN(2)]
		r.proxy.watch(func(sent []byte) verdict {
			if <-started; !isCommit(sent) || c.Process.Signal(signal) != nil || signal != syscall.SIGKILL {
				return pass
			}
			return fate
		})
		c.start(r.t)
		close(started)
		r.judgeSignal(fmt.Sprint(signal, " at COMMIT"), c, signal)
		return
	}
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	must(r.t, err)
	events := os.NewFile(uintptr(fd), "events")
	defer events.Close()
	_, err = unix.InotifyAddWatch(fd, r.path("out"), unix.IN_CREATE|unix.IN_MOVED_TO|unix.IN_CLOSE_WRITE)
	must(r.t, err)
	c.start(r.t)
	wait := 1 + dice.IntN(4*len(r.before))
	go func() {
		// Each read has room for one event.
		for range wait {
			if _, err := events.Read(make([]byte, 3*unix.SizeofInotifyEvent)); err != nil {
				return
			}
		}
		_ = c.Process.Signal(signal)
	}()
	r.judgeSignal(fmt.Sprint(signal, " at change ", wait), c, signal)
}

func (r *trial) judgeSignal(mishap string, c *child, signal syscall.Signal) {
	r.t.Helper()
	switch status := c.status(r.t); {
	case status < 0 && signal == syscall.SIGKILL:
		r.judge(mishap, c, isOld|isNew)
	case status < 0: // it came before the program was ready for it
		r.judge(mishap, c, isOld)
	case status == 2:
		r.t.Errorf("after %s the run was refused: %s", mishap, &c.said)
	default:
		r.judgeFailure(mishap, c, "interrupted; no file was changed")
	}
}

// waiting starts a run that reads its standard input, and returns it once it has made something hidden.
func (s site) waiting(t *testing.T, flow string) (*child, io.WriteCloser) {
	before := s.hidden()
	c := s.command(t, "run", flow)
	in, err := c.StdinPipe()
	must(t, err)
	c.start(t)
	_, err = io.WriteString(in, input()+strings.Repeat("0,"+strings.Repeat("x", 1000)+"\n", 2000))
	must(t, err)
	eventually(t, "the run makes a folder", func() bool {
		made := slices.DeleteFunc(s.hidden(), func(path string) bool { return slices.Contains(before, path) })
		return len(made) == 4 // two, each with its lock
	})
	return c, in
}

func TestARunClearsWhatTheDeadLeftAndSparesTheLiving(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, name := range []string{"living", "dead", "next"} {
		s.write(t, name+".yaml", flowOf(`read: {path: "-"}`, "sql: {query: SELECT count(*) AS n FROM input}", `write: {database: "sqlite:out/`+name+`.db", table: t}`))
	}
	living, rows := s.waiting(t, "living.yaml")
	own := s.hidden()
	dead, _ := s.waiting(t, "dead.yaml")
	must(t, dead.Process.Kill())
	dead.want(t, -1, "")

	next := s.command(t, "run", "next.yaml")
	next.Stdin = strings.NewReader("id\n1\n")
	if next.want(t, 0, "1 written"); !slices.Equal(s.hidden(), own) {
		t.Errorf("there is %s, and the living run has %s", s.hidden(), own)
	}
	must(t, rows.Close())
	living.want(t, 0, "5,000 rows read")
	if _, err := os.Stat(s.path("out/dead.db")); err == nil || s.hidden() != nil {
		t.Errorf("the dead run's file gives %v, and there is %s", err, s.hidden())
	}
}

func TestRunsThatCreateOneSQLiteFileTakeTurns(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write(t, "in.csv", input())
	s.write(t, "f.yaml", flowOf(typed, "limit: 100", `write: {database: "sqlite:out/a.db", table: t, mode: append}`))
	runs := []*child{s.command(t, "run", "f.yaml").start(t), s.command(t, "run", "f.yaml").start(t), s.command(t, "run", "f.yaml").start(t)}
	for _, c := range runs {
		c.want(t, 0, "100 written")
	}
	var count strings.Builder
	if must(t, s.dump(`database: "sqlite:out/a.db", query: SELECT count(*) AS n FROM t`, &count)); count.String() != "n\n300\n" {
		t.Errorf("got %q", &count)
	}
}

func TestAKilledPlugInFailsTheRunEvenWithAPlaceForBadRows(t *testing.T) {
	var targets []target
	for name, options := range map[string]string{"one": "}", "parallel": ", parallel: true}", "errors": "}, errors: {path: out/rejects.csv}"} {
		target := toFile("a.csv", "", read, strings.TrimSuffix(viaUDF, "}")+options)
		target.name = name
		targets = append(targets, target)
	}
	forEach(t, targets, func(r *trial) {
		dice := dice(r.t)
		for range *rounds {
			for _, row := range []int{1 + dice.IntN(inputRows), inputRows} {
				r.write(r.t, "doom", fmt.Sprint(row))
				c := r.run()
				c.want(r.t, 1, "mortal failed: it died (signal: killed)")
				r.judge(fmt.Sprint("a death at row ", row), c, isOld)
				r.wantTidy()
			}
		}
		must(r.t, os.Remove(r.path("doom")))
	})
}
