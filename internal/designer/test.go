package designer

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/verify"
)

type testCase struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Report string `json:"report"`
}

type testResults struct {
	answer
	Cases []testCase `json:"cases,omitempty"`
}

// test runs the cases of a test file that is on disk.
func (t *task) test(ctx context.Context) any {
	if err := t.origin.Confined(t.Path); err != nil {
		return t.failure(err)
	}
	if src, err := flow.ReadSource(t.Path); err == nil {
		t.keep(flow.SecretsOf(flow.VariablesIn(src.Text), 1))
	}
	load := func(name string, params map[string]string) (*flow.Flow, error) {
		d, err := t.load(name, flow.Given{Params: params, Inherited: t.Inherited})
		if err != nil {
			return nil, err
		}
		return d.OnlyFlow()
	}
	var out testResults
	for _, result := range verify.Run(ctx, t.Path, verify.Options{Load: load, Confine: t.origin.Confine, Policy: t.Policy, Workers: t.Workers}) {
		if result.Name == "" && result.Err != nil {
			return t.failure(result.Err)
		}
		found := testCase{Name: result.Name, Passed: result.Status == verify.Passed}
		if !found.Passed {
			found.Report = result.Explain(false)
		}
		out.Cases = append(out.Cases, found)
	}
	return out
}
