package spark

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/plan"
)

const (
	// sparkVariable names the bin folder of a Python that has pyspark and pyarrow.
	sparkVariable = "ROWSMITH_TEST_SPARK"
	// killVariable names a file. The worker that removes it kills its executor.
	killVariable = "ROWSMITH_TEST_KILL"
	quickJVM     = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"
)

func killExecutorIfAsked() {
	if os.Remove(os.Getenv(killVariable)) != nil {
		return
	}
	for pid := os.Getppid(); pid > 1; {
		command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		if executor, err := os.FindProcess(pid); err == nil && bytes.Contains(command, []byte("CoarseGrainedExecutorBackend")) && executor.Kill() == nil {
			_ = os.WriteFile(os.Getenv(killVariable)+".done", nil, 0o600) // the test looks for it
			return
		}
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, rest, _ := strings.Cut(string(status), "PPid:")
		if _, err := fmt.Sscan(rest, &pid); err != nil {
			return
		}
	}
}

// useSpark puts Spark on the PATH, and binds all of it to loopback.
func useSpark(t *testing.T) (args []string) {
	bin := os.Getenv(sparkVariable)
	if bin == "" {
		t.Skip(sparkVariable + " is not set; .ci/tools/spark.sh installs Spark")
	}
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("SPARK_LOCAL_IP", "127.0.0.1")
	t.Setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
	t.Setenv("SPARK_LOCAL_DIRS", t.TempDir())
	t.Setenv("SPARK_DAEMON_JAVA_OPTS", quickJVM+" -Dspark.master.rest.enabled=false")
	return []string{"--conf", "spark.ui.enabled=false", "--driver-java-options", quickJVM}
}

// startCluster starts a standalone master and two workers, and returns the master's URL.
func startCluster(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	must(t, listener.Close())
	master := "spark://127.0.0.1:" + port
	start := func(ready string, args ...string) (await func()) {
		dir := t.TempDir()
		log, err := os.Create(filepath.Join(dir, "log"))
		must(t, err)
		daemon := exec.Command("spark-class", append([]string{args[0], "--host", "127.0.0.1", "--webui-port", "0"}, args[1:]...)...)
		daemon.Dir, daemon.Stdout, daemon.Stderr, daemon.Env = dir, log, log, append(os.Environ(), "SPARK_WORKER_DIR="+dir)
		must(t, daemon.Start())
		t.Cleanup(func() {
			_ = daemon.Process.Signal(syscall.SIGTERM) // a worker then ends its executors
			_ = daemon.Wait()
			log.Close()
		})
		return func() {
			for began := time.Now(); ; time.Sleep(100 * time.Millisecond) {
				if said, _ := os.ReadFile(log.Name()); bytes.Contains(said, []byte(ready)) {
					return
				} else if time.Since(began) > 3*time.Minute {
					t.Fatalf("%s didn't start:\n%s", args[0], said)
				}
			}
		}
	}
	start("I have been elected leader", "org.apache.spark.deploy.master.Master", "--port", port)()
	worker := []string{"org.apache.spark.deploy.worker.Worker", "--cores", "1", "--memory", "1g", master}
	for _, await := range []func(){start("Successfully registered", worker...), start("Successfully registered", worker...)} {
		await()
	}
	return master
}

// buildPlugins returns a folder with those of the examples.
func buildPlugins(t *testing.T) string {
	classes, folder := t.TempDir(), t.TempDir()
	sources, _ := filepath.Glob("../../examples/hgrid247/src/*.java")
	for _, command := range [][]string{
		append([]string{"javac", "-d", classes, "-sourcepath", "../../java/api:../../java/sdk", "-implicit:none"}, sources...),
		{"jar", "cf", filepath.Join(folder, "transforms.jar"), "-C", classes, "."},
		{"go", "build", "-o", folder, "../../examples/go-plugin/reverse"},
	} {
		if said, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command[0], err, said)
		}
	}
	return folder
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatal("it didn't fail")
	}
	said := diag.Render(err)
	for _, want := range words {
		if !strings.Contains(said, want) || strings.Count(said, "\n") > 8 || strings.Contains(said, "org.apache") {
			t.Errorf("want a short error that says %q, got\n%s", want, said)
		}
	}
}

