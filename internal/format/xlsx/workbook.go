package xlsx

// This file finds a workbook's parts, and chooses among its sheets.

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// tab is a sheet as the workbook lists it. One that holds only a chart has no part.
type tab struct {
	name, part string
	hidden     bool
}

type workbook struct {
	*archive
	tabs                    []tab
	stringsPart, stylesPart string
	// from1904 says that dates count from then. uncalculated says that the writer left formulas for Excel to work out.
	from1904, uncalculated bool
}

var errLongList = fmt.Errorf("it has a list of more than %d items", mostListed)

// relation is a link from one part to another.
type relation struct{ kind, part string }

// relations returns a part's links, by their ids.
func (a *archive) relations(from string) (map[string]relation, error) {
	folder, name := path.Split(from)
	links := map[string]relation{}
	err := a.scan(folder+"_rels/"+name+".rels", func(x *scanner) {
		for x.next() {
			if len(links) > mostListed {
				x.fail(errLongList)
			} else if x.at("Relationship") {
				to := x.attribute("Target")
				if !strings.HasPrefix(to, "/") {
					to = path.Join(folder, to)
				}
				links[x.attribute("Id")] = relation{path.Base(x.attribute("Type")), to}
			}
		}
	})
	return links, err
}

func partOf(links map[string]relation, kind string) (part string) {
	for _, link := range links {
		if link.kind == kind && (part == "" || link.part < part) {
			part = link.part
		}
	}
	return part
}

func openWorkbook(a *archive) (*workbook, error) {
	if a.parts["_rels/.rels"] == nil {
		kind := "a ZIP archive"
		if a.parts["content.xml"] != nil {
			kind = "an OpenDocument file"
		}
		return nil, fmt.Errorf("%s is %s, and not an Excel workbook", a.name, kind)
	}
	links, err := a.relations("")
	if err != nil {
		return nil, a.damaged("its list of parts", err)
	}
	main := partOf(links, "officeDocument")
	if strings.HasSuffix(main, ".bin") {
		return nil, diag.WithHint(fmt.Errorf("%s is a binary workbook (.xlsb), which is not supported", a.name), "save it as .xlsx")
	}
	w := &workbook{archive: a}
	if links, err = a.relations(main); err == nil {
		w.stringsPart, w.stylesPart = partOf(links, "sharedStrings"), partOf(links, "styles")
		err = a.scan(main, func(x *scanner) { w.readTabs(x, links) })
	}
	if err == nil && len(w.tabs) == 0 {
		err = errors.New("there is none, so this is not an Excel workbook")
	}
	return w, a.damaged("its list of sheets", err)
}

func (w *workbook) readTabs(x *scanner, links map[string]relation) {
	for x.next() {
		switch {
		case len(w.tabs) > mostListed:
			x.fail(errLongList)
		case x.at("workbookPr"):
			w.from1904 = w.from1904 || x.isTrue("date1904")
		case x.at("calcPr"):
			w.uncalculated = x.isTrue("fullCalcOnLoad")
		case x.at("sheet"):
			t := tab{name: x.attribute("name"), hidden: x.raw("state") == "hidden" || x.raw("state") == "veryHidden"}
			if link, found := links[x.raw("id")]; link.kind == "worksheet" {
				t.part = link.part
			} else if !found && !t.hidden {
				x.fail(fmt.Errorf("the sheet %s has no part", diag.Quote(t.name)))
			}
			w.tabs = append(w.tabs, t)
		}
	}
}

func (t tab) String() string { return "sheet " + diag.Quote(t.name) }

// choose returns the sheets to read, and says which have data and are left out without being asked.
func (w *workbook) choose(wanted []string) (chosen []tab, notice string, _ error) {
	if len(wanted) == 0 {
		return w.chooseFirst()
	}
	for _, name := range wanted {
		tabs, err := w.find(name)
		if err != nil {
			return nil, "", err
		}
		for _, t := range tabs {
			if slices.Contains(chosen, t) {
				return nil, "", fmt.Errorf("%s: the %s is chosen twice", w.name, t)
			}
			chosen = append(chosen, t)
		}
	}
	return chosen, "", nil
}

func (w *workbook) find(name string) ([]tab, error) {
	if name == AllSheets {
		return slices.DeleteFunc(slices.Clone(w.tabs), func(t tab) bool { return t.part == "" }), nil
	}
	at := slices.IndexFunc(w.tabs, func(t tab) bool { return t.name == name })
	if at < 0 {
		at = slices.IndexFunc(w.tabs, func(t tab) bool { return strings.EqualFold(strings.TrimSpace(t.name), strings.TrimSpace(name)) })
	}
	if position, ok := smallNumber(name); at < 0 && ok && position <= len(w.tabs) {
		at = position - 1
	}
	switch {
	case at < 0:
		return nil, diag.WithHint(fmt.Errorf("%s has no sheet %s", w.name, diag.Quote(name)), "its sheets are %s", listTabs(w.tabs))
	case w.tabs[at].part == "":
		return nil, fmt.Errorf("%s: the %s holds a chart, and no cells", w.name, w.tabs[at])
	}
	return w.tabs[at : at+1], nil
}

// chooseFirst takes the first sheet that has data, and a hidden one only if there is no other.
func (w *workbook) chooseFirst() (_ []tab, notice string, _ error) {
	filled, _ := w.find(AllSheets)
	if len(filled) > 1 {
		var failure error
		filled = slices.DeleteFunc(filled, func(t tab) bool {
			has, err := w.hasData(t)
			if failure == nil {
				failure = w.damaged(t.String(), err)
			}
			return !has
		})
		if failure != nil {
			return nil, "", failure
		}
	}
	if len(filled) <= 1 {
		return filled, "", nil
	}
	at := max(slices.IndexFunc(filled, func(t tab) bool { return !t.hidden }), 0)
	first := filled[at]
	notice = fmt.Sprintf("%s: reading only the %s, and not %s (--sheet chooses, and --sheet '*' reads all)", w.name, first, listTabs(slices.Delete(filled, at, at+1)))
	return []tab{first}, notice, nil
}

func (w *workbook) hasData(t tab) (has bool, _ error) {
	err := w.scan(t.part, func(x *scanner) {
		for !has && x.next() && (x.name != "sheetData" || !x.closes) {
			has = x.at("v") || x.at("is") || x.at("f")
		}
	})
	return has, err
}

func listTabs(tabs []tab) string {
	const mostNamed = 12
	var names []string
	for _, t := range tabs[:min(len(tabs), mostNamed)] {
		names = append(names, diag.Quote(t.name))
	}
	if len(tabs) > mostNamed {
		names = append(names, fmt.Sprintf("and %d more", len(tabs)-mostNamed))
	}
	return strings.Join(names, ", ")
}
