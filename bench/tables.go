package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// race prints a table of every program's time on every workload. programs[0] is rowsmith.
func (b *bench) race(title string, least size, workloads []workload, programs []program) error {
	header := []string{"Workload", programs[0].name}
	for _, peer := range programs[1:] {
		header = append(header, peer.name, "Ratio")
	}
	printHeader(title, header...)
	for _, w := range workloads {
		in, err := b.input(least, w)
		if err != nil {
			return err
		}
		j := job{workload: w, in: in, out: filepath.Join(b.dir, "out"+w.extension())}
		own, err := b.best(programs[0], j)
		if err != nil {
			return err
		}
		row := []string{w.name, own.String()}
		j.reference, j.out = j.out, filepath.Join(b.dir, "peer"+w.extension())
		for _, peer := range programs[1:] {
			if peer.runs != nil && !peer.runs(w) {
				row = append(row, "", "")
				continue
			}
			r, err := b.best(peer, j)
			if err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			row = append(row, r.String(), fmt.Sprintf("%.1fx", r.time.Seconds()/own.time.Seconds()))
		}
		printRow(row...)
	}
	return nil
}

// memory prints rowsmith's peak on the input and on one of ten times the size.
func (b *bench) memory(workloads []workload, rowsmith program) error {
	sizes := []float64{b.megabytes, 10 * b.megabytes}
	printHeader("rowsmith's peak memory", "Workload", fmt.Sprintf("%g MB in", sizes[0]), fmt.Sprintf("%g MB in", sizes[1]))
	once := *b
	once.runs = 1
	for _, w := range workloads {
		row := []string{w.name}
		for _, megabytes := range sizes {
			in, err := b.input(size{bytes: int64(megabytes * 1e6)}, w)
			if err != nil {
				return err
			}
			j := job{workload: w, in: in, out: filepath.Join(b.dir, "out"+w.extension())}
			r, err := once.best(rowsmith, j)
			if err == nil {
				err = os.Remove(j.out)
			}
			if err == nil && (w.Quoted || w.extension() != ".csv" || w.Data != "customers") {
				err = os.Remove(in) // few workloads share it, and there wouldn't be room for all
			}
			if err != nil {
				return err
			}
			row = append(row, r.String())
		}
		printRow(row...)
	}
	if len(b.workloads) > 0 {
		return nil
	}
	return b.formatMemory()
}

func (r result) String() string {
	if r.peak == 0 {
		return seconds(r.time)
	}
	return fmt.Sprintf("%s, %.0f MB", seconds(r.time), float64(r.peak)/1e6)
}

func seconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", 1000*d.Seconds())
	}
	return fmt.Sprintf("%.3f s", d.Seconds())
}

const cellWidth = 17

// printHeader starts a Markdown table.
func printHeader(title string, cells ...string) {
	fmt.Printf("\n%s\n\n", title)
	printRow(cells...)
	fmt.Println(strings.Repeat("|"+strings.Repeat("-", cellWidth+2), len(cells)) + "|")
}

func printRow(cells ...string) {
	for _, cell := range cells {
		fmt.Printf("| %-*s ", cellWidth, cell)
	}
	fmt.Println("|")
}
