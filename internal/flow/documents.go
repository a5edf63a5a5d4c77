package flow

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Listing is a step that gives a row for each of some files.
type Listing struct {
	// Files or folders, relative to the flow file. One that doesn't exist gives no row.
	Paths List `json:"paths"`
	// A regular expression. With it, each path is a folder, and the rows are what it holds with such a name.
	Match Text `json:"match,omitempty"`
	// A regular expression for names to leave out.
	Exclude Text `json:"exclude,omitempty"`
	// Look in the folders within those folders too.
	Recurse Switch `json:"recurse,omitempty"`
	// What to list: files (the default), folders or all.
	Only Text `json:"only,omitempty"`
	// Fail if a path doesn't exist, or nothing is found.
	Required Switch `json:"required,omitempty"`
	// The fields, each with its fact: path, name, folder, extension, uri, type, size, modified, hidden, readable, writable, text or bytes.
	Fields Pairs `json:"fields"`
	// The encoding of the fact text. The default is UTF-8.
	Encoding Text `json:"encoding,omitempty"`
}

func (*Listing) starts() {}

func (l *Listing) check(diag.Span) error { return l.Only.among("only", "files", "folders", "all") }

// Extract is a step that gives rows from the XML or JSON in a field.
type Extract struct {
	// The field that holds the document.
	Field Text `json:"field"`
	// For XML: the XPath of the nodes that each give a row. Without it, the document is JSON.
	Each Text `json:"each,omitempty"`
	// The new fields, each with its XPath from such a node, or its JSONPath.
	Fields Pairs `json:"fields"`
	// For JSON: fail if a path finds nothing.
	Required Switch `json:"required,omitempty"`
}

func (x *Extract) check(at diag.Span) error {
	if x.Each.Value != "" && x.Required.Set {
		return diag.Errorf(at, "required is for JSON")
	}
	return nil
}

// SetRows is a step that keeps its rows in a parameter, for the later tasks of a job.
type SetRows struct {
	// The parameter.
	Param Text `json:"param"`
}

func (*SetRows) ends() {}

// GetRows is a step that gives the rows that an earlier task kept in a parameter.
type GetRows struct {
	// The parameter, which the flow must list.
	Param Text `json:"param"`
	// The fields and their types, for when no rows were kept.
	Types Pairs `json:"types,omitempty"`
}

func (*GetRows) starts() {}

// KeptRows is rows as a parameter holds them, in JSON. A type is empty if the column has none.
type KeptRows struct {
	Fields []string    `json:"fields"`
	Types  []string    `json:"types"`
	Rows   [][]*string `json:"rows"`
}

// ParseKeptRows reads the value of such a parameter. An empty one has no rows.
func ParseKeptRows(text string) (kept KeptRows, err error) {
	if text == "" {
		return kept, nil
	}
	ragged := func(row []*string) bool { return len(row) != len(kept.Fields) }
	if json.Unmarshal([]byte(text), &kept) != nil || len(kept.Types) != len(kept.Fields) || slices.ContainsFunc(kept.Rows, ragged) {
		return kept, errors.New("the parameter doesn't hold the rows of a set_rows step")
	}
	return kept, nil
}
