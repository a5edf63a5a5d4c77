package xlsx

import (
	"archive/zip"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// edit is what changes in a workbook to make room for a sheet. All that it doesn't know stays as it is.
type edit struct {
	// parts holds the new text of parts. One that is empty is dropped.
	parts map[string]string
	// sheet is the part for the new sheet, and styles the numbers that its styles get.
	sheet  string
	styles []int
}

const (
	typesPart     = "[Content_Types].xml"
	bookPart      = "xl/workbook.xml"
	bookLinksPart = "xl/_rels/workbook.xml.rels"
)

var errUnusual = errors.New("its parts aren't laid out as Excel's are")

func readPart(archive *zip.Reader, name string) (string, error) {
	const mostBytes = 64 << 20
	part, err := archive.Open(name)
	if err != nil {
		return "", errUnusual
	}
	defer part.Close()
	text, err := io.ReadAll(io.LimitReader(part, mostBytes))
	if len(text) == mostBytes {
		err = errUnusual
	}
	return string(text), err
}

func planEdit(base, fresh *zip.Reader, name string) (e *edit, err error) {
	e = &edit{parts: map[string]string{}}
	for part, closing := range map[string]string{typesPart: "</Types>", bookPart: "</sheets>", bookLinksPart: "</Relationships>", stylesPart: "</cellXfs>"} {
		if e.parts[part], err = readPart(base, part); err != nil {
			return nil, err
		} else if !strings.Contains(e.parts[part], closing) {
			return nil, errUnusual
		}
	}
	styles, err := readPart(fresh, stylesPart)
	if err != nil {
		return nil, err
	}
	e.addStyles(styles)
	// The order in which to calculate may name cells that are gone. Excel makes it again.
	e.parts["xl/calcChain.xml"] = ""
	for _, part := range []string{typesPart, bookLinksPart} {
		e.parts[part] = regexp.MustCompile(`<[^<>]*calcChain[^<>]*/>`).ReplaceAllString(e.parts[part], "")
	}
	return e, e.placeSheet(base, name)
}

func tags(text, name string) []string {
	return regexp.MustCompile(`<`+name+`[\s/>][^<>]*`).FindAllString(text, -1)
}

func attribute(tag, name string) string {
	if found := regexp.MustCompile(`[\s:]` + name + `="([^"]*)"`).FindStringSubmatch(tag); found != nil {
		return html.UnescapeString(found[1])
	}
	return ""
}

func (e *edit) insert(part, before, text string) {
	e.parts[part] = strings.Replace(e.parts[part], before, text+before, 1)
}

// placeSheet takes the part of the sheet that has the name, or adds a sheet after the others.
func (e *edit) placeSheet(base *zip.Reader, name string) error {
	last := 0
	for _, tab := range tags(e.parts[bookPart], "sheet") {
		id, _ := strconv.Atoi(attribute(tab, "sheetId"))
		if last = max(last, id); !strings.EqualFold(attribute(tab, "name"), name) {
			continue
		}
		for _, link := range tags(e.parts[bookLinksPart], "Relationship") {
			if target := attribute(link, "Target"); attribute(link, "Id") == attribute(tab, "id") && strings.HasSuffix(attribute(link, "Type"), "/worksheet") {
				if e.sheet = path.Join("xl", target); path.IsAbs(target) {
					e.sheet = target[1:]
				}
				e.parts[e.sheet], e.parts[path.Join(path.Dir(e.sheet), "_rels", path.Base(e.sheet)+".rels")] = "", ""
				// Formulas on other sheets may use this one's cells.
				e.parts[bookPart] = regexp.MustCompile(`<calcPr\b[^<>]*/>`).ReplaceAllString(e.parts[bookPart], `<calcPr fullCalcOnLoad="1"/>`)
				return nil
			}
		}
		return errUnusual
	}
	for taken := true; taken; {
		last++
		e.sheet = fmt.Sprintf("xl/worksheets/sheet%d.xml", last)
		taken = slices.ContainsFunc(base.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, e.sheet) })
	}
	e.insert(bookPart, "</sheets>", fmt.Sprintf(`<sheet xmlns:r="%s" name="%s" sheetId="%d" r:id="added%[3]d"/>`, relationSpace, html.EscapeString(name), last))
	e.insert(bookLinksPart, "</Relationships>", fmt.Sprintf(`<Relationship Id="added%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, last, relationSpace))
	e.insert(typesPart, "</Types>", `<Override PartName="/`+e.sheet+`" ContentType="`+mediaType+`worksheet+xml"/>`)
	return nil
}

// addStyles adds the number formats of the new sheet's styles, but for those that an earlier run has added.
func (e *edit) addStyles(fresh string) {
	within := func(text, name string) string {
		_, rest, _ := strings.Cut(text, "<"+name)
		rest, _, _ = strings.Cut(rest, "</"+name+">")
		return rest
	}
	styles := regexp.MustCompile(`<numFmts\b[^<>]*/>`).ReplaceAllString(e.parts[stylesPart], "")
	if e.parts[stylesPart] = styles; !strings.Contains(styles, "</numFmts>") {
		e.insert(stylesPart, "<fonts", "<numFmts></numFmts>")
	}
	const firstOwnFormat = 164
	ids, next, renumbered := map[string]string{}, firstOwnFormat, map[string]string{}
	for _, format := range tags(styles, "numFmt") {
		id, _ := strconv.Atoi(attribute(format, "numFmtId"))
		next = max(next, id+1)
	}
	for _, format := range tags(within(styles, "numFmts"), "numFmt") {
		ids[attribute(format, "formatCode")] = attribute(format, "numFmtId")
	}
	for _, format := range tags(fresh, "numFmt") {
		code := attribute(format, "formatCode")
		if ids[code] == "" {
			ids[code], next = strconv.Itoa(next), next+1
			e.insert(stylesPart, "</numFmts>", `<numFmt numFmtId="`+ids[code]+`" formatCode="`+html.EscapeString(code)+`"/>`)
		}
		renumbered[attribute(format, "numFmtId")] = ids[code]
	}
	known := tags(within(styles, "cellXfs"), "xf")
	for _, style := range tags(within(fresh, "cellXfs"), "xf") {
		id := attribute(style, "numFmtId")
		if own := renumbered[id]; own != "" {
			id = own
		}
		style = `<xf numFmtId="` + id + `" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"/`
		if !slices.Contains(known, style) {
			known = append(known, style)
			e.insert(stylesPart, "</cellXfs>", style+">")
		}
		e.styles = append(e.styles, slices.Index(known, style))
	}
	for list, item := range map[string]string{"numFmts": "numFmt", "cellXfs": "xf"} {
		count := len(tags(within(e.parts[stylesPart], list), item))
		e.parts[stylesPart] = regexp.MustCompile(`<`+list+`\b[^<>]*>`).ReplaceAllString(e.parts[stylesPart], fmt.Sprintf(`<%s count="%d">`, list, count))
	}
}

// copyRest writes every part but the new sheet.
func (e *edit) copyRest(base *zip.Reader, archive *zip.Writer) error {
	for _, name := range slices.Sorted(maps.Keys(e.parts)) {
		if e.parts[name] == "" {
			continue
		}
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, e.parts[name])
		}
		if err != nil {
			return err
		}
	}
	for _, file := range base.File {
		if _, changed := e.parts[file.Name]; !changed {
			if err := archive.Copy(file); err != nil {
				return err
			}
		}
	}
	return nil
}
