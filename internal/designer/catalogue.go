package designer

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/kettle"
	"github.com/rowsmith/rowsmith/internal/step"
	"github.com/rowsmith/rowsmith/internal/verify"
)

const mostListed = 10_000

type entry struct {
	Path  string `json:"path"`
	Kind  string `json:"kind"`
	Size  int64  `json:"size"`
	Stamp string `json:"stamp"`
}

// catalogue remembers what the folder's YAML files were found to hold.
type catalogue struct {
	mu    sync.Mutex
	yaml  map[string]entry
	named map[string]bool
}

func (f *folder) list(http.ResponseWriter, *http.Request) (any, error) {
	files, cut := f.walk()
	return map[string]any{"files": files, "cut": cut}, nil
}

// walk lists the folder as a tree shows it. It goes level by level, so that if there are too many files, those that
// are left out are the deepest.
func (f *folder) walk() (files []entry, cut bool) {
	children, count := map[string][]entry{}, 0
	for waiting := []string{"."}; len(waiting) > 0 && !cut; waiting = waiting[1:] {
		found, _ := fs.ReadDir(f.root.FS(), waiting[0])
		for _, child := range found {
			name := path.Join(waiting[0], child.Name())
			info, err := child.Info()
			if child.Type()&fs.ModeSymlink != 0 {
				if _, err = f.follow(name); err == nil {
					info, err = f.root.Stat(name)
				}
			}
			// A link to a folder could go round in a circle.
			if err != nil || checkPath(name) != nil || !child.IsDir() && !info.Mode().IsRegular() {
				continue
			}
			if count++; count > mostListed {
				cut = true
				break
			}
			if children[waiting[0]] = append(children[waiting[0]], f.describe(name, info)); child.IsDir() {
				waiting = append(waiting, name)
			}
		}
	}
	files = []entry{}
	var add func(folder string)
	add = func(folder string) {
		own := children[folder]
		slices.SortStableFunc(own, func(a, b entry) int { return cmp.Compare(strings.ToLower(a.Path), strings.ToLower(b.Path)) })
		for _, child := range own {
			if child.Kind == "folder" {
				files = append(files, child)
				add(child.Path)
			}
		}
		files = append(files, slices.DeleteFunc(own, func(e entry) bool { return e.Kind == "folder" })...)
	}
	add(".")
	return files, cut
}

func (f *folder) describe(name string, info fs.FileInfo) entry {
	e := entry{name, "other", info.Size(), fmt.Sprintf("%x-%x", info.ModTime().UnixNano(), info.Size())}
	switch extension := strings.ToLower(path.Ext(name)); {
	case info.IsDir():
		return entry{Path: name, Kind: "folder"}
	case step.IsScript(name):
		e.Kind = "script"
	case kettle.Is(name):
		e.Kind = "kettle"
	case extension == ".yaml" || extension == ".yml":
		return f.describeYAML(e)
	}
	return e
}

func (f *folder) describeYAML(e entry) entry {
	f.mu.Lock()
	known := f.yaml[e.Path]
	f.mu.Unlock()
	if known.Stamp == e.Stamp {
		return known
	}
	text, _ := f.text(e.Path)
	f.learn(text)
	has := func(key string) bool { return strings.Contains("\n"+strings.TrimPrefix(text, "\uFEFF"), "\n"+key+":") }
	switch {
	case verify.IsTest(e.Path):
		e.Kind = "test"
	case has("tasks"):
		e.Kind = "job"
	case has("steps") || strings.TrimSpace(text) == "":
		e.Kind = "flow"
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.yaml == nil {
		f.yaml = map[string]entry{}
	}
	f.yaml[e.Path] = e
	return e
}

// learn notes the environment variables that a text names. They stay secret for as long as the server runs.
func (c *catalogue) learn(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.named == nil {
		c.named = map[string]bool{}
	}
	for _, name := range flow.VariablesIn(text) {
		c.named[name] = true
	}
}

func (c *catalogue) variables() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Sorted(maps.Keys(c.named))
}
