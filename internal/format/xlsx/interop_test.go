package xlsx

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	said, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return strings.TrimSpace(string(said))
}

// copyWorkbook reads a file and writes its table to another, and returns the table.
func copyWorkbook(t *testing.T, from, to string) table {
	t.Helper()
	workbook, err := os.ReadFile(from)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := readTable(workbook, ReadOptions{})
	if err == nil {
		workbook, _, err = writeTable(rows, WriteOptions{})
	}
	if err == nil {
		err = os.WriteFile(to, workbook, 0o600)
	}
	if err != nil {
		t.Fatalf("%s: %v", filepath.Base(from), err)
	}
	return rows
}

func TestPythonsWorkbooksAreReadAndItReadsTheirCopies(t *testing.T) {
	python := os.Getenv("ROWSMITH_TEST_PYTHON")
	if python == "" {
		t.Skip("ROWSMITH_TEST_PYTHON doesn't name a Python that has openpyxl and XlsxWriter")
	}
	const want = "text|whole|part|flag|day|at|clock/" +
		"Zoë <山> & 😀|1|0.1|true|2024-02-29|2024-02-29T16:15:01.250|16:15:00/" +
		"=1+1|-123456789012345|-0.00000025|false|1904-01-02|9999-12-31T23:59:59|00:00:01/" +
		" 007\n||3|||1970-01-01T00:00:00|"
	dir := t.TempDir()
	run(t, python, "testdata/interop.py", "write", dir)
	files, _ := filepath.Glob(filepath.Join(dir, "*.xlsx"))
	if err := os.Mkdir(filepath.Join(dir, "copies"), 0o755); err != nil || len(files) != 5 {
		t.Fatal(files, err)
	}
	for _, from := range files {
		if got := copyWorkbook(t, from, filepath.Join(dir, "copies", filepath.Base(from))); got.String() != want {
			t.Errorf("%s gives %q", filepath.Base(from), got)
		}
	}
	run(t, python, "testdata/interop.py", "check", dir)
}
