//go:build linux && !race

package safety

import (
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

// A cap on the size of a file stands for a full disk, which only root could make.
func TestAFullDiskLeavesEachOutputOldOrWhole(t *testing.T) {
	forEach(t, append(fileTargets(), tableTargets("sqlite")...), func(r *trial) {
		dice := dice(r.t)
		for range *rounds {
			for i, room := range []int{dice.IntN(4 << 10), dice.IntN(len(input()))} {
				c := r.run().capped(syscall.RLIMIT_FSIZE, room)
				if r.judgeFailure(fmt.Sprint("room for ", room), c, "file too large", "a.db: disk I/O error"); i == 0 && c.status(r.t) == 0 {
					r.t.Errorf("the run had room in %d bytes", room)
				}
			}
		}
	})
}

func TestAFullDiskLeavesNoSQLiteFileHalfWritten(t *testing.T) {
	// The rows are more than SQLite keeps in memory, so it has written to the file before it fails.
	large := tableTargets("sqlite")[2]
	large.steps = []string{typed, `groovy: {code: "data.note = data.note * 20"}`, large.steps[1]}
	forEach(t, []target{large}, func(r *trial) {
		c := r.run().capped(syscall.RLIMIT_FSIZE, 1<<20)
		c.want(r.t, 1, "can't write")
		r.judgeFailure("a full disk", c, "a.db")
	})
}

func TestAFullDiskUnderTheResultOfAQueryIsNamed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write(t, "f.yaml", flowOf(`sql: {query: "SELECT md5(range::VARCHAR) FROM range(300000)"}`, `write: {path: "-"}`))
	s.command(t, "run", "f.yaml").capped(syscall.RLIMIT_FSIZE, 1<<20).want(t, 1, "set TMPDIR to a folder with room")
	if s.hidden() != nil {
		t.Errorf("left behind: %s", s.hidden())
	}
}

func TestAnyOutputOnAFullDeviceFailsTheRun(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ flags, words, out string }{
		{"-o /dev/full --errors out/a.csv", "can't write /dev/full: the disk is full", "old"},
		{"-o /dev/full --to parquet --errors out/a.csv", "can't write /dev/full: the disk is full", "old"},
		{"-o /dev/full --to csv.gz --errors out/a.csv", "can't write /dev/full: the disk is full", "old"},
		{"-o out/a.csv --errors /dev/full", "can't write /dev/full: the disk is full", "old"},
		{"--errors out/a.csv", "can't write standard output: the disk is full", "old"},
		{"-o out/a.csv --errors /dev/null --report /dev/full", "the run itself succeeded, and its outputs are in place", "id\n1\n"},
	} {
		s := newSite(t)
		s.write(t, "s.groovy", "assert data.id != 7")
		s.write(t, "in.csv", "id\n1\n7\n")
		s.write(t, "out/a.csv", "old")
		run := s.command(t, strings.Fields("apply s.groovy in.csv "+c.flags)...)
		full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
		must(t, err)
		run.Stdout = full
		run.want(t, 1, c.words)
		full.Close()
		if out, _ := os.ReadFile(s.path("out/a.csv")); string(out) != c.out || s.hidden() != nil {
			t.Errorf("%s leaves %q and %s", c.flags, out, s.hidden())
		}
	}
}

func TestAClosedPipeLeavesTheOtherOutputsOld(t *testing.T) {
	var targets []target
	for _, format := range []string{"csv", "jsonl", "json", "csv.gz", "parquet", "arrow", "xlsx"} {
		target := toFile("a.csv", "", read, `write: {path: "-", format: `+format+"}")
		target.name = format
		targets = append(targets, target)
	}
	table := tableTargets("sqlite")[1]
	table.steps = append(table.steps, `write: {path: "-"}`)
	forEach(t, append(targets, table), func(r *trial) {
		// A socket, since rowsmith would widen a pipe to hold all the rows.
		ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
		must(r.t, err)
		must(r.t, syscall.SetsockoptInt(ends[1], syscall.SOL_SOCKET, syscall.SO_SNDBUF, 4096))
		c, near, far := r.run(), os.NewFile(uintptr(ends[0]), "near"), os.NewFile(uintptr(ends[1]), "far")
		c.Stdout = far
		c.start(r.t)
		far.Close()
		_, _ = io.CopyN(io.Discard, near, dice(r.t).Int64N(50_000))
		near.Close()
		c.want(r.t, 1, "the run stopped there, so its other outputs were not written")
		r.judge("a closed pipe", c, isOld)
		r.wantTidy()
	})
}

func TestAClosedLogDoesNotStopARun(t *testing.T) {
	logging := toFile("a.csv", "", read, "groovy: {code: println data.note}")
	forEach(t, []target{logging}, func(r *trial) {
		c := r.run()
		near, far, err := os.Pipe()
		must(r.t, err)
		defer far.Close()
		near.Close()
		c.Stderr = far
		c.want(r.t, 0, "")
		r.judge("a closed log", c, isNew)
	})
}
