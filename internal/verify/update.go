package verify

// This file records the rows that a case gives as those that it wants.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostInline is how many cells are recorded in a test file.
const mostInline = 5000

// isStale reports whether a case wants other rows than it gives, or has yet to say.
func (f *file) isStale(c *flow.TestCase, r *Result) bool {
	switch {
	case c.Want == nil:
		return c.Error.Value == ""
	case r.Comparison != nil || c.Want.Read == nil:
		return r.Status == Failed && r.Err == nil
	}
	_, err := os.Stat(f.path(c.Want.Read.Path))
	return errors.Is(err, os.ErrNotExist)
}

// update records a case's rows, and runs it again to see that they hold.
func (f *file) update(ctx context.Context, position int) *Result {
	c, r := f.Cases[position], &Result{}
	trial, err := f.build(ctx, c, r)
	if err != nil {
		return r.end(Refused, err)
	}
	defer trial.Close()
	if c.Want == nil || c.Want.Read == nil {
		err = f.recordInline(ctx, trial, position)
	} else if err = f.mayReplace(c); err != nil {
		return r.end(Refused, err)
	} else {
		err = trial.Write(ctx, c.Want.Read.File)
	}
	if err != nil {
		return r.end(Failed, err)
	}
	if r = f.run(ctx, f.Cases[position]); r.Status == Passed {
		r.Status = Updated
	} else {
		r.Logs = append(r.Logs, "the rows were recorded, and a second run still doesn't pass")
	}
	return r
}

// mayReplace refuses to write a file that wouldn't read back the same, or that some case reads as its input.
func (f *file) mayReplace(c *flow.TestCase) error {
	r := c.Want.Read
	if !reflect.DeepEqual(r, &flow.Read{File: r.File, Types: r.Types}) || r.Path.Value == "" || strings.ContainsAny(r.Path.Value, "*?") {
		return diag.Errorf(c.Want.At, "--update can't write what these options read").Hint("it writes one file, with the options that a write step has")
	}
	subject, err := f.flowOf(c)
	if err != nil {
		return err
	}
	own := append(subject.Outputs(), f.At.Source.Name, f.path(f.Flow), f.path(f.Script))
	for _, s := range subject.Steps {
		if s.Read != nil {
			own = append(own, subject.Path(s.Read.Path))
		}
	}
	for _, other := range f.Cases {
		for _, in := range other.Input {
			if in.Read != nil {
				own = append(own, f.path(in.Read.Path))
			}
		}
	}
	if slices.ContainsFunc(own, func(path string) bool { return output.Same(path, f.path(r.Path)) }) {
		return diag.Errorf(r.Path.At, "--update won't replace %s, which the test or its flow also uses", r.Path.Value)
	}
	return nil
}

func (f *file) recordInline(ctx context.Context, trial *plan.Trial, position int) error {
	c, schema := f.Cases[position], trial.Schema()
	ignored := c.Ignore.Values()
	var rows []string
	err := trial.Run(ctx, func(b *record.Batch) error {
		if (len(rows)+b.Len)*len(schema) > mostInline {
			return diag.Errorf(c.At, "the rows have more than %d cells, too many for a test file", mostInline).Hint("write `want: {path: FILE}`")
		}
		for row := range b.Len {
			var members []value.Member
			for column, field := range schema {
				if !slices.Contains(ignored, field.Name) {
					members = append(members, value.Member{Name: field.Name, Value: b.Value(row, column)})
				}
			}
			rows = append(rows, asYAML(value.OfRecord(members)))
		}
		return nil
	})
	if err != nil {
		return err
	}
	edited, err := flow.SetWant(f.At.Source, position, rows)
	if err != nil {
		return err
	}
	test, err := flow.ParseTest(edited, f.Dir)
	if err == nil {
		err = save(ctx, f.At.Source, edited)
	}
	if err == nil {
		f.Test = test
	}
	return err
}

// save replaces a test file, whose line ends and byte-order mark it keeps.
func save(ctx context.Context, old, edited *diag.Source) error {
	raw, err := os.ReadFile(old.Name)
	if err != nil {
		return err
	}
	if now, err := flow.SourceFrom(old.Name, strings.NewReader(string(raw))); err != nil || now.Text != old.Text {
		return fmt.Errorf("%s changed while it was being run, so it was left alone", old.Name)
	}
	text := edited.Text
	if strings.Contains(string(raw), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if mark := "\uFEFF"; strings.HasPrefix(string(raw), mark) {
		text = mark + text
	}
	return output.WriteFile(ctx, old.Name, []byte(text))
}

// asYAML returns a value on one line.
func asYAML(v value.Value) string {
	var parts []string
	switch {
	case v.IsNull() || isEmptyCell(v):
		return "null"
	case v.Kind() == value.List:
		for _, item := range v.Items() {
			parts = append(parts, asYAML(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind() == value.Record:
		for _, m := range v.Members() {
			parts = append(parts, scalar(m.Name, true)+": "+asYAML(m.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	text, _ := plan.CellText(v, &record.Field{})
	return scalar(text, v.Kind() == value.String)
}

// scalar leaves out the quotes where it can. With isText, it keeps them on what would read as a number.
func scalar(text string, isText bool) string {
	plain := text != "" && !strings.EqualFold(text, "null") && !strings.HasSuffix(text, " ")
	for i, r := range text {
		switch {
		case unicode.IsLetter(r) || r == '_':
		case i == 0:
			plain = plain && !isText && (unicode.IsDigit(r) || r == '-' && record.LooksNumeric(text))
		default:
			plain = plain && (unicode.IsDigit(r) || strings.ContainsRune(" .-+/@", r))
		}
	}
	if plain {
		return text
	}
	// Go's escapes are all YAML's too.
	return strconv.Quote(strings.ReplaceAll(text, "${", "$${"))
}
