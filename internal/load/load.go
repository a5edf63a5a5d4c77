// Package load reads any file that can be run: a flow, a job, or a Kettle or Hop file. Every way in uses it.
package load

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rowsmith/rowsmith/internal/flow"
)

// otherTools holds the extensions of other products' flows, which are recognised only to be refused.
var otherTools = map[string]string{".ktr": "Kettle", ".kjb": "Kettle", ".hpl": "Hop", ".hwf": "Hop"}

// Document reads a file, and fills in its parameters.
func Document(path string, given flow.Given) (flow.Document, error) {
	if tool := otherTools[strings.ToLower(filepath.Ext(path))]; tool != "" {
		return flow.Document{}, fmt.Errorf("%s: %s files are not supported", path, tool)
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
