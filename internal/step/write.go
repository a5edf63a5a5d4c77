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
	delimiter, err := delimiterOf(file)
	if err != nil {
		return nil, err
	}
	options := csv.WriteOptions{Delimiter: delimiter, NoHeader: file.Header.Off(), Encoding: file.Encoding.Value}
	if options.Layout, err = textLayoutOf(file, delimiter); err != nil {
		return nil, err
	}
	if options.CRLF, err = endsWithCRLF(file.LineEnding); err != nil {
		return nil, err
	}
	out := e.Output(e.Flow.Path(file.Path)).Compress(compressionOf(file))
	if f, _ := formatOf(file); f.create != nil {
		return f.create(e, out, file)
	}
	if layout := layoutOf(file); layout != 0 {
		return json.NewTarget(out, layout), nil
	}
	target, err := csv.NewTarget(out, options)
	if err != nil {
		return nil, diag.At(file.Encoding.At, err)
	}
	return target, nil
}

// Output returns the output to a path, which is seen from the working folder.
func (e *Env) Output(path string) *output.File {
	if path == flow.Stdio {
		return output.ToWriter("standard output", e.Stdout)
	}
	return output.ToPath(path)
}
