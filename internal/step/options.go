package step

// This file says which format has which options.

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
)

// Groups of a step's keys, with blanks between them.
const (
	anyFormatOptions = "path format types master also match exclude recurse optional file_field row_field create_folder "
	patternOptions   = "patterns date_pattern time_pattern timestamp_pattern "
	spellingOptions  = patternOptions + "number_pattern decimal date_order first_year "
	textOptions      = spellingOptions + "encoding header null_text skip skip_footer skip_blank columns line_ending last_line append skip_empty "
	delimitedOptions = textOptions + "delimiter quote escape quoting quoted bare_nulls titles pad_short cut_long"
	jsonOptions      = patternOptions + "encoding date_order first_year "
	writingOptions   = "line_ending quoting quoted bare_nulls titles last_line append skip_empty keep_sheets template protect create_folder compression"
)

func among(options, name string) bool { return slices.Contains(strings.Fields(options), name) }

// checkOptions refuses the first of the given options that the format doesn't have.
func (f format) checkOptions(file flow.File, given flow.List, reading bool) error {
	for _, option := range given {
		switch name := option.Value; {
		case reading && among(writingOptions, name):
			return diag.Errorf(option.At, "%s is for writing", name)
		case name == "titles" && file.Header.Off():
			return diag.Errorf(option.At, "titles are for a header, and there is none")
		case !among(anyFormatOptions+f.options, name):
			var have []string
			for _, other := range formats {
				if among(other.options, name) {
					have = append(have, other.name)
				}
			}
			return diag.Errorf(option.At, "the format %s has no option %s", f.name, name).Hint("it is for %s", strings.Join(have, ", "))
		}
	}
	return nil
}
