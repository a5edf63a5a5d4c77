package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/output"
)

// format is a way to lay out a file.
type format struct {
	name       string
	extensions []string
	// delimiter is 0 where the file settles it.
	delimiter byte
	// options holds the keys that it has beyond those of any format, with blanks between them.
	options string
	// check, unless it is nil, refuses values of those keys, whether or not the file is there.
	check func(flow.File) error
	// open and create are for a format that isn't text. open is given a file of which nothing has been read, and closes it.
	open   func(e *Env, ctx context.Context, in *input.File, r *flow.Read, options csv.ReadOptions) (Source, error)
	create func(e *Env, out *output.File, file flow.File) (engine.Target, error)
}

// formats starts with the one that a file of any other extension has.
var formats = []format{
	{name: "csv", extensions: []string{"csv"}, options: delimitedOptions},
	{name: "tsv", extensions: []string{"tsv", "tab"}, delimiter: '\t', options: delimitedOptions},
	{name: "lines", options: textOptions},
	{name: "fixed", options: textOptions + "widths cut_long"},
	{name: "json", extensions: []string{"json"}, options: jsonOptions},
	{name: "jsonl", extensions: []string{"jsonl", "ndjson"}, options: jsonOptions + "append"},
}

// otherFormats holds the extensions that are recognised only so that such a file is never taken for CSV.
var otherFormats = map[string]string{
	"xml":  "XML",
	"avro": "Avro", "orc": "ORC",
	"xlsb": "binary Excel",
	"tar":  "tar", "tgz": "tar", "gz": "twice compressed", "zst": "twice compressed", "bz2": "bzip2", "xz": "xz", "zip": "zip",
}

// FormatNames returns the names of the formats.
func FormatNames() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

func formatOf(file flow.File) (format, error) {
	if err := refuseDatabase(file); err != nil {
		return format{}, err
	}
	names := FormatNames()
	hint := "the formats are: " + strings.Join(names, ", ")
	if name := file.Format; name.Value != "" {
		bare, _ := compression.Cut(name.Value)
		if i := slices.Index(names, strings.ToLower(bare)); i >= 0 {
			return formats[i], nil
		}
		return format{}, diag.Errorf(name.At, "the format %s is not supported", diag.Quote(name.Value)).Hint("%s", hint)
	}
	bare, _ := compression.Cut(file.Path.Value)
	ending := extension(bare)
	if other := otherFormats[ending]; other != "" {
		return format{}, diag.Errorf(file.Path.At, "%s: %s files are not supported", file.Path.Value, other).Hint("%s", hint)
	}
	i := slices.IndexFunc(formats, func(f format) bool { return slices.Contains(f.extensions, ending) })
	return formats[max(i, 0)], nil
}

// refuseDatabase keeps a database from being taken for a text file. Its error has no place, as a URL may hold a password.
func refuseDatabase(file flow.File) error {
	const hint = "a database is read or written by a flow's step, as {database: URL, table: T}; SQLite's URL is sqlite:PATH"
	scheme, _, hasScheme := strings.Cut(strings.ToLower(file.Path.Value), ":")
	if hasScheme && among("postgres postgresql mysql sqlite", scheme) {
		return diag.WithHint(fmt.Errorf("a path that starts with %s: names a database, not a file", scheme), hint)
	}
	if file.Format.Value == "" && among("db sqlite sqlite3 duckdb", extension(file.Path.Value)) {
		return diag.Errorf(file.Path.At, "%s is named like a database, not a file of rows", file.Path.Value).Hint(hint).Hint("if it is such a file, name its format")
	}
	return nil
}

// compressionOf returns how a file is compressed: as its format ends, or else as its name does.
func compressionOf(file flow.File) compression.Method {
	_, method := compression.Cut(file.Format.Value)
	if method == compression.None {
		_, method = compression.Cut(file.Path.Value)
	}
	return method
}

// checkedFormat returns a file's format, unless that lacks one of the given options.
func checkedFormat(file flow.File, given flow.List, reading bool) (format, error) {
	f, err := formatOf(file)
	if err == nil {
		err = cmp.Or(f.checkOptions(file, given, reading), checkJSON(file, given, reading))
	}
	if err == nil && f.check != nil {
		err = f.check(file)
	}
	return f, err
}
