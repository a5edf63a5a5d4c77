// Package exectest holds what the tests of several languages ask of a compiled program.
package exectest

import (
	"testing"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// AllocatesNothing fails the test unless a program, once it is warm, takes a row of cells with no allocation.
func AllocatesNothing(t *testing.T, name string, program *tree.Program, cells []string) {
	t.Helper()
	worker, err := exec.NewWorker(t.Context(), program, sandbox.New())
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var batch record.Batch
	run := func() {
		batch.Reset()
		batch.Len, batch.Lines = 1, append(batch.Lines, 1)
		for column, cell := range cells {
			values := batch.NewValues(1)
			values[0] = value.OfCell(cell, column)
			batch.Columns = append(batch.Columns, record.Column{Values: values})
		}
		if err := worker.Run(&batch, false, nil); err != nil || batch.Len != 1 {
			t.Fatalf("%s: %v %v", name, err, batch.Rejects)
		}
	}
	run()
	if allocations := testing.AllocsPerRun(10, run); allocations > 0 {
		t.Errorf("%s allocates %v times for a row", name, allocations)
	}
}
