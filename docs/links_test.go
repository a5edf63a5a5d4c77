package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	code    = regexp.MustCompile("(?ms)^```.*?^```$|`[^`\n]*`")
	link    = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// dropped is what a heading loses as it becomes an anchor.
	dropped = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadToFilesAndHeadings(t *testing.T) {
	for _, pattern := range []string{"*.md", "../*.md", "../bench/*.md", "../examples/*/*.md"} {
		pages, _ := filepath.Glob(pattern)
		for _, page := range pages {
			for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), "code"), -1) {
				name, anchor, _ := strings.Cut(found[1], "#")
				target := page
				if name != "" {
					target = filepath.Join(filepath.Dir(page), name)
				}
				if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
					t.Errorf("%s: the link to %s leads nowhere", page, found[1])
				}
			}
		}
	}
}

func anchors(page string) (all []string) {
	for _, found := range heading.FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return all
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
