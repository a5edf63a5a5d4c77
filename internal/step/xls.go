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
	"github.com/rowsmith/rowsmith/internal/format/xls"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
)

func init() {
	formats = append(formats, format{
		name: "xls", extensions: []string{"xls"}, open: (*Env).openOldWorkbook, check: checkWorkbook, options: workbookOptions,
		create: func(_ *Env, _ *output.File, file flow.File) (engine.Target, error) {
			return nil, diag.Errorf(file.Path.At, "old Excel (.xls) files can be read, but not written").Hint("name the output .xlsx")
		},
	})
}

// inputReader is an input as an io.Reader.
type inputReader struct {
	ctx context.Context
	in  *input.File
}

func (f inputReader) Read(p []byte) (int, error) { return f.in.Fill(f.ctx, p) }

// openOldWorkbook also takes an .xlsx file under this name, as Excel does.
func (e *Env) openOldWorkbook(ctx context.Context, in *input.File, r *flow.Read, text csv.ReadOptions) (Source, error) {
	defer in.Close()
	file, err := io.ReadAll(io.LimitReader(inputReader{ctx, in}, xls.MostBytes+1))
	if err != nil {
		return nil, diag.At(r.Path.At, err)
	}
	if len(file) > xls.MostBytes {
		err = fmt.Errorf("it is larger than %d MB", xls.MostBytes>>20)
	} else if xls.Is(file) {
		file, err = xls.Convert(file)
	}
	if err != nil {
		return nil, diag.Errorf(r.Path.At, "can't read %s: %v", in.Name(), err).Hint("open it in a spreadsheet program, and save it as .xlsx")
	}
	return e.openWorkbook(ctx, input.FromReader(in.Name(), bytes.NewReader(file)), r, text)
}
