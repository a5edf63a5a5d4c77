package designer

// This file holds the parts that answers share. web/src/api/types.ts has their other side.

import (
	"path"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// longestText bounds the bytes of a cell or of a line of the log.
const longestText = 2000

type answer struct {
	Problems []problem `json:"problems,omitempty"`
	// Unparsed says that the flow was refused whole.
	Unparsed bool `json:"unparsed,omitempty"`
}

type problem struct {
	Step    string   `json:"step,omitempty"`
	Message string   `json:"message"`
	Hints   []string `json:"hints,omitempty"`
	// Unfinished marks a problem that only says that the flow needs more steps.
	Unfinished bool   `json:"unfinished,omitempty"`
	File       string `json:"file,omitempty"`
	Line       int    `json:"line,omitempty"`
	// Code is the script, if it is written inside the flow. From and To count UTF-16 units of it, or else of File.
	Code *string `json:"code,omitempty"`
	From *int    `json:"from,omitempty"`
	To   int     `json:"to,omitempty"`
}

type field struct {
	Name string `json:"name"`
	Type string `json:"type" text:"ours"`
}

type table struct {
	Fields []field     `json:"fields"`
	Rows   [][]*string `json:"rows"`
}

type logLine struct {
	Step string `json:"step"`
	Text string `json:"text"`
}

type reject struct {
	Step    string `json:"step"`
	Line    int64  `json:"line"`
	Message string `json:"message"`
	Row     *table `json:"row"`
}

func (t *task) failure(err error) answer {
	if err == nil {
		return answer{}
	}
	return answer{Problems: []problem{t.problem("", err)}}
}

func (t *task) problem(step string, err error) problem {
	at, hints := diag.Describe(err)
	p := problem{Step: step, Message: err.Error(), Hints: hints}
	if at.Source == nil {
		return p
	}
	name, text := at.Source.Name, at.Source.Text
	start := min(max(at.Start, 0), len(text))
	p.Line = 1 + strings.Count(text[:start], "\n")
	p.From, p.To = new(units(text[:start])), units(text[:min(max(at.End, start), len(text))])
	_, isUnsaved := t.origin.Files[name]
	switch {
	case name == t.Path && at.Source.LinesAbove+at.Source.Indent > 0, strings.HasPrefix(name, t.Path+":"):
		p.File, p.Code = t.Path, &text
	case isUnsaved && name != t.Path:
		p.File = path.Join(t.origin.Dir, name)
	default:
		p.File = filepath.ToSlash(filepath.Clean(name))
	}
	return p
}

func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// relativeTo leaves a full path as it is.
func relativeTo(dir, name string) string {
	if relative, err := filepath.Rel(dir, name); err == nil {
		name = relative
	}
	return filepath.ToSlash(name)
}

// shorten hides secrets first, as one that was cut in two wouldn't be found.
func (t *task) shorten(text string) string {
	if text = t.hide(text); len(text) > longestText {
		return strings.ToValidUTF8(text[:longestText], "") + "…"
	}
	return text
}

func fieldsOf(schema record.Schema) []field {
	fields := []field{}
	for _, f := range schema {
		fields = append(fields, field{f.Name, f.Type.String()})
	}
	return fields
}

func (t *task) table(schema record.Schema, rows ...[]value.Value) *table {
	made := &table{fieldsOf(schema), make([][]*string, len(rows))}
	for r, row := range rows {
		made.Rows[r] = make([]*string, len(row))
		for c, v := range row {
			if text, null := plan.CellText(v, &schema[c]); !null {
				made.Rows[r][c] = new(t.shorten(text))
			}
		}
	}
	return made
}
