package spark

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/url"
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
	// jarsVariable lists the JDBC drivers of PostgreSQL and MySQL, with a comma between them.
	jarsVariable = "ROWSMITH_TEST_JDBC"
	// killVariable names a file. The worker that removes it kills its executor. Each adds a byte to its .tasks, if that is there.
	killVariable = "ROWSMITH_TEST_KILL"
	smallJVM     = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"
)

// killing is a cluster that loses an executor as the first rows are sent to a server.
type killing struct {
	cluster
	file string
}

func (k *killing) call(ctx context.Context, method string, arguments map[string]any, reply any) error {
	if method == "inbox" && k.file != "" {
		if err := os.WriteFile(k.file, nil, 0o600); err != nil {
			return err
		}
		k.file = ""
	}
	return k.cluster.call(ctx, method, arguments, reply)
}

func killExecutorIfAsked() {
	if tally, err := os.OpenFile(os.Getenv(killVariable)+".tasks", os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = tally.WriteString(".") // the test counts them
		tally.Close()
	}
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
	t.Setenv("SPARK_DAEMON_JAVA_OPTS", smallJVM+" -Dspark.master.rest.enabled=false")
	return []string{"--conf", "spark.ui.enabled=false", "--driver-java-options", smallJVM}
}

// startCluster starts a standalone master and two workers, and returns the master's URL. Their logs, and the executors', go under logs.
func startCluster(t *testing.T, logs string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	must(t, listener.Close())
	master := "spark://127.0.0.1:" + port
	start := func(ready string, args ...string) (await func()) {
		dir, err := os.MkdirTemp(logs, "")
		must(t, err)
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
	printed, logs := &transcript{}, t.TempDir()
	s, err := NewSession(Settings{Stderr: printed, Verbose: true, Args: append(args, "--master", startCluster(t, logs), "--jars", os.Getenv(jarsVariable),
		"--conf", "spark.cores.max=2", "--conf", "spark.scheduler.minRegisteredResourcesRatio=1", "--conf", "spark.scheduler.maxRegisteredResourcesWaitingTime=3m",
		// The event log holds all that the UI would show.
		"--conf", "spark.eventLog.enabled=true", "--conf", "spark.eventLog.compress=false", "--conf", "spark.eventLog.dir="+logs,
		"--conf", "spark.hadoop.fs.viewfs.mounttable.cluster.linkFallback=file:///",
		"--conf", "spark.executorEnv."+killVariable+"="+kill, "--conf", "spark.executor.extraJavaOptions="+smallJVM,
		"--conf", "spark.executor.memory=768m", "--conf", "spark.sql.shuffle.partitions=3", "--conf", "spark.locality.wait=0")})
	must(t, err)
	defer s.Close()
	options := Options{split: 100_000, ahead: 64}

	// This comes before any executor is killed, as the tasks would run on while a new one starts.
	t.Run("a row error ends its stage early", func(t *testing.T) {
		f := parse(t, t.TempDir(), `steps: [read: {path: "-"}, groovy: {code: "assert data.Id == 1"}, write: {path: out.csv}]`)
		run := func(rows string) error {
			_, err := s.Run(t.Context(), f, Options{Options: plan.Options{Stdin: strings.NewReader(rows)}, split: 100_000})
			return err
		}
		good := "Id\n" + strings.Repeat("1\n", 100_000)
		must(t, run(good)) // which readies both executors
		must(t, os.WriteFile(kill+".tasks", nil, 0o600))
		defer os.Remove(kill + ".tasks")
		wantError(t, run(good+strings.Repeat("2\n", 5_000_000)), "standard input line 100002")
		if tally, _ := os.ReadFile(kill + ".tasks"); len(tally) == 0 || len(tally) > 40 {
			t.Errorf("%d tasks ran, of over 100", len(tally))
		} else {
			t.Log(len(tally), "tasks ran")
		}
	})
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
	for server := range servers {
		t.Run(server, func(t *testing.T) {
			must(t, s.call(t.Context(), "cores", nil, nil)) // which starts it, if this test is run alone
			driver := s.cluster
			defer func() { s.cluster = driver }()
			compareDatabases(t, s, server, func(c testCase) {
				if _, kills := c.says("kill"); kills && server == "POSTGRES" {
					s.cluster = &killing{driver, kill}
				}
			}, func(t *testing.T, c testCase, said string) {
				if s.cluster != driver && os.Remove(kill+".done") != nil {
					t.Error("no executor was killed")
				}
				s.cluster = driver
				words, want := c.says("no JDBC")
				if _, why, left := strings.Cut(said, "through JDBC: "); left != want || !strings.HasPrefix(why, words) {
					t.Errorf("why it did without JDBC: %.300q", why)
				}
			})
			address, err := url.Parse(os.Getenv("ROWSMITH_TEST_" + server))
			must(t, err)
			password, _ := address.User.Password()
			must(t, filepath.WalkDir(logs, func(path string, _ fs.DirEntry, err error) error {
				if name := filepath.Base(path); !among("log stdout stderr", name) && !strings.HasPrefix(name, "events") {
					return err
				}
				if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(password)) {
					t.Errorf("%s holds the password", path)
				}
				return err
			}))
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
		t.Logf("Spark printed, in the end:\n%s", printed.text[max(len(printed.text)-3000, 0):])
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
