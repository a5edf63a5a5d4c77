// Package kettle translates the files of Pentaho Kettle and Apache Hop into the text of flows and jobs.
//
// The import command writes that text, and every other command parses it in memory, so there is one translation and no
// second engine. A translator for each type of step registers itself, reads the options that it knows, and adds
// ordinary steps. Whatever it can't reproduce, and any option that it didn't read, becomes a [Gap].
package kettle

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// Extensions lists those of Kettle's and Hop's files.
func Extensions() []string { return []string{"ktr", "kjb", "hpl", "hwf"} }

// Is reports whether a path has one of the Extensions.
func Is(path string) bool {
	for _, extension := range Extensions() {
		if strings.EqualFold(filepath.Ext(path), "."+extension) {
			return true
		}
	}
	return false
}

// Options says what a file is translated for.
type Options struct {
	// Given holds variables from outside the file, which override its own.
	Given map[string]string
	// Place, if it is set, gives the path to which a file's translation is written. Without it, the text runs as if it
	// were in the file's own folder, and a job's tasks name the original files.
	Place func(path string) string
	// Allow, if it is set, may refuse to let a file that this one names be read.
	Allow func(path string) error
}

func (o Options) allow(path string) error {
	if o.Allow == nil {
		return nil
	}
	return o.Allow(path)
}

// Translation is a flow or a job, as text.
type Translation struct {
	Text string
	// Files holds its scripts, by their paths from its folder.
	Files map[string]string
	// Gaps lists what isn't translated. The text marks each, so that it won't run.
	Gaps []Gap
	// Runs lists the files that a job's tasks run.
	Runs []string
	// Needs lists the parameters that have no default.
	Needs []string

	path, dir string
	// isMapping says that the file's rows come only from one that calls it.
	isMapping bool
	// hidden holds the values that a run uses but the text mustn't show, and stand-ins what lets it be checked.
	hidden, standIns map[string]string
}

// Gap is something that can't be translated.
type Gap struct {
	// Step and Type are Kettle's. They are empty for what belongs to the whole file.
	Step, Type string
	// Missing names what rowsmith lacks in a few words, the same for every file. Detail may say more.
	Missing, Detail string
	At              diag.Span
}

func (g Gap) reason() string {
	if g.Detail == "" {
		return g.Missing + " is not supported"
	}
	return g.Detail
}

// Message says what is missing, and in which step.
func (g Gap) Message() string {
	if g.Step == "" {
		return g.reason()
	}
	return fmt.Sprintf("step %s (%s): %s", diag.Quote(g.Step), g.Type, g.reason())
}

func (g Gap) String() string {
	if line, _ := g.At.Position(); line > 0 {
		return fmt.Sprintf("line %d: %s", line, g.Message())
	}
	return g.Message()
}

// Refusal returns the error that lists all the gaps, or nil if there are none.
func (t *Translation) Refusal() error {
	if len(t.Gaps) == 0 {
		return nil
	}
	var report strings.Builder
	fmt.Fprintf(&report, "%s can't be translated in full:", t.path)
	for _, gap := range t.Gaps {
		report.WriteString("\n  " + gap.String())
	}
	return errors.New(report.String())
}

// file is one file while it is translated.
type file struct {
	Translation
	options Options
	root    *xmltree.Element
	// title is its own name for itself, and stem that of its translation, without the extension.
	title, stem string
	// hop says that it is Hop's, and isJob that it is a job or a workflow.
	hop, isJob bool
	around     *surroundings
	params     parameters
	// preludes holds the SQL that connections run before anything else.
	preludes []Map
	// taken holds the names of the flow's steps.
	taken map[string]bool
	// within is the mapping whose steps are being translated, if any, and mappings counts all that have been.
	within   *mapping
	mappings int
	// children holds the files that a job runs, itself or through others.
	children []*file
	// keepsRows says that a step copies rows to the result.
	keepsRows bool
	// counters holds the Sequence steps so far.
	counters []counterUse
}

// Translate reads a transformation, pipeline, job or workflow. It needs neither the data nor any database. The error
// is for a file that can't be read at all.
func Translate(path string, options Options) (*Translation, error) {
	f, err := open(path, options)
	if err != nil {
		return nil, err
	}
	f.declareParameters()
	var body Map
	if f.isJob {
		body = M("tasks", f.tasks())
	} else {
		body = f.steps()
	}
	version := yamltext.Entry{Key: "version", Value: flow.Version, Comments: f.remarks()}
	settings := Map{}
	for _, setting := range [][2]string{{"timezone", "user.timezone"}, {"locale", "user.locale"}} {
		if value, _ := f.definition(setting[1]); value != "" && !f.isJob {
			settings = settings.Set(setting[0], value)
		}
	}
	f.Text = yamltext.Text(slices.Concat(Map{version}.Set("params", f.listParameters()), settings, body))
	return &f.Translation, nil
}

func open(path string, options Options) (*file, error) {
	if err := options.allow(path); err != nil {
		return nil, err
	}
	root, err := xmltree.Read(path)
	if err != nil {
		return nil, err
	}
	f := &file{options: options, root: root, title: root.Text("info/name|name")}
	f.Translation = Translation{Files: map[string]string{}, path: path, hidden: map[string]string{}, standIns: map[string]string{}}
	place := path
	if options.Place != nil {
		place = options.Place(path)
	}
	f.dir, f.stem = filepath.Dir(place), stemOf(place)
	switch strings.ToLower(root.Tag) {
	case "transformation":
	case "pipeline":
		f.hop = true
	case "job":
		f.isJob = true
	case "workflow":
		f.hop, f.isJob = true, true
	default:
		return nil, diag.Errorf(root.At, "%s is not a Kettle or Hop file: its root is <%s>", path, root.Tag).
			Hint("the root is <transformation>, <job>, <pipeline> or <workflow>")
	}
	if f.title == "" || f.hop && root.BoolOr("info/name_sync_with_filename|name_sync_with_filename", true) {
		f.title = stemOf(path)
	}
	f.around, err = survey(path, f.hop)
	return f, err
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// remarks returns the comments that head the text: where it is from, and what its authors wrote about it.
func (f *file) remarks() []string {
	remarks := []string{"Translated from " + filepath.Base(f.path) + ".", f.root.Text("info/description|description"),
		f.root.Text("info/extended_description|extended_description")}
	for _, note := range f.root.All("notepads/notepad/note") {
		remarks = append(remarks, note.Text(""))
	}
	return remarks
}
