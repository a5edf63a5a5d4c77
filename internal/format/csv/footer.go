package csv

import "bytes"

// MostFooterLines bounds the lines that are held back in case they are the footer.
const MostFooterLines = 10_000

// footerRecoder leaves out the last lines that aren't blank.
type footerRecoder struct {
	lines int
	held  []byte
	// due is the size at which held is next looked at.
	due int
}

func (r *footerRecoder) recode(dst, src []byte) ([]byte, error) {
	if r.held = append(r.held, src...); len(r.held) < r.due {
		return dst, nil
	}
	if dst, _ = r.finish(dst); len(r.held) > MostRecordBytes {
		return dst, errFooterTooLong
	}
	r.due = 2 * len(r.held)
	return dst, nil
}

// finish hands on the lines that have enough others below them.
func (r *footerRecoder) finish(dst []byte) ([]byte, error) {
	rows := r.held
	for range r.lines {
		rows = bytes.TrimRight(rows, " \t\r\n\x1A"+usualDelimiters)
		rows = rows[:bytes.LastIndexAny(rows, "\r\n")+1]
	}
	dst = append(dst, rows...)
	r.held = r.held[:copy(r.held, r.held[len(rows):])]
	return dst, nil
}
