package cli

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rowsmith/rowsmith/internal/flow"
)

// registerText adds the flags that say how an input is laid out, and how it spells its values.
func registerText(cmd *cobra.Command, read *flow.Read) {
	flags := cmd.Flags()
	flags.Func("skip", "skip `N` lines before the input's header (default a title, if there is one)", setCount(&read.Skip))
	flags.Func("skip-footer", "leave out the input's last `N` lines", setCount(&read.SkipFooter))
	flags.Func("columns", "the `NAMES` of the input's columns, by position", addNames(&read.Columns))
	flags.BoolFunc("pad-short", "give empty cells to a row that has too few", setSwitch(&read.PadShort))
	flags.BoolFunc("cut-long", "drop a row's cells past the last column", setSwitch(&read.CutLong))
	flags.StringVar(&read.Decimal.Value, "decimal", "", "the decimal `MARK` of the input's numbers: point or comma")
	flags.StringVar(&read.DateOrder.Value, "date-order", "", "the `ORDER` in the input's dates: dmy, mdy or ymd")
	flags.Func("first-year", "a year of two digits falls in the hundred years from `YEAR`", setCount(&read.FirstYear))
	flags.StringVar(&read.Quote.Value, "quote", "", "the `CHARACTER` around the input's cells, or none (default the double quote)")
	flags.StringVar(&read.Escape.Value, "escape", "", "the `CHARACTER` that makes data of a quote or a delimiter in the input")
	flags.StringVar(&read.Null.Value, "null-text", "", "the `TEXT` of a null cell in the input")
	flags.Func("widths", "the columns of an input of fixed width, as `NAME=N,...`", func(s string) error { return addWidths(read, s) })
	flags.Func("sheet", "read the sheet of this `NAME` or position, or * for all; may be repeated", addName(&read.Sheet))
	flags.StringVar(&read.Range.Value, "range", "", "the `CELLS` to read of a sheet, such as B3 or B3:F100")
	flags.StringVar(&read.SheetField.Value, "sheet-field", "", "add a column called `NAME` with the name of each row's sheet")
	flags.StringVar(&read.FileField.Value, "file-field", "", "add a column called `NAME` with the path of each row's file")
	flags.StringVar(&read.RowField.Value, "row-field", "", "add a column called `NAME` that numbers the rows")
	registerPatterns(flags, "", "input", &read.File)
	offer(cmd, "decimal", "point", "comma")
	offer(cmd, "date-order", "dmy", "mdy", "ymd")
}

// registerPatterns adds the flags for the patterns of an input or an output.
func registerPatterns(flags *pflag.FlagSet, prefix, whose string, file *flow.File) {
	flags.Func(prefix+"pattern", "the pattern of a column of the "+whose+", as `FIELD=PATTERN`", func(s string) error {
		name, pattern, _ := strings.Cut(s, "=")
		if name == "" || pattern == "" {
			return errors.New("it takes a field and a pattern, such as Day=dd/MM/yyyy")
		}
		file.Patterns = append(file.Patterns, flow.Pair{Key: flow.Text{Value: name}, Value: flow.Text{Value: pattern}})
		return nil
	})
	patterns := []*flow.Text{&file.DatePattern, &file.TimePattern, &file.TimestampPattern, &file.NumberPattern}
	for i, kind := range []string{"date", "time", "timestamp", "number"} {
		flags.StringVar(&patterns[i].Value, prefix+kind+"-pattern", "", "the `PATTERN` of the "+whose+"'s "+kind+"s")
	}
}

func addName(to *flow.List) func(string) error {
	return func(name string) error {
		if name == "" {
			return errors.New("a name is empty")
		}
		*to = append(*to, flow.Text{Value: name})
		return nil
	}
}

func addNames(to *flow.List) func(string) error {
	return func(list string) (err error) {
		for name := range strings.SplitSeq(list, ",") {
			err = cmp.Or(err, addName(to)(strings.TrimSpace(name)))
		}
		return err
	}
}

func addWidths(read *flow.Read, list string) error {
	read.Format.Value = cmp.Or(read.Format.Value, "fixed")
	for pair := range strings.SplitSeq(list, ",") {
		name, width, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return errors.New("it takes a list such as Name=10,Qty=4")
		}
		read.Widths = append(read.Widths, flow.Pair{Key: flow.Text{Value: name}, Value: flow.Text{Value: width}})
	}
	return nil
}

func setCount(to *flow.Count) func(string) error {
	return func(s string) error {
		n, err := strconv.ParseUint(s, 10, 63)
		if err != nil {
			return errors.New("it takes a whole number, 0 or more")
		}
		*to = flow.Count{Value: int64(n), Set: true}
		return nil
	}
}

func setSwitch(to *flow.Switch) func(string) error {
	return func(s string) error {
		on, err := strconv.ParseBool(s)
		if err != nil {
			return errors.New("it takes true or false")
		}
		*to = flow.Switch{Value: on, Set: true}
		return nil
	}
}
