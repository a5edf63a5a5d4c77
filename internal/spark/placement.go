package spark

// This file says where each kind of step runs. Whatever it doesn't list is refused, or is left to this machine.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

// placement is where a step or a stage runs.
type placement uint8

const (
	// spread is many tasks, alone is one, and home is the process that the user started.
	spread placement = iota
	alone
	home
)

// Kinds of step, formats and options, with blanks between them.
const (
	scriptKinds = "groovy javascript focus phixscript compute filter route "
	otherKinds  = "read write rows generate udf sql sort unique group join split unpivot split_columns fill sequence select drop rename copy cast constants " +
		"limit discard lookup construct status case mask pad minimize_whitespace remove_substring substring trim truncate " +
		"list_create list_copy list_rename list_sort list_sum convert extract absent pass unsupported"

	spreadFormats = "csv tsv lines fixed json jsonl parquet"
	spreadOptions = "path format delimiter encoding header quote escape null_text widths decimal " +
		"patterns date_pattern time_pattern timestamp_pattern number_pattern "
	spreadReading = spreadOptions + "types master also file_field row_field skip skip_footer skip_blank columns pad_short cut_long date_order first_year "
	// listingOptions choose among the files of this machine.
	listingOptions = "match exclude recurse optional"
	spreadWriting  = spreadOptions + "compression line_ending quoting quoted last_line skip_empty create_folder"
)

func among(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

// unlisted returns the first of a file's options, or its format, that the executors aren't known to handle.
func unlisted(file flow.File, given flow.List, options string) (flow.Text, bool) {
	if name, compressed := step.FormatOf(file); !among(spreadFormats, name) || compressed && name == "parquet" {
		return flow.Text{Value: "its format", At: file.Path.At}, true
	}
	for _, option := range given {
		if !among(options, option.Value) {
			return flow.Text{Value: "the option " + option.Value, At: option.At}, true
		}
	}
	return flow.Text{}, false
}

func refuseURL(what flow.Text, path string) error {
	return diag.Errorf(what.At, "%s is supported on Spark only for a file of this machine, and not for %s", what.Value, path)
}

// checkKinds refuses the steps that can't run on Spark, whatever their rows are.
func checkKinds(f *flow.Flow) error {
	for _, s := range f.Steps {
		switch {
		case !among(scriptKinds+otherKinds, s.Kind()):
			return diag.Errorf(s.At, "the %s step is not supported on Spark", s.Kind()).Hint("use rowsmith run for this flow")
		case s.SQL != nil && s.Inputs == nil:
			return diag.Errorf(s.At, "on Spark, an sql step needs the rows of a step above it")
		case s.SQL != nil && s.Errors != nil:
			return diag.Errorf(s.At, "on Spark, an sql step can't have errors")
		}
	}
	return nil
}

// place returns where a step runs that takes rows and gives rows, once those are in the order that it asks for.
func place(f *flow.Flow, s *flow.Step, built step.Built) (placement, error) {
	why, isScript, call := "", among(scriptKinds, s.Kind()), outsideCall(f, s)
	transform, isTransform := built.(step.Transform)
	if isTransform {
		why = step.WhyStateful(s, transform)
	}
	switch {
	case call.Source != nil && len(s.OrderBy) == 0:
		return 0, diag.Errorf(call, "step %s can't be spread over Spark: it calls %s, which reaches outside the flow",
			diag.Quote(s.Name.Value), strings.TrimRight(call.Text(), " \t(")).Hint("give the step order_by; it then runs once, on this machine")
	case call.Source != nil:
		return home, nil
	case why != "" && isScript && len(s.OrderBy) == 0:
		return 0, diag.Errorf(s.At, "step %s can't be spread over Spark: %s", diag.Quote(s.Name.Value), why).
			Hint("give the step order_by, and partition_by if its rows can be split into groups that don't affect each other").
			Hint("for the order of the input, give the read step `row_field: Row`, and this step `order_by: Row`")
	case why != "" && len(s.PartitionBy) == 0, !isTransform && (s.Sort == nil || s.Errors != nil):
		return alone, nil
	case s.Join != nil && !among("inner left cross", cmp.Or(s.Join.Type.Value, "inner")):
		return alone, nil
	}
	return spread, nil
}

const outsideCalls = `\bnew\s+(?:[\w.]+\.)?(?:File|FileReader|FileWriter|FileInputStream|FileOutputStream)\s*\(|\b(?:fileExists|isFile|isFolder|getFileSize|` +
	`getShortFilename|getFileExtension|getParentFoldername|getLastModifiedTime|loadFileContent|appendToFile|touch|createFolder|deleteFile|` +
	`copyFile|moveFile|execProcess|resolveIP)\s*\(`

// outsideCall returns where a step's scripts, or the function files, use a file, a process or the network. A use that it
// misses fails the run, as the sandbox of an executor has none of those.
func outsideCall(f *flow.Flow, s *flow.Step) diag.Span {
	scripts := s.Scripts()
	if len(scripts) == 0 {
		return diag.Span{}
	}
	for _, path := range f.Functions {
		scripts = append(scripts, flow.Script{File: path})
	}
	calls := regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|"(?:[^"\\\n$]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(` + outsideCalls + `)`)
	for _, script := range scripts {
		src, err := f.Source(script)
		if err != nil {
			continue
		}
		for _, at := range calls.FindAllStringSubmatchIndex(src.Text, -1) {
			if at[2] >= 0 {
				return diag.Span{Source: src, Start: at[2], End: at[3]}
			}
		}
	}
	return diag.Span{}
}
