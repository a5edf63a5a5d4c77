package realhop_test

// A file in testdata is a txtar archive of these parts:
//
//	grid NAME   a DataGrid: a line of NAME:TYPE[:MASK[:LENGTH[:PRECISION]]], then the rows. | divides cells, and " may
//	            enclose one. An empty cell is null.
//	file NAME   a file beside the pipeline, which the steps find as ${DIR}/NAME.
//	case TITLE  steps, each written <t type="TYPE" name="NAME" from="A,B">its XML</t>. The name defaults to the type, and
//	            from to the step above, or for the first step to the latest grid; from="" is none. errors="NAME" adds an
//	            error hop. A step that no other reads is written to NAME.out by a TextFileOutput that encloses nothing.
//	answer      what real Hop wrote to *.out, or "fails". -update records all, and -add the missing ones.
//	ours        what rowsmith gives instead, where docs/kettle-fidelity.md lists the difference, or "refused: WORDS".
//	kettle      what the same steps give in Kettle's XML, where Kettle's source says that this differs. The cases of an
//	            archive whose first line is "Also in Kettle's XML." run in that too.

import (
	"cmp"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

type oracleCase struct {
	title, steps         string
	grids, files         map[string]string
	latestGrid           string
	answer, ours, kettle *txtar.File
}

// readCases gives each case that lacks one an empty answer.
func readCases(archive *txtar.Archive) (cases []*oracleCase) {
	for i := 0; i < len(archive.Files); i++ {
		if strings.HasPrefix(archive.Files[i].Name, "case ") && (i+1 == len(archive.Files) || archive.Files[i+1].Name != "answer") {
			archive.Files = slices.Insert(archive.Files, i+1, txtar.File{Name: "answer"})
		}
	}
	grids, files, latest := map[string]string{}, map[string]string{}, ""
	for i := range archive.Files {
		part := &archive.Files[i]
		switch kind, name, _ := strings.Cut(part.Name, " "); kind {
		case "grid":
			grids[name], latest = string(part.Data), name
		case "file":
			files[name] = string(part.Data)
		case "case":
			cases = append(cases, &oracleCase{title: name, steps: string(part.Data), grids: grids, files: files, latestGrid: latest})
		case "answer":
			cases[len(cases)-1].answer = part
		case "kettle":
			cases[len(cases)-1].kettle = part
		case "ours":
			cases[len(cases)-1].ours = part
		}
	}
	return cases
}

var (
	stepPattern      = regexp.MustCompile(`(?s)<t ([^>]*?)(?:/>|>(.*?)</t>)`)
	attributePattern = regexp.MustCompile(`(\w+)="([^"]*)"`)
)

// write puts the case's pipeline and files in a folder, and returns the pipeline's path.
func (c *oracleCase) write(dir, extension string) (string, error) {
	for name, text := range c.files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			return "", err
		}
	}
	path, xml := filepath.Join(dir, "case."+extension), c.pipeline()
	if extension == "ktr" {
		xml = strings.NewReplacer("transform", "step", "Transform", "Step", "pipeline>", "transformation>").Replace(xml)
	}
	return path, os.WriteFile(path, []byte(strings.ReplaceAll(xml, "${DIR}", dir)), 0o644)
}

func (c *oracleCase) pipeline() string {
	var steps, hops, handlers strings.Builder
	var unread []string
	added := map[string]bool{}
	add := func(name, kind, body string) {
		added[name] = true
		if !strings.Contains(body, "<distribute>") {
			body += "<distribute>N</distribute>"
		}
		fmt.Fprintf(&steps, "<transform><name>%s</name><type>%s</type><copies>1</copies>%s</transform>\n", name, kind, body)
	}
	join := func(from, to string) {
		fmt.Fprintf(&hops, "<hop><from>%s</from><to>%s</to><enabled>Y</enabled></hop>\n", from, to)
	}
	previous, errorHops := c.latestGrid, map[string]string{}
	for _, step := range stepPattern.FindAllStringSubmatch(c.steps, -1) {
		given := map[string]string{"from": previous}
		for _, attribute := range attributePattern.FindAllStringSubmatch(step[1], -1) {
			given[attribute[1]] = attribute[2]
		}
		previous = cmp.Or(given["name"], given["type"])
		for from := range strings.FieldsFuncSeq(given["from"], func(r rune) bool { return r == ',' }) {
			if grid, ok := c.grids[from]; ok && !added[from] {
				add(from, "DataGrid", gridXML(grid))
			}
			if join(from, previous); errorHops[from] != previous {
				unread = slices.DeleteFunc(unread, func(name string) bool { return name == from })
			}
		}
		if add(previous, given["type"], step[2]); given["type"] != "TextFileOutput" {
			unread = append(unread, previous)
		}
		if errorHops[previous] = given["errors"]; given["errors"] != "" {
			fmt.Fprintf(&handlers, "<error><source_transform>%s</source_transform><target_transform>%s</target_transform><is_enabled>Y</is_enabled></error>",
				previous, given["errors"])
		}
	}
	for _, name := range unread {
		add("write "+name, "TextFileOutput", "<separator>|</separator><enclosure>\"</enclosure><header>Y</header><format>UNIX</format>"+
			"<enclosure_fix_disabled>Y</enclosure_fix_disabled><encoding>UTF-8</encoding><compression>None</compression><file><name>${DIR}/"+name+"</name><extention>out</extention></file>")
		join(name, "write "+name)
	}
	return fmt.Sprintf("<pipeline><info><name>case</name></info>\n<order>\n%s</order>\n%s<transform_error_handling>%s</transform_error_handling></pipeline>\n",
		&hops, &steps, &handlers)
}

func gridXML(grid string) string {
	lines := strings.Split(strings.TrimSuffix(grid, "\n"), "\n")
	xml := "<fields>"
	for column := range strings.SplitSeq(lines[0], "|") {
		// A colon of a mask is written as \:.
		parts := append(strings.Split(strings.ReplaceAll(strings.TrimSpace(column), `\:`, "\x00"), ":"), "", "", "")
		xml += fmt.Sprintf("<field><name>%s</name><type>%s</type><format>%s</format><length>%s</length><precision>%s</precision></field>",
			parts[0], parts[1], html.EscapeString(strings.ReplaceAll(parts[2], "\x00", ":")), cmp.Or(parts[3], "-1"), cmp.Or(parts[4], "-1"))
	}
	xml += "</fields><data>"
	for _, line := range lines[1:] {
		xml += "<line>"
		for cell := range strings.SplitSeq(line, "|") {
			if cell = strings.TrimSpace(cell); len(cell) > 1 && cell[0] == '"' {
				cell = cell[1 : len(cell)-1]
			}
			xml += "<item>" + html.EscapeString(cell) + "</item>"
		}
		xml += "</line>"
	}
	return xml + "</data>"
}

// outputs returns what a run wrote. A line that ends in a blank is marked, so that no editor trims it.
func outputs(dir string) (string, error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.out"))
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		if len(paths) > 1 {
			fmt.Fprintf(&all, "[%s]\n", strings.TrimSuffix(filepath.Base(path), ".out"))
		}
		if all.Write(text); len(text) > 0 && text[len(text)-1] != '\n' {
			all.WriteString("␃\n")
		}
	}
	return strings.NewReplacer(" \n", " ␊\n", "\r", "␍").Replace(all.String()), nil
}
