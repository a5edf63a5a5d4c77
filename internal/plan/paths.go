package plan

import (
	"os"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/output"
)

// use is one use of a file.
type use struct {
	path string
	at   diag.Span
	role string
}

const (
	asFlow    = "the flow"
	asInput   = "an input"
	asOutput  = "an output"
	asRejects = "a file of rejects"
)

// identities looks at each path only once, however many it is compared with.
type identities map[string]output.Identity

func (known identities) same(a, b string) bool {
	return a == b || a != flow.Stdio && b != flow.Stdio && known.of(a).Is(known.of(b))
}

func (known identities) of(path string) output.Identity {
	id, ok := known[path]
	if !ok {
		id = output.Identify(path)
		known[path] = id
	}
	return id
}

// checkPaths refuses a flow in which one file would take the place of another, however their paths are spelled.
// Only an output may replace an input, and only rejects may share a file.
func checkPaths(f *flow.Flow, report string) error {
	read, written := uses(f)
	if report != "" {
		written = append(written, use{path: report, role: "the report"})
	}
	var others []use
	files := identities{}
	stdinTaken := false
	for _, u := range read {
		switch {
		case u.path != flow.Stdio:
			others = append(others, u)
		case stdinTaken:
			return diag.Errorf(u.at, "standard input can be read only once").Hint("name the step that reads it in from")
		default:
			stdinTaken = true
		}
	}
	for _, u := range written {
		if u.path == os.DevNull {
			continue
		}
		for _, other := range others {
			allowed := other.role == asInput && u.role == asOutput || other.role == asRejects && u.role == asRejects
			if !allowed && files.same(other.path, u.path) {
				return clash(other, u)
			}
		}
		others = append(others, u)
	}
	return nil
}

// checkRedirection refuses standard output that the shell has pointed at an input. With > the rows are already
// gone, and with >> the run would read its own output for ever.
func checkRedirection(f *flow.Flow, options Options) error {
	out := statOf(options.Stdout)
	if out == nil || !out.Mode().IsRegular() || !slices.Contains(f.Outputs(), flow.Stdio) {
		return nil
	}
	read, _ := uses(f)
	for _, u := range read {
		in := statOf(options.Stdin)
		if u.path != flow.Stdio {
			in, _ = os.Stat(u.path)
		}
		if in != nil && os.SameFile(in, out) {
			return diag.Errorf(u.at, "standard output is redirected to %s", u.role).
				Hint("to replace an input safely, give its path as the output")
		}
	}
	return nil
}

func statOf(stream any) (info os.FileInfo) {
	if file, ok := stream.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

func clash(first, second use) error {
	const hint = "give each a path of its own"
	name := second.path
	if name == flow.Stdio {
		name = "standard output"
	}
	if first.role == second.role {
		return diag.Errorf(second.at, "two steps write %s", name).Hint(hint)
	}
	return diag.Errorf(second.at, "%s is both %s and %s", name, first.role, second.role).Hint(hint)
}

func uses(f *flow.Flow) (read, written []use) {
	if f.At.Source != nil {
		read = append(read, use{f.At.Source.Name, f.At, asFlow})
	}
	of := func(t flow.Text, role string) use { return use{f.Path(t), t.At, role} }
	for _, file := range f.Functions {
		read = append(read, of(file, "a function file"))
	}
	for _, s := range f.Steps {
		switch {
		case s.Read != nil && s.Read.Path.Value != "":
			if read = append(read, of(s.Read.Path, asInput)); s.Read.Master.Value != "" {
				read = append(read, of(s.Read.Master, "a Master File"))
			}
		case s.Write != nil && s.Write.Path.Value != "":
			written = append(written, of(s.Write.Path, asOutput))
		}
		for _, script := range s.Scripts() {
			if script.File.Value != "" {
				read = append(read, of(script.File, "a script"))
			}
		}
		if s.Errors != nil && s.Errors.Path.Value != "" {
			written = append(written, of(s.Errors.Path, asRejects))
		}
	}
	return read, written
}
