package step

import (
	"context"
	"errors"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/xlsx"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/output"
)

func init() {
	formats = append(formats, format{
		name: "xlsx", extensions: []string{"xlsx", "xlsm"}, open: (*Env).openWorkbook, create: (*Env).createWorkbook, check: checkWorkbook,
		options: workbookOptions + "titles skip_empty keep_sheets template protect",
	})
}

const workbookOptions = spellingOptions + "header null_text skip skip_footer skip_blank stop_at_blank columns cut_long sheet sheet_field range "

func checkWorkbook(file flow.File) error {
	if compressionOf(file) != compression.None {
		return diag.Errorf(file.Path.At, "a workbook is compressed already, and can't be read or written through %s", compressionOf(file))
	}
	_, err := rangeOf(file)
	return err
}

func rangeOf(file flow.File) (cells xlsx.Range, err error) {
	if file.Range.Value == "" {
		return cells, nil
	}
	if cells, err = xlsx.ParseRange(file.Range.Value); err != nil {
		return cells, diag.At(file.Range.At, err)
	}
	return cells, nil
}

func (e *Env) openWorkbook(ctx context.Context, in *input.File, r *flow.Read, text csv.ReadOptions) (Source, error) {
	cells, _ := rangeOf(r.File)
	source, err := xlsx.NewSource(ctx, in, xlsx.ReadOptions{
		Sheets: r.Sheet.Values(), SheetField: r.SheetField.Value, Range: cells, StopAtBlank: r.StopAtBlank.Value,
		Skip: text.Skip, Footer: text.Footer, NoHeader: text.NoHeader, Columns: text.Columns, CutLong: text.CutLong, KeepBlank: text.KeepBlank,
		Null: text.Null, Types: text.Types, Style: text.Style, Patterns: text.Patterns,
	})
	if err != nil {
		return nil, diag.At(r.Path.At, err)
	}
	return source, nil
}

func (e *Env) createWorkbook(out *output.File, file flow.File) (engine.Target, error) {
	cells, _ := rangeOf(file)
	options := xlsx.WriteOptions{
		Start: cells.First, NoHeader: file.Header.Off(), Titles: file.Titles.Values(), SkipEmpty: file.SkipEmpty.Value,
		Number: file.NumberPattern.Value, Date: file.DatePattern.Value, Time: file.TimePattern.Value, Timestamp: file.TimestampPattern.Value,
	}
	switch {
	case strings.EqualFold(extension(file.Path.Value), "xlsm"):
		return nil, diag.At(file.Path.At, errors.New("a workbook with macros (.xlsm) can be read, but not written")).Hint("name the output .xlsx")
	case cells.Last != xlsx.Place{}:
		return nil, diag.Errorf(file.Range.At, "an output's range is its first cell, such as B3")
	case file.Null.Value != "" || file.Decimal.Value != "":
		return nil, diag.Errorf(file.Path.At, "null_text and decimal are for reading a workbook")
	case len(file.Sheet) > 1:
		return nil, diag.Errorf(file.Sheet[1].At, "a step writes one sheet")
	case len(file.Sheet) == 1:
		options.Sheet = file.Sheet[0].Value
		if err := xlsx.CheckSheetName(options.Sheet); err != nil {
			return nil, diag.At(file.Sheet[0].At, err)
		}
	}
	given := flow.List{file.NumberPattern, file.DatePattern, file.TimePattern, file.TimestampPattern}
	for _, pair := range file.Patterns {
		given, options.Formats = append(given, pair.Value), append(options.Formats, xlsx.ColumnFormat{Name: pair.Key.Value, Format: pair.Value.Value})
	}
	for _, format := range given {
		if err := xlsx.CheckFormat(format.Value); err != nil {
			return nil, diag.At(format.At, err)
		}
	}
	if !file.KeepSheets.Value && file.Template.Value == "" && file.Protect == nil {
		return xlsx.NewTarget(out, options), nil
	}
	joining := xlsx.Joining{Needed: file.Template.Value != "", Protect: file.Protect != nil}
	if file.KeepSheets.Value && file.Path.Value != flow.Stdio {
		joining.Bases = []string{out.Name()}
	}
	if joining.Needed {
		template, err := e.Flow.Locate(file.Template)
		if err != nil {
			return nil, err
		}
		joining.Bases = append(joining.Bases, template)
	}
	if joining.Protect {
		joining.Password = file.Protect.Value
	}
	return xlsx.NewJoined(out, options, joining), nil
}
