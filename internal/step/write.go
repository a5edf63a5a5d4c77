package step

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/output"
)

// NewTarget returns what writes rows to a file of the flow. It touches nothing.
func (e *Env) NewTarget(file flow.File) (engine.Target, error) {
	file, inParts := CutFolder(file)
	f, err := checkedFormat(file, file.GivenOptions(), false)
	if err != nil {
		return nil, err
	}
	out, err := e.Output(file.Path)
	if err != nil {
		return nil, err
	}
	if inParts {
		if err := e.checkParts(file); err != nil {
			return nil, err
		}
		out.InParts(PartEnding(file))
	}
	if out = out.Compress(compressionOf(file)); file.Append.Value {
		out.Append()
	}
	if file.CreateFolder.Value {
		out.CreateFolder()
	}
	if f.create != nil {
		return f.create(e, out, file)
	}
	if layout := layoutOf(file); layout != 0 {
		return json.NewTarget(out, layout), nil
	}
	options, err := e.writeOptions(file, f)
	if err != nil {
		return nil, err
	}
	target, err := csv.NewTarget(out, options)
	if err != nil {
		return nil, diag.At(file.Encoding.At, err)
	}
	return target, nil
}

func (e *Env) writeOptions(file flow.File, f format) (options csv.WriteOptions, err error) {
	options = csv.WriteOptions{NoHeader: file.Header.Off(), Encoding: file.Encoding.Value, LastLine: file.LastLine.Value, SkipEmpty: file.SkipEmpty.Value}
	options.BareNulls, options.Titles = file.BareNulls.Value, file.Titles.Values()
	if options.Delimiter, options.Layout, err = textLayoutOf(file, f); err != nil {
		return options, err
	}
	if options.Ending, err = endingOf(file.LineEnding); err != nil {
		return options, err
	}
	if options.Policy, err = policyOf(file.Quoting, options.Layout); err != nil {
		return options, err
	}
	if options.Quoted = file.Quoted.Values(); len(file.Quoted) > 0 && options.NoQuote {
		return options, diag.Errorf(file.Quoted[0].At, "columns are to be quoted, but the quote is none")
	}
	if file.Decimal.Value != "" && file.NumberPattern.Value == "" && len(file.Patterns) == 0 {
		return options, diag.Errorf(file.Decimal.At, "an output's decimal mark is that of its patterns, and there are none").
			Hint("add one, such as number_pattern: '0.##########'")
	}
	maker, err := newPatternMaker(e.Flow, file)
	if err == nil {
		options.Patterns, options.Columns, err = maker.patterns(file)
	}
	return options, err
}

// Output returns the output to a path of the flow. Every file that a step writes comes from here.
func (e *Env) Output(path flow.Text) (*output.File, error) {
	if path.Value == flow.Stdio {
		return output.ToWriter("standard output", e.Stdout), nil
	}
	located, err := e.Flow.Locate(path)
	if err != nil {
		return nil, err
	}
	return output.ToPath(located), nil
}
