package rowsmith_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rowsmith/rowsmith"
)

func TestAJobTellsOfEveryTaskAndFailsIfOneDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "job.yaml")
	text := "version: 1\nparams: {why: }\ntasks:\n  - abort: ${why}\n  - {pass: true, after: abort}\n  - {log: mended, on_failure: abort}\n"
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	job, err := rowsmith.LoadJob(path, map[string]string{"why": "no luck"})
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	tasks, err := job.Run(t.Context(), rowsmith.Options{Log: func(task, line string) { got += task + " said " + line + "; " }})
	for _, task := range tasks {
		got += fmt.Sprintf("%s %s %v; ", task.Name, task.Status, task.Err)
	}
	const want = `log said mended; abort failed no luck; pass skipped <nil>; log succeeded <nil>; task "abort" failed`
	if got += fmt.Sprint(err); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
