package kettle

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// find returns the Kettle and Hop files in and below a folder, in order. It passes over hidden folders.
func find(folder string) (paths []string, err error) {
	// The final separator has a link to a folder followed.
	err = filepath.WalkDir(filepath.Clean(folder)+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("can't read %s: %w", path, err)
		case d.IsDir() && strings.HasPrefix(d.Name(), ".") && filepath.Clean(path) != filepath.Clean(folder):
			return fs.SkipDir
		case Is(path) && existing(path) != nil:
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// Examine translates a file and verifies the result. One that can't be read has only a gap that says why.
func Examine(ctx context.Context, path string, options Options) (t *Translation) {
	defer func() {
		// One file's surprise mustn't end the work on thousands.
		if caught := recover(); caught != nil {
			if os.Getenv("ROWSMITH_DEBUG") != "" {
				panic(caught)
			}
			t = &Translation{path: path, Gaps: []Gap{{Missing: "an internal error", Detail: diag.NewBug(caught).Error()}}}
		}
	}()
	t, err := Translate(path, options)
	if err != nil {
		at, _ := diag.Describe(err)
		detail := err.Error()
		if line, _ := at.Position(); line > 0 {
			detail = strings.TrimPrefix(detail, fmt.Sprintf("%s line %d: ", path, line))
		}
		return &Translation{path: path, Gaps: []Gap{{Missing: "a file that can't be read", Detail: detail, At: at}}}
	}
	t.Verify(ctx)
	return t
}

// Estate sums up many files.
type Estate struct {
	Files, Ready int
	obstacles    map[string]*Obstacle
}

// Obstacle is something that rowsmith lacks.
type Obstacle struct {
	Missing string
	// Blocks counts the files that need it, and Alone those that need nothing else.
	Blocks, Alone int
}

// Add counts a file.
func (e *Estate) Add(t *Translation) {
	var missing []string
	for _, gap := range t.Gaps {
		what := gap.Missing
		if gap.Type != "" && !strings.HasSuffix(what, " "+gap.Type) {
			what = gap.Type + ": " + what
		}
		if !slices.Contains(missing, what) {
			missing = append(missing, what)
		}
	}
	if e.Files++; len(missing) == 0 {
		e.Ready++
	}
	if e.obstacles == nil {
		e.obstacles = map[string]*Obstacle{}
	}
	for _, what := range missing {
		if e.obstacles[what] == nil {
			e.obstacles[what] = &Obstacle{Missing: what}
		}
		if e.obstacles[what].Blocks++; len(missing) == 1 {
			e.obstacles[what].Alone++
		}
	}
}

// Obstacles returns what is missing, with what blocks the most files first.
func (e *Estate) Obstacles() (all []Obstacle) {
	for _, o := range e.obstacles {
		all = append(all, *o)
	}
	slices.SortFunc(all, func(a, b Obstacle) int {
		return cmp.Or(b.Blocks-a.Blocks, b.Alone-a.Alone, strings.Compare(a.Missing, b.Missing))
	})
	return all
}
