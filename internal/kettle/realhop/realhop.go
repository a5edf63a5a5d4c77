// Package realhop runs pipelines on an installation of Apache Hop, for the tests that record its answers and for the
// benchmark. The program itself never uses it.
package realhop

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed RunHop.java
var runner []byte

// Hop is an installation, and a runner that has been compiled against it.
type Hop struct {
	// Version is that of its engine.
	Version   string
	home, dir string
}

// Open compiles the runner for the installation in HOP_HOME. dir takes the class, and the settings that Hop writes.
func Open(dir string) (*Hop, error) {
	h := &Hop{home: os.Getenv("HOP_HOME"), dir: dir}
	engines, _ := filepath.Glob(filepath.Join(h.home, "lib", "core", "hop-engine-[0-9]*.jar"))
	if h.home == "" || len(engines) == 0 {
		return nil, errors.New("HOP_HOME doesn't name an installation of Apache Hop, with lib/core and plugins")
	}
	h.Version = strings.TrimSuffix(strings.TrimPrefix(filepath.Base(engines[0]), "hop-engine-"), ".jar")
	source := filepath.Join(dir, "RunHop.java")
	if err := os.WriteFile(source, runner, 0o644); err != nil {
		return nil, err
	}
	if printed, err := exec.Command("javac", "-proc:none", "-cp", h.classes(), "-d", dir, source).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("javac: %w\n%s", err, printed)
	}
	return h, nil
}

func (h *Hop) classes() string {
	return filepath.Join(h.home, "lib", "core", "*") + string(filepath.ListSeparator) + h.dir
}

// Command returns the command that runs pipelines, in UTC and en-US. Its arguments are those of RunHop.java.
func (h *Hop) Command(jvmOptions ...string) []string {
	command := append([]string{"java"}, jvmOptions...)
	return append(command,
		"-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8",
		"-DHOP_PLUGIN_BASE_FOLDERS="+filepath.Join(h.home, "plugins"),
		"-DHOP_CONFIG_FOLDER="+filepath.Join(h.dir, "config"), "-DHOP_AUDIT_FOLDER="+filepath.Join(h.dir, "audit"),
		"-cp", h.classes(), "RunHop")
}

// Run runs pipelines in one JVM, and returns for each the log of its failure, or "" if it succeeded.
func (h *Hop) Run(paths []string) (failures []string, _ error) {
	command := append(h.Command("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), paths...)
	printed, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	for line := range strings.Lines(string(printed)) {
		if line = strings.TrimSpace(line); line == "@ok" {
			failures = append(failures, "")
		} else if strings.HasPrefix(line, "@failed") {
			failures = append(failures, line[1:])
		}
	}
	if err != nil || len(failures) != len(paths) {
		return nil, errors.Join(fmt.Errorf("Hop ran %d of %d pipelines:\n%s", len(failures), len(paths), printed), err) //nolint:staticcheck // a name
	}
	return failures, nil
}
