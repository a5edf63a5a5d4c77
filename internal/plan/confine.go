package plan

import (
	"cmp"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

func checkConfined(f *flow.Flow) error {
	if f.Confine == "" {
		return nil
	}
	read, written := uses(f)
	env := step.Env{Flow: f}
	for _, s := range f.Steps {
		if s.UDF != nil {
			read = append(read, use{cmp.Or(f.Plugins, f.Path(flow.Text{Value: "plugins"})), s.At, asInput})
		}
		if s.Read != nil && env.IsPattern(s.Read.Path) {
			for _, path := range env.Matches(s.Read.Path) {
				read = append(read, use{path, s.Read.Path.At, asInput})
			}
		}
	}
	for _, u := range slices.Concat(read, written) {
		if u.path != flow.Stdio && u.role != asFlow {
			if err := f.Confined(u.path); err != nil {
				return diag.At(u.at, err)
			}
		}
	}
	return nil
}
