package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

var (
	sparkRows = flag.Int("spark-rows", 10_000_000, "rows of the input of the check spark")
	sparkArgs = flag.String("spark-args", fmt.Sprintf("--master local[%d] --conf spark.ui.enabled=false", runtime.NumCPU()), "what the check spark gives spark-submit")
)

func init() { comparisons["spark"] = (*bench).spark }

// spark times the weighted score on one Spark in three ways, from the start of spark-submit to its end. Each writes a
// folder of parts. It needs pyspark and pyarrow. With pandas it also tries the UDF over Arrow, and the faster counts.
func (b *bench) spark(program) error {
	folder, args := filepath.Join(b.module, "bench", "flows", "spark"), strings.Fields(*sparkArgs)
	if os.Getenv("SPARK_LOCAL_IP") == "" && strings.Contains(*sparkArgs, "local[") {
		os.Setenv("SPARK_LOCAL_IP", "127.0.0.1")
	}
	udfs := []string{"udf"}
	if _, err := b.output("python3", "-c", "import pandas"); err == nil {
		udfs = append(udfs, "arrow-udf")
	}
	ways := []struct {
		name, command string
		scripts       []string
	}{{name: "rowsmith spark", command: "spark"}, {name: "Python UDF", scripts: udfs}, {name: "Spark SQL", scripts: []string{"sql"}}, {name: "rowsmith run, no Spark", command: "run"}}
	seconds := make([][]float64, len(ways))
	for _, rows := range []int{10, *sparkRows} {
		in, err := b.scores(rows)
		if err != nil {
			return err
		}
		want := ""
		for i, way := range ways {
			out := filepath.Join(b.dir, "scored.parquet")
			var commands [][]string
			for _, script := range way.scripts {
				commands = append(commands, append(append([]string{"spark-submit"}, args...), filepath.Join(folder, "score.py"), script, in, out))
			}
			if way.command != "" {
				commands = [][]string{{b.binary, way.command, filepath.Join(folder, "flow.yaml"), "-p", "in=" + in, "-p", "out=" + out + "/"}}
			}
			if way.command == "spark" {
				commands[0] = append(append(commands[0], "--"), args...)
			}
			best, err := b.fastestOf(out, commands...)
			if err != nil {
				return err
			}
			// Spark's own rows come in no order.
			digest := duckDBCommand("SELECT count(*), bit_xor(hash(t)) FROM (SELECT COLUMNS(*)::VARCHAR FROM %s) t", sqlText(filepath.Join(out, "*.parquet")))
			got, err := b.output(digest[0], digest[1:]...)
			if want == "" {
				want = got
			}
			if err == nil && got != want {
				err = fmt.Errorf("the rows of %s (%s) differ from rowsmith's (%s)", way.name, got, want)
			}
			if err != nil {
				return err
			}
			seconds[i] = append(seconds[i], best.time.Seconds())
		}
	}
	printHeader("The weighted score on Spark, Parquet to Parquet: "+*sparkArgs, "Program", "10 rows", fmt.Sprint(*sparkRows, " rows"), "Ratio", "Ratio, less the start")
	for i, way := range ways {
		own, s := seconds[0], seconds[i]
		printRow(way.name, fmt.Sprintf("%.2f s", s[0]), fmt.Sprintf("%.2f s", s[1]), fmt.Sprintf("%.2fx", s[1]/own[1]), fmt.Sprintf("%.2fx", (s[1]-s[0])/(own[1]-own[0])))
	}
	return nil
}

// scores returns a Parquet file of so many, which DuckDB writes.
func (b *bench) scores(rows int) (string, error) {
	text, err := b.input(size{rows: rows}, workload{Data: "scores"})
	if err != nil {
		return "", err
	}
	defer os.Remove(text)
	path := strings.TrimSuffix(text, ".csv") + ".parquet"
	command := duckDBCommand("COPY (FROM %s) TO %s", sqlText(text), sqlText(path))
	_, err = b.output(command[0], command[1:]...)
	return path, err
}