func TestRealSparkGivesWhatALocalRunGives(t *testing.T) {
	args := useSpark(t)
	kill := filepath.Join(t.TempDir(), "kill")
	var printed bytes.Buffer
	s, err := NewSession(Settings{Stderr: &printed, Verbose: true, Args: append(args, "--master", startCluster(t),
		"--conf", "spark.executorEnv."+killVariable+"="+kill, "--conf", "spark.executor.extraJavaOptions="+quickJVM,
		"--conf", "spark.executor.memory=768m", "--conf", "spark.sql.shuffle.partitions=3", "--conf", "spark.locality.wait=0")})
	must(t, err)
	defer s.Close()
	options := Options{split: 100_000, ahead: 64}

	for _, c := range loadCases(t) {
		if _, real := c.says("real"); !real {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			plugins := ""
			if strings.Contains(c.text, "udf:") {
				plugins = buildPlugins(t)
			}
			_, kills := c.says("kill")
			if kills {
				must(t, os.WriteFile(kill, nil, 0o600))
			}
			if c.compare(t, s, options, plugins); kills && os.Remove(kill+".done") != nil {
				t.Error("no executor was killed")
			}
		})
	}
	for _, name := range []string{"POSTGRES", "MYSQL"} {
		t.Run("a database: "+name, func(t *testing.T) {
			if os.Getenv("ROWSMITH_TEST_"+name) == "" {
				t.Skip("there is no server; .ci/tools/databases.sh starts one")
			}
			compareDatabase(t, s, "${env:ROWSMITH_TEST_"+name+"}")
		})
	}

	copying := testCase{text: "steps: [read: {path: sales.csv}, write: {path: out.csv}]", inputs: generate(t)}
	t.Run("a query that fails says why", func(t *testing.T) {
		f := parse(t, copying.setUp(t), "steps: [read: {path: sales.csv, types: {City: string}}, sql: {query: 'SELECT City::INTEGER FROM input'}, write: {path: out.csv}]")
		wantError(t, runOn(t, s, f, Options{}).err, `step "sql"`, "cannot be cast")
	})
	t.Run("a staging folder that the executors can't write", func(t *testing.T) {
		dir := copying.setUp(t)
		wantError(t, runOn(t, s, parse(t, dir, copying.text), Options{Staging: "file://" + dir + "/sales.csv"}).err, "can't write", "--staging")
	})
	t.Run("a program for another platform", func(t *testing.T) {
		s.settings.Program, s.program = filepath.Join(t.TempDir(), "rowsmith"), ""
		must(t, os.WriteFile(s.settings.Program, []byte("\xcf\xfa\xed\xfe as for macOS"), 0o700))
		wantError(t, runOn(t, s, parse(t, copying.setUp(t), copying.text), Options{}).err, "the executors can't run the program, on Linux", "--program")
	})
	if s.Close(); t.Failed() {
		t.Logf("Spark printed, in the end:\n%s", printed.Bytes()[max(printed.Len()-3000, 0):])
	}
}

func TestRealSparkWithNoPyarrowSaysWhatToInstall(t *testing.T) {
	args, shadow := useSpark(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(shadow, "pyarrow.py"), []byte(`raise ModuleNotFoundError("No module named 'pyarrow'")`), 0o600))
	s, err := NewSession(Settings{Args: append(args, "--master", "local[1]", "--conf", "spark.executorEnv.PYTHONPATH="+shadow)})
	must(t, err)
	defer s.Close()
	f := parse(t, t.TempDir(), "steps: [rows: [{a: 1}], write: {path: out.csv}]")
	wantError(t, runOn(t, s, f, Options{}).err, "the executors' Python has no pyarrow", "pip install pyarrow")
}

// compareDatabase loads a table on a cluster and another locally, fails to change the first, and reads both back.
func compareDatabase(t *testing.T, s *Session, url string) {
	dir, table := testCase{text: "sales", inputs: generate(t)}.setUp(t), "spark_"+unique()
	var read []map[string]string
	for i, run := range []func(text string) *outcome{
		func(text string) *outcome { return runLocally(t, parse(t, dir, text), plan.Options{}) },
		func(text string) *outcome { return runOn(t, s, parse(t, dir, text), Options{}) },
	} {
		place := fmt.Sprintf("database: %q, table: %s_%d", url, table, i)
		defer runLocally(t, parse(t, dir, fmt.Sprintf("steps: [rows: [{a: 1}], execute: {database: %q, query: DROP TABLE %s_%d}]", url, table, i)), plan.Options{})
		must(t, run("steps: [read: {path: sales.csv}, compute: {field: Twice, groovy: data.Amount * 2}, write: {"+place+"}]").err)
		wantError(t, run("steps: [rows: [{Id: 1}, {Id: one}], write: {"+place+", mode: replace}]").err, `"one"`)
		o := run("steps: [read: {" + place + "}, write: {path: '-', format: jsonl}]")
		if must(t, o.err); o.result.Steps[1].Out != 7000 {
			t.Errorf("the table has %d rows", o.result.Steps[1].Out)
		}
		read = append(read, o.describe(t, t.TempDir()))
	}
	for _, difference := range differences(read[0], read[1]) {
		t.Error(difference)
	}
}

func TestADatabaseIsLoadedInOneTransaction(t *testing.T) {
	s, _ := newStandIn(t)
	compareDatabase(t, s, "sqlite:sales.db")
}
