package kettle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/flow"
)

// surroundings is what a file takes from outside itself.
type surroundings struct {
	// folder is the file's, and project that of the Hop project that holds it, if there is one. Both are absolute.
	folder, project string
	// metadata is the folder of a Hop project's connections.
	metadata  string
	variables map[string]string
}

func survey(path string, hop bool) (*surroundings, error) {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	s := &surroundings{folder: folder, variables: map[string]string{}}
	if hop {
		return s, s.readProject()
	}
	for _, properties := range s.kettleFiles("kettle.properties") {
		values, err := flow.ReadParams(properties)
		if err != nil {
			return nil, err
		}
		maps.Copy(values, s.variables)
		s.variables = values
	}
	return s, nil
}

// kettleFiles returns those of Kettle's own files of a name that exist, the one that counts most first: in the
// file's folder and those above it, or in .kettle there, and then in Kettle's home.
func (s *surroundings) kettleFiles(name string) (paths []string) {
	for folder := range s.upward {
		if paths = existing(filepath.Join(folder, name), filepath.Join(folder, ".kettle", name)); len(paths) > 0 {
			break
		}
	}
	home, _ := os.UserHomeDir()
	if home = cmp.Or(os.Getenv("KETTLE_HOME"), home); home != "" {
		paths = append(paths, existing(filepath.Join(home, ".kettle", name))...)
	}
	return paths
}

// existing returns those of the paths that are ordinary files.
func existing(paths ...string) (found []string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			found = append(found, path)
		}
	}
	return found
}

// beside returns a path in full, taking a relative one to start at the file's folder.
func (s *surroundings) beside(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.folder, path)
}

// upward yields the file's folder and those above it. It stops below one in which anybody may put files, such as /tmp.
func (s *surroundings) upward(yield func(string) bool) {
	for folder := s.folder; yield(folder) && filepath.Dir(folder) != folder; {
		folder = filepath.Dir(folder)
		if info, err := os.Stat(folder); err != nil || info.Mode()&os.ModeSticky != 0 {
			return
		}
	}
}

func (s *surroundings) readProject() error {
	for folder := range s.upward {
		var config struct {
			Config struct {
				Variables []struct{ Name, Value string }
			}
		}
		if found, err := readJSON(filepath.Join(folder, "project-config.json"), &config); err != nil {
			return err
		} else if info, err := os.Stat(filepath.Join(folder, "metadata")); !found && (err != nil || !info.IsDir()) {
			continue
		}
		for _, v := range config.Config.Variables {
			s.variables[v.Name] = v.Value
		}
		s.project, s.metadata = folder, filepath.Join(folder, "metadata")
		break
	}
	return nil
}

func readJSON(path string, to any) (found bool, err error) {
	if existing(path) == nil {
		return false, nil
	}
	src, err := flow.ReadSource(path)
	if err != nil {
		return true, err
	}
	if err := json.Unmarshal([]byte(src.Text), to); err != nil {
		return true, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return true, nil
}
