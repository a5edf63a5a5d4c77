package front

import (
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// uses reports whether a script may use a name that the step supplies.
func (s *Script) uses(host string) bool {
	name := s.globals[host]
	return s.Mode == Step && (s.Dynamic != "" || name != nil && name.Kind == Host)
}

// PutsRows reports whether a script may call putRow.
func (s *Script) PutsRows() bool { return s.uses("putRow") }

func (s *Script) seesWholeRow() bool { return s.uses("row") || s.uses("createRowCopy") || s.PutsRows() }

// UsesRows reports whether the scripts need java.Rows.
func (s *Script) UsesRows() bool { return s.seesWholeRow() || s.Compatible && s.Mode == Step }

// Changes reports whether a column may leave with a value that the row API gave it.
func (s *Script) Changes(column int) bool { return column >= s.firstChanged }

// findColumns sets Read and Written.
func (s *Script) findColumns() error {
	s.firstChanged = s.findFirstChanged()
	named, output := make([]bool, len(s.Output)), make([]bool, len(s.Output))
	for _, name := range s.Globals {
		if name.Kind == Field {
			named[name.Column] = true
		}
	}
	for _, o := range s.Outputs {
		output[o.Column] = true
	}
	readsSlots := s.readsSlots()
	for column := range s.Output {
		used := named[column] || s.seesWholeRow()
		if used && column < len(s.Input) && (named[column] || readsSlots || s.Changes(column) || output[column]) {
			s.Read = append(s.Read, column)
		}
		if used && s.Changes(column) || output[column] {
			s.Written = append(s.Written, column)
		}
	}
	return nil
}

// Layouts returns what the row API knows of the step.
func (s *Script) Layouts() java.Layouts {
	columns := make([]Output, len(s.Output))
	for i, field := range s.Output {
		columns[i] = Output{Column: i, label: field.Name, typ: field.Type}
	}
	return java.Layouts{In: s.Input, Out: s.Output, Written: s.Written, Compatible: s.Compatible, Convert: func(e *rt.Env, column int, v value.Value) value.Value {
		return columns[column].Convert(e, v)
	}}
}
