package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// size is the least that an input holds.
type size struct {
	bytes int64
	rows  int
}

// input returns the path of an input, which it generates on first use.
func (b *bench) input(least size, w workload) (string, error) {
	if w.JSONLines {
		return b.jsonLinesInput(least, w)
	}
	if w.Compression != "" {
		return b.compressed(least, w)
	}
	data, quoted := tables[w.Data], w.Quoted
	path := filepath.Join(b.dir, fmt.Sprintf("%s-%d-%d-%t.csv", w.Data, least.bytes, least.rows, quoted))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	out, random := bufio.NewWriterSize(file, 1<<16), rand.New(rand.NewPCG(1, 2))
	line := appendRow(nil, data.columns, quoted)
	for id, written := 0, int64(0); err == nil && (id <= least.rows || written < least.bytes); id++ {
		_, err = out.Write(line)
		written += int64(len(line))
		line = appendRow(line[:0], data.row(random, id+1), quoted)
		err = errors.Join(err, b.ctx.Err())
	}
	// Without the sync, writing the input back to disk would slow whichever program runs first.
	return path, errors.Join(err, out.Flush(), file.Sync(), file.Close())
}

func appendRow(line []byte, cells []string, quoted bool) []byte {
	for _, cell := range cells {
		if quoted || strings.ContainsAny(cell, `,"`) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		line = append(append(line, cell...), ',')
	}
	line[len(line)-1] = '\n'
	return line
}
