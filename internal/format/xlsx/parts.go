package xlsx

// This file is the parts of a workbook that are the same in all that a target writes.

const (
	declaration   = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	mainSpace     = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	packageSpace  = "http://schemas.openxmlformats.org/package/2006/"
	mediaType     = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	sheetPart  = "xl/worksheets/sheet1.xml"
	stylesPart = "xl/styles.xml"

	typesXML = declaration + `<Types xmlns="` + packageSpace + `content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + mediaType + `sheet.main+xml"/>` +
		`<Override PartName="/` + sheetPart + `" ContentType="` + mediaType + `worksheet+xml"/>` +
		`<Override PartName="/` + stylesPart + `" ContentType="` + mediaType + `styles+xml"/></Types>`

	rootLinksXML = declaration + `<Relationships xmlns="` + packageSpace + `relationships">` +
		`<Relationship Id="rId1" Type="` + relationSpace + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`

	bookLinksXML = declaration + `<Relationships xmlns="` + packageSpace + `relationships">` +
		`<Relationship Id="rId1" Type="` + relationSpace + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + relationSpace + `/styles" Target="styles.xml"/></Relationships>`

	// bookXML takes the sheet's name.
	bookXML = declaration + `<workbook xmlns="` + mainSpace + `" xmlns:r="` + relationSpace + `">` +
		`<sheets><sheet name="%s" sheetId="1" r:id="rId1"/></sheets></workbook>`

	// stylesXML takes the list of number formats, and the count and the items of the cells' styles.
	stylesXML = declaration + `<styleSheet xmlns="` + mainSpace + `">%s` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="%d">%s</cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`

	sheetStart = declaration + `<worksheet xmlns="` + mainSpace + `">`
	sheetEnd   = `</sheetData></worksheet>`
)
