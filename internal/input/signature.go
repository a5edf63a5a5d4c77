package input

import "bytes"

// Binary names the kind of file that starts with these bytes, if no text would.
func Binary(start []byte) string {
	for _, format := range [...]struct{ signature, name string }{
		{"\x1f\x8b", "a gzip file"}, {"\x28\xb5\x2f\xfd", "a Zstandard file"}, {"\xfd7zXZ\x00", "an xz file"},
		{"PK\x03\x04", "a ZIP archive or an Excel workbook"}, {"\xd0\xcf\x11\xe0", "an old Excel workbook"},
		{"PAR1\x15", "a Parquet file"}, {"ARROW1\x00", "an Arrow file"}, {"\xff\xff\xff\xff", "an Arrow stream"},
		{"SQLite format 3\x00", "a SQLite database"}, {"%PDF-1.", "a PDF file"},
	} {
		if bytes.HasPrefix(start, []byte(format.signature)) {
			return format.name
		}
	}
	return ""
}
