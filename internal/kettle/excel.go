package kettle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/convert"
)

func init() {
	register(translator{types: []string{"ExcelInput"}, role: source, translate: excelInput})
	register(translator{types: []string{"TypeExitExcelWriterStep", "TypeExitExcelWriterTransform"}, role: target, translate: excelWriter})
}

// cellName returns the name of a cell, such as B3, from its column and row, which count from 0.
func cellName(column, row int) string {
	letters := ""
	for n := max(column, 0) + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(max(row, 0)+1)
}

func excelInput(s *step) {
	fields, lines := s.columns()
	names := s.fields.names()
	files := s.inputFiles(s.Text("filefield") != "")
	format := s.workbookFormat()
	header := 0
	if s.Bool("header") {
		header = 1
	}
	var sheets List
	var starts []string
	for _, e := range s.All("sheets/sheet") {
		starts = append(starts, cellName(e.Int("startcol", 0), e.Int("startrow", 0)+header))
		if name := e.Text("name"); name != "" {
			sheets = append(sheets, s.expand(name))
		}
	}
	if starts = slices.Compact(starts); len(starts) > 1 {
		s.refuse("sheets that start at different cells", "")
	}
	var sheet any = sheets
	if len(sheets) == 0 {
		sheet = "*"
	} else if len(sheets) == 1 {
		sheet = sheets[0]
	}
	spec := append(files.spec, M("format", format, "sheet", sheet, "range", append(starts, cellName(0, header))[0], "header", Keep(false),
		"columns", names, "cut_long", true, "stop_at_blank", s.Bool("stoponempty"))...)
	if !s.Bool("noempty") && !s.Bool("stoponempty") {
		spec = spec.Set("skip_blank", Keep(false))
	}
	s.Ignore("encoding")
	if password := s.Text("password"); unmask(password) != "" {
		s.refuse("a workbook with a password", "")
	}
	files.name(s.Text("filefield"))
	if name := s.Text("sheetfield"); name != "" {
		text := newField(name, kString)
		text.length = 250
		spec = spec.Set("sheet_field", s.fields.add(text).name)
	}
	spec = spec.Set("row_field", s.rowNumber(s.Text("rownumfield")))
	facts := files.facts()
	s.add("read", spec.Set("file_field", files.field))
	s.limit(s.Text("limit"))
	if facts(); files.wanted && s.Text("sheetfield") != "" {
		s.add("select", s.fields.names())
	}
	changes := make([]change, len(fields))
	for i, f := range fields {
		rule := convert.Rule{To: convert.Type(f.kind), Mask: f.mask, Decimal: f.decimal, Group: f.group, Currency: f.currency, Trim: f.trim, Cells: true,
			Strict: s.Bool("strict_types")}
		changes[i] = change{Rule: withoutDefaults(rule, unknown), to: f, repeat: lines[i].Bool("repeat")}
	}
	s.convertOrIgnore(changes)
}

// workbookFormat goes by the files' extensions, or if they have none by the library that Kettle reads them with.
func (s *step) workbookFormat() string {
	library, format := strings.ToUpper(cmp.Or(s.Text("spreadsheet_type"), "JXL")), ""
	for _, e := range slices.Concat(s.All("file/name|files/file/name"), s.All("file/filemask|files/file/filemask")) {
		if extension := strings.ToLower(filepath.Ext(strings.TrimSuffix(e.Text(""), "$"))); extension == ".xls" || extension == ".ods" || extension == ".xlsx" && format == "" {
			format = extension[1:]
		}
	}
	return cmp.Or(format, map[string]string{"JXL": "xls", "ODS": "ods"}[library], "xlsx")
}

func excelWriter(s *step) {
	listed := s.listedFields()
	s.starve(listed)
	extension := strings.ToLower(cmp.Or(s.Text("file/extention|file/extension"), "xls"))
	if extension != "xlsx" {
		s.refuse("a workbook in the format "+extension, "workbooks in the format %s are not supported; write xlsx", extension)
	}
	// These only say how the sheet looks, or how to write into one that exists, which is refused.
	s.Ignore("add_to_result_filenames", "file/autosizecolums", "file/autosizecolumns", "file/stream_data",
		"file/password", "file/protected_by", "file/retain_null_values", "file/create_parent", "file/createParentFolder", "file/extension", "makeSheetActive", "rowWritingMethod",
		"forceFormulaRecalculation", "leaveExistingStylesUnchanged", "appendLines", "appendOffset", "appendEmpty", "appendOmitHeader",
		"template/filename", "template/sheetname", "template/hidden", "extend_data_validation", "file/filename_field", "fields/field/type")
	spec := M("path", s.outputPath("."+extension), "format", "xlsx", "sheet", s.expand(s.Text("file/sheetname")), "create_folder", true,
		"skip_empty", s.Bool("file/do_not_open_newfile_init"))
	if start := strings.TrimSpace(s.Text("startingCell")); start != "" && start != "A1" {
		spec = spec.Set("range", s.expand(start))
	}
	if !s.Bool("header") {
		spec = spec.Set("header", Keep(false))
	}
	spec = append(spec, s.workbookBase()...)
	var names, titles []string
	for _, e := range listed {
		names, titles = append(names, s.field(e.Text("name")).name), append(titles, cmp.Or(e.Text("title"), e.Text("name")))
	}
	s.aside(func() {
		formats := Map{}
		if len(listed) > 0 {
			for i, column := range s.keepOnly(names, titles, &spec) {
				formats = formats.Set(column, listed[i].Text("format"))
			}
		}
		s.add("write", spec.Set("patterns", formats))
	})
	s.leaveIfLast()
}

// workbookBase returns the keys that put the sheet among those of a workbook that exists, and that lock it.
func (s *step) workbookBase() Map {
	keys := M("keep_sheets", strings.EqualFold(s.Text("file/if_file_exists"), "reuse"))
	if s.Bool("template/enabled") {
		keys = keys.Set("template", s.path(s.Text("template/filename")))
	}
	if strings.EqualFold(s.Text("file/if_sheet_exists"), "reuse") && len(keys) > 0 {
		s.refuse("writing into a sheet that exists", "")
	}
	if !s.Bool("file/protect_sheet") {
		return keys
	}
	password := unmask(s.Text("file/password"))
	if password != "" && !hasVariable(password) {
		const name = "SHEET_PASSWORD"
		p := s.params.find(name)
		if p.declared && p.preset != password {
			s.refuse("sheets with different passwords", "")
		}
		p.declared, p.preset, password = true, password, "${"+name+"}"
	}
	return keys.Set("protect", Keep(s.expand(password)))
}
