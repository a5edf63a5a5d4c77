package main

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// jsonLinesInput returns the path of a file that has the rows of a CSV input, which it writes on first use.
func (b *bench) jsonLinesInput(least size, w workload) (string, error) {
	w.JSONLines = false
	from, err := b.input(least, w)
	path := strings.TrimSuffix(from, ".csv") + "-" + w.name + ".jsonl"
	if _, missing := os.Stat(path); err != nil || missing == nil {
		return path, err
	}
	in, err := os.Open(from)
	if err != nil {
		return "", err
	}
	defer in.Close()
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	rows, out := csv.NewReader(in), bufio.NewWriterSize(file, 1<<16)
	names, err := rows.Read()
	for line := []byte(nil); err == nil; {
		var cells []string
		if cells, err = rows.Read(); err != nil {
			break
		}
		line = line[:0]
		for i, cell := range cells {
			// The generated text has nothing that Go and JSON would escape differently.
			format := ",%q:%q"
			if w.Numbers[names[i]] != "" {
				format = ",%q:%s"
			}
			line = fmt.Appendf(line, format, names[i], cell)
		}
		line[0] = '{'
		_, err = out.Write(append(line, "}\n"...))
		err = errors.Join(err, b.ctx.Err())
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return path, errors.Join(err, out.Flush(), file.Sync(), file.Close())
}
