package spark

// This file finds, in a stack trace of Python's or Java's, what to tell the user.

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

const (
	verboseHint = "--verbose shows all that Spark prints"
	sharedHint  = "a path with no scheme must be the same file on this machine and on every executor; otherwise use one such as hdfs://… or s3a://…"
	stagingHint = "pass --staging with a folder that this machine and every executor can read and write"
)

// unfit is the error of a cluster that lacks something, and so refuses any flow.
type unfit struct{ error }

func (u unfit) Unwrap() error { return u.error }

// explain words a failure that the driver reports.
func explain(trace string) error {
	kind, detail := "", ""
	if found := regexp.MustCompile(`\[rowsmith (\w+)\] (.*)`).FindStringSubmatch(trace); found != nil {
		kind, detail = found[1], found[2]
	}
	// A worker that is cut off because its input can't be read says less than that does.
	if found := regexp.MustCompile(`\[rowsmith (read|write)\] (.*)`).FindStringSubmatch(trace); found != nil {
		kind, detail = found[1], found[2]
	}
	switch detail, _, _ = strings.Cut(detail, ". SQLSTATE"); {
	case kind == "version":
		return diag.WithHint(fmt.Errorf("this is Spark %s, and rowsmith needs 4.1 or later", detail), "put a newer spark-submit on the PATH")
	case kind == "platform":
		return diag.WithHint(unfit{fmt.Errorf("the executors can't run the program, on %s", detail)},
			"this rowsmith is for %s/%s; pass --program with the same version, built for theirs", runtime.GOOS, runtime.GOARCH)
	case kind == "read" && strings.Contains(detail, stagingPrefix), kind == "write":
		return diag.WithHint(fmt.Errorf("Spark can't %s %s", kind, detail), stagingHint) //nolint:staticcheck // a name
	case kind == "read":
		return diag.WithHint(fmt.Errorf("Spark can't read %s", detail), sharedHint) //nolint:staticcheck // a name
	case kind == "worker":
		return fmt.Errorf("a worker stopped each time that Spark tried it, on %s", detail)
	case regexp.MustCompile(`No module named 'pyarrow|PyArrow >= [\d.]+ must be installed`).MatchString(trace):
		where := "the driver's Python"
		if strings.Contains(strings.ToLower(trace), "worker") {
			where = "the executors' Python"
		}
		return diag.WithHint(unfit{errors.New(where + " has no pyarrow, or one that is too old for Spark")},
			"run `pip install pyarrow` there, or set PYSPARK_PYTHON to a Python that has it")
	}
	return diag.WithHint(errors.New("Spark failed: "+cause(trace)), verboseHint) //nolint:staticcheck // a name
}

// cause returns the line of a trace that says most.
func cause(trace string) string {
	const longest = 400
	line, _, _ := strings.Cut(strings.TrimSpace(trace), "\n")
	if found := regexp.MustCompile(`(?m)^(?:Caused by)?: (?:[\w$]+\.)*[\w$]+: (.+)|^\w+Error: (.+)`).FindAllStringSubmatch(trace, -1); found != nil {
		line = found[len(found)-1][1] + found[len(found)-1][2]
	}
	line, _, _ = strings.Cut(line, " SQLSTATE")
	// Spark's advice on its own settings and functions doesn't apply.
	line = regexp.MustCompile(` (Use .?.try_|If necessary set|Correct the value).*`).ReplaceAllString(line, "")
	return line[:min(len(line), longest)]
}
