package kettle

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// Load translates a file and parses the result. As in Kettle, a variable may be given whether or not the file uses it.
func Load(path string, given flow.Given) (flow.Document, error) {
	values := map[string]string{}
	maps.Copy(values, given.Inherited)
	maps.Copy(values, given.Params)
	t, err := Translate(path, Options{Given: values, Allow: (&flow.Origin{Confine: given.Confine}).Confined})
	if err == nil {
		err = t.Refusal()
	}
	if err == nil && t.isMapping {
		err = fmt.Errorf("%s is a mapping, which runs only within a file that calls it", path)
	}
	if err != nil {
		return flow.Document{}, given.Secrets.HideError(err)
	}
	maps.Copy(values, t.hidden)
	for _, name := range slices.Sorted(maps.Keys(t.hidden)) {
		if isSecret(name, t.hidden[name]) {
			given.AddSecret(environmentName(name), t.hidden[name])
		}
	}
	return t.parse(flow.Given{Inherited: values, Secrets: given.Secrets, Confine: given.Confine})
}

func (t *Translation) parse(given flow.Given) (flow.Document, error) {
	src := &diag.Source{Name: t.path + ", translated", Text: t.Text}
	return flow.ParseDocument(src, flow.Origin{Dir: t.dir, Files: t.Files}, given)
}

// Verify adds a gap for whatever would refuse the text before it looks at any data. It opens no input and no database.
func (t *Translation) Verify(ctx context.Context) {
	refuse := func(step string, err error) {
		at, _ := diag.Describe(err)
		detail := err.Error()
		if step != "" {
			detail = "step " + diag.Quote(step) + ": " + detail
		}
		if at.Source != nil && at.Source.Text != t.Text {
			detail += " (" + at.String() + ")"
		}
		t.Gaps = append(t.Gaps, Gap{Missing: gist(err.Error()), Detail: detail})
	}
	d, err := t.parse(flow.Given{Inherited: t.standIns})
	if err != nil && len(t.Gaps) == 0 {
		refuse("", err)
	}
	if err != nil || d.Flow == nil || len(t.Gaps) > 0 {
		return
	}
	// What a script may touch is for whoever runs it to allow, and a check changes nothing.
	for _, problem := range plan.CheckUnbound(ctx, d.Flow, everything).Problems {
		refuse(problem.Step, problem.Err)
	}
}

// gist returns a message without what it quotes or suggests, so that those of many files can be counted together.
func gist(message string) string {
	message, _, _ = strings.Cut(message, "; ")
	parts := strings.Split(message, `"`)
	for i := 1; i < len(parts); i += 2 {
		parts[i] = "..."
	}
	return strings.Join(slices.Compact(parts), `"`)
}

// everything is the policy under which scripts are only compiled.
var everything = sandbox.Policy{Grants: sandbox.Files | sandbox.Exec | sandbox.Net}
