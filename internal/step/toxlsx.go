package step

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/toxlsx"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
)

func init() {
	for _, name := range []string{"xls", "ods"} {
		formats = append(formats, format{
			name: name, extensions: []string{name}, check: checkWorkbook, options: workbookOptions,
			open: func(e *Env, ctx context.Context, in *input.File, r *flow.Read, text csv.ReadOptions) (Source, error) {
				converted, err := convertWorkbook(ctx, in, name)
				if err != nil {
					return nil, diag.At(r.Path.At, err)
				}
				return e.openWorkbook(ctx, input.FromReader(in.Name(), bytes.NewReader(converted)), r, text)
			},
			create: func(_ *Env, _ *output.File, file flow.File) (engine.Target, error) {
				return nil, diag.Errorf(file.Path.At, "the format %s can be read, but not written", name).Hint("name the output .xlsx")
			},
		})
	}
}

// inputReader is an input as an io.Reader.
type inputReader struct {
	ctx context.Context
	in  *input.File
}

func (f inputReader) Read(p []byte) (int, error) { return f.in.Fill(f.ctx, p) }

// convertWorkbook closes in. As Excel does, it takes an .xlsx file that is named .xls.
func convertWorkbook(ctx context.Context, in *input.File, format string) ([]byte, error) {
	defer in.Close()
	file, err := io.ReadAll(io.LimitReader(inputReader{ctx, in}, toxlsx.MostBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(file) > toxlsx.MostBytes:
		err = fmt.Errorf("it is larger than %d MB", toxlsx.MostBytes>>20)
	case format == "ods":
		file, err = toxlsx.FromODS(file)
	case toxlsx.IsXLS(file):
		file, err = toxlsx.FromXLS(file)
	}
	if err != nil {
		return nil, diag.WithHint(fmt.Errorf("can't read %s: %w", in.Name(), err), "open it in a spreadsheet program, and save it as .xlsx")
	}
	return file, nil
}
