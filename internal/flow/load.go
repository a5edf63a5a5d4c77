package flow

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Document is what a file holds: a flow or a job.
type Document struct {
	Flow *Flow
	Job  *Job
}

// OnlyFlow returns the flow, and refuses a job.
func (d Document) OnlyFlow() (*Flow, error) {
	if d.Job != nil {
		return nil, diag.WithHint(fmt.Errorf("%s is a job, not a flow", d.Job.At.Source.Name), "name one of the flows that it runs")
	}
	return d.Flow, nil
}

// Given is what comes from outside a file. Both kinds of parameter override its defaults.
type Given struct {
	// Params must each be listed by the file. Inherited, which are a job's, count only if they are.
	Params, Inherited map[string]string
	// Secrets holds those among them.
	Secrets Secrets
	// Confine becomes that of the file's Origin.
	Confine string
}

// ParseDocument reads the text of a flow or a job, fills in its parameters and links its steps.
func ParseDocument(src *diag.Source, origin Origin, given Given) (Document, error) {
	p := params{secrets: given.Secrets.clone(), inherited: given.Inherited, facts: maps.Clone(origin.Facts)}
	origin.Confine = cmp.Or(origin.Confine, given.Confine)
	d, err := p.parse(src, origin, given.Params)
	if err != nil {
		return Document{}, p.secrets.HideError(err)
	}
	return d, nil
}

func (s Secrets) clone() Secrets {
	s.spellings = slices.Clone(s.spellings)
	return s
}

func (p *params) parse(src *diag.Source, origin Origin, given map[string]string) (d Document, err error) {
	root, err := parseYAML(src)
	if err != nil {
		return d, err
	}
	if err := checkVersion(root); err != nil {
		return d, err
	}
	if root.get("cases") != nil && root.get("steps") == nil {
		return d, diag.WithHint(fmt.Errorf("%s is a test file, not a flow", src.Name), "use rowsmith test %s", src.Name)
	}
	var unlisted map[string]string
	if root.get("tasks") != nil {
		given, unlisted = splitListed(given, root.get("params"))
	}
	if err := p.declare(root, root.get("params"), given); err != nil {
		return d, err
	}
	root.entries = slices.DeleteFunc(root.entries, func(e entry) bool { return e.key.text == "params" })
	if tasks := root.get("tasks"); tasks != nil && root.get("steps") != nil {
		return d, diag.Errorf(tasks.at, "a file has steps or tasks, not both").Hint("put the steps in a flow of their own, and run that as a task")
	} else if tasks != nil {
		d.Job, err = p.job(root, origin, unlisted)
		return d, err
	}
	d.Flow = &Flow{Params: p.values, Origin: origin}
	if err := p.decode(root, "a flow", d.Flow); err != nil {
		return d, err
	}
	d.Flow.Secrets, d.Flow.Facts = p.secrets, p.facts
	return d, d.Flow.Link()
}

// checkVersion comes first, as a flow of another version may have keys that this one doesn't know.
func checkVersion(root *node) error {
	if root.shape != mapping {
		return diag.Errorf(root.at, "%s is not a flow", root.at.Source.Name).Hint("a flow starts with `version: %d` and `steps:`", Version)
	}
	if v := root.get("version"); v == nil && root.get("steps") != nil {
		return diag.Errorf(root.at, "a flow needs the key %q", "version").Hint("start the file with `version: %d`", Version)
	} else if v != nil && v.text != strconv.Itoa(Version) {
		return diag.Errorf(v.at, "flows of version %s are not supported", diag.Quote(v.text)).Hint("this program reads `version: %d`", Version)
	}
	return nil
}
