// Package load reads any file that can be run: a flow, a job, or a Kettle or Hop file. Every way in uses it.
package load

import (
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/kettle"
)

// Document reads a file, and fills in its parameters.
func Document(path string, given flow.Given) (flow.Document, error) {
	if err := (&flow.Origin{Confine: given.Confine}).Confined(path); err != nil {
		return flow.Document{}, given.Secrets.HideError(err)
	}
	if kettle.Is(path) {
		return kettle.Load(path, given)
	}
	src, err := flow.ReadSource(path)
	if err != nil {
		return flow.Document{}, given.Secrets.HideError(err)
	}
	return flow.ParseDocument(src, flow.Origin{Dir: filepath.Dir(path)}, given)
}

// Flow is Document for a file that must not be a job.
func Flow(path string, params map[string]string) (*flow.Flow, error) {
	d, err := Document(path, flow.Given{Params: params})
	if err != nil {
		return nil, err
	}
	return d.OnlyFlow()
}
