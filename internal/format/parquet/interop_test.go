package parquet

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/record"
)

func runProgram(t *testing.T, name string, args ...string) string {
	t.Helper()
	said, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, said)
	}
	return strings.TrimSpace(string(said))
}

func TestPyarrowFindsItsOwnValuesAndTypesInCopiesOfItsFiles(t *testing.T) {
	python := os.Getenv("ROWSMITH_TEST_PYTHON")
	if python == "" {
		t.Skip("ROWSMITH_TEST_PYTHON doesn't name a Python that has pyarrow")
	}
	dir := t.TempDir()
	runProgram(t, python, "testdata/interop.py", "write", dir)
	files, err := filepath.Glob(filepath.Join(dir, "*.*"))
	must(t, err)
	must(t, os.Mkdir(filepath.Join(dir, "copies"), 0o755))
	codecs, packings := []string{"", "none", "gzip", "zstd", "lz4", "brotli"}, []string{"", "lz4", "zstd"}
	for i, from := range files {
		copyAs := func(name, compression string, run func(*record.Batch) error) {
			to := filepath.Join(dir, "copies", filepath.Base(from)+"+"+name)
			if err := transfer(from, i%2 == 0, run, newTarget(t, to, compression), 3); err != nil {
				t.Fatalf("%s: %v", filepath.Base(to), err)
			}
		}
		copyAs("decoded.parquet", codecs[i%len(codecs)], (*record.Batch).LoadAll)
		copyAs([]string{"copy.arrow", "copy.arrows"}[i/2%2], packings[i%len(packings)], leaveAlone)
		if filepath.Ext(from) == ".parquet" {
			copyAs("carried.parquet", "", leaveAlone)
		}
	}
	runProgram(t, python, "testdata/interop.py", "check", dir)
}

const duckRows = `SELECT i, i::INTEGER % 7 AS few, (i % 200)::UTINYINT AS small, 18446744073709551615::UBIGINT - i::UBIGINT AS huge,
	CASE WHEN i % 5 > 0 THEN repeat('é', i % 4) END AS text, 'row ' || i AS unique, (i / 8)::FLOAT AS float, i / 7 AS double, i % 3 = 0 AS flag,
	(i / 100)::DECIMAL(9,2) AS price, (-i / 100)::DECIMAL(12,2) AS total, (i * 1e20)::DECIMAL(38,4) AS wide,
	DATE '1960-01-01' + i::INTEGER AS day, TIME '00:00:00.5' + to_seconds(i) AS time, TIMESTAMP '1969-12-31 23:00:00.25' + to_seconds(i) AS local,
	make_timestamp_ns(i * 1000001) AS fine, to_timestamp(i) AS instant, md5(i::VARCHAR)::UUID AS id, unhex(md5(i::VARCHAR)) AS blob,
	(['a', 'b'])[i % 2 + 1]::ENUM('a', 'b') AS letter, CASE WHEN i % 9 > 0 THEN range(i % 4) END AS list,
	{'n': i, 'inner': [{'s': nullif(i % 3, 0)::VARCHAR}, NULL]} AS struct, MAP {'k' || i % 3: [i]} AS map
	FROM range(9000) t(i)`

func TestDuckDBFindsItsOwnValuesAndTypesInCopiesOfItsFiles(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("duckdb isn't installed")
	}
	for _, options := range []string{"COMPRESSION snappy", "COMPRESSION zstd, PARQUET_VERSION V2, ROW_GROUP_SIZE 4096", "COMPRESSION lz4_raw, DICTIONARY_SIZE_LIMIT 0"} {
		dir := t.TempDir()
		from, between := filepath.Join(dir, "from.parquet"), filepath.Join(dir, "between.arrow")
		runProgram(t, "duckdb", "-c", fmt.Sprintf("COPY (%s) TO '%s' (%s)", duckRows, from, options))
		must(t, transfer(from, false, leaveAlone, newTarget(t, between, ""), 2))
		var checks []string
		for i, source := range []string{from, between} {
			to := filepath.Join(dir, fmt.Sprint(i, ".parquet"))
			must(t, transfer(source, false, leaveAlone, newTarget(t, to, ""), 2))
			// The condition has DuckDB rely on the bounds and the counts of nulls.
			for _, query := range []string{"FROM '%s'", "FROM '%s' WHERE text IS NULL AND total < -1 AND \"unique\" > 'row 8'", "FROM (DESCRIBE FROM '%s')"} {
				want, got := fmt.Sprintf(query, from), fmt.Sprintf(query, to)
				checks = append(checks, fmt.Sprintf("(%s EXCEPT ALL %s) UNION ALL (%[2]s EXCEPT ALL %[1]s) LIMIT 3;", want, got))
			}
		}
		if differing := runProgram(t, "duckdb", "-csv", "-noheader", "-c", strings.Join(checks, "\n")); differing != "" {
			t.Errorf("with %s, these rows differ:\n%s", options, differing)
		}
	}
}
