package designer

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rowsmith/rowsmith/internal/flow"
)

func (s *site) link(name, to string) { s.must(os.Symlink(to, filepath.Join(s.dir, name))) }

func (s *site) version(name string) string {
	_, text := s.call("GET", "file", "", "path", name)
	return last[map[string]string](s, text)["version"]
}

func TestReachesNoFileOutsideItsFolderOrHiddenInIt(t *testing.T) {
	s := serve(t, map[string]string{".env": "Private-Value", ".git/config": "Private-Value"})
	s.link("file.csv", "../outside/private.csv")
	s.link("folder", s.outside)
	s.link("dangling.csv", "../outside/new.csv")
	s.link(".git/settings", "../.env")
	s.link("settings", ".git/settings")
	for _, name := range []string{
		"../outside/private.csv", "sub/../../outside/private.csv", filepath.Join(s.outside, "private.csv"), `..\outside\private.csv`,
		"file.csv", "folder/private.csv", "folder/new.csv", "dangling.csv", "settings", ".env", ".git/config", "", ".",
	} {
		for _, c := range [][]string{{"GET", "file"}, {"PUT", "file"}, {"POST", "folder"}, {"POST", "sdk"}} {
			if status, body := s.call(c[0], c[1], "changed", "path", name, "version", "*"); status < 400 || strings.Contains(body, "Private-Value") {
				t.Errorf("%v %q: status %d: %s", c, name, status, body)
			}
		}
		if status, _ := s.call("POST", "move", "", "path", "people.csv", "to", name); status < 400 {
			t.Errorf("a file was moved to %q", name)
		}
	}
	s.call("DELETE", "file", "", "path", "folder/private.csv")
	s.call("POST", "move", "", "path", "folder/private.csv", "to", "taken.csv")
	if left, _ := os.ReadDir(s.outside); len(left) != 1 || s.onDisk("../outside/private.csv") != "Name\nPrivate-Value\n" {
		t.Errorf("the other folder now holds %v", left)
	}
	if _, listing := s.call("GET", "files", ""); len(last[struct{ Files []entry }](s, listing).Files) != 1 {
		t.Errorf("it lists %s", listing)
	}
}

func TestAFileThatSpellsOutAPasswordCanStillBeEdited(t *testing.T) {
	text := flowOf("read: {database: 'postgres://etl:tiger@db/dw', table: t}")
	_, answer := serve(t, map[string]string{"flow.yaml": text}).call("GET", "file", "", "path", "flow.yaml")
	if strings.Contains(answer, "locked") || !strings.Contains(answer, "etl:tiger@") {
		t.Errorf("got %s", answer)
	}
}

func TestListsFoldersFirstAndKnowsEachKindOfFile(t *testing.T) {
	s := serve(t, map[string]string{
		"a.yaml": "version: 1\nsteps: []", "B.yml": "tasks: []", "a.test.yaml": "cases: []", "c.yaml": "other: 1", "z/x.fex": "", "old.KTR": "",
	})
	_, listing := s.call("GET", "files", "")
	var got []string
	for _, e := range last[struct{ Files []entry }](s, listing).Files {
		got = append(got, e.Path+" "+e.Kind)
	}
	const want = "z folder, z/x.fex script, a.test.yaml test, a.yaml flow, B.yml job, c.yaml other, old.KTR kettle, people.csv other"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %v", got)
	}
}

func TestAFileChangedOnDiskIsNotOverwrittenUnasked(t *testing.T) {
	s := serve(t, map[string]string{"a.js": "first"})
	opened := s.version("a.js")
	s.put("a.js", "other")
	for _, version := range []string{opened, ""} {
		if status, _ := s.call("PUT", "file", "mine", "path", "a.js", "version", version); status != http.StatusConflict || s.onDisk("a.js") != "other" {
			t.Errorf("with version %q: status %d, and the file is %s", version, status, s.onDisk("a.js"))
		}
	}
	if status, _ := s.call("POST", "move", "", "path", "people.csv", "to", "a.js"); status != http.StatusConflict {
		t.Errorf("a rename over it gave %d", status)
	}
	_, saved := s.call("PUT", "file", "mine", "path", "a.js", "version", "*")
	s.call("PUT", "file", "mine again", "path", "a.js", "version", last[map[string]string](s, saved)["version"])
	if got := s.onDisk("a.js"); got != "mine again" {
		t.Errorf("the file is %s", got)
	}
}

func TestASaveThatIsCutShortChangesNothing(t *testing.T) {
	s := serve(t, map[string]string{"sub/a.js": "first"})
	broken := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("cut")))
	_, err := s.folder.replace("sub/a.js", broken, anyVersion)
	if left, _ := os.ReadDir(filepath.Join(s.dir, "sub")); err == nil || s.onDisk("sub/a.js") != "first" || len(left) != 1 {
		t.Errorf("error %v; the file is %s, among %v", err, s.onDisk("sub/a.js"), left)
	}
}

func TestASaveKeepsPermissionsAndLinks(t *testing.T) {
	s := serve(t, map[string]string{"a.js": "first", "locked.js": "first"})
	s.must(os.Chmod(filepath.Join(s.dir, "a.js"), 0o660))
	s.must(os.Chmod(filepath.Join(s.dir, "locked.js"), 0o444))
	s.link("alias.js", "a.js")
	s.call("PUT", "file", "second", "path", "alias.js", "version", s.version("alias.js"))
	info, err := os.Stat(filepath.Join(s.dir, "a.js"))
	if s.must(err); s.onDisk("a.js") != "second" || info.Mode().Perm() != 0o660 {
		t.Errorf("the file is %s, with mode %v", s.onDisk("a.js"), info.Mode())
	}
	_, body := s.call("PUT", "file", "second", "path", "locked.js", "version", "*")
	s.wantIn(body, "can't write locked.js: it is read-only")
}

func TestRefusesWhatIsTooLargeOrNotText(t *testing.T) {
	s := serve(t, map[string]string{"big.csv": strings.Repeat("x", flow.MaxFileSize+1), "latin.csv": "caf\xe9"})
	for name, want := range map[string]int{"big.csv": 413, "latin.csv": 415, "none.csv": 404} {
		if status, body := s.call("GET", "file", "", "path", name); status != want {
			t.Errorf("%s: status %d: %.100s", name, status, body)
		}
	}
	if status, _ := s.call("POST", "task/check", strings.Repeat(" ", mostRequest+1)); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge request gave %d", status)
	}
}
