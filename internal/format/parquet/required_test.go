package parquet

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// vouched is a table whose first column is required.
type vouched struct{ *table }

func (vouched) NeverNull(*record.Shape) bool { return true }

func requiredTable() vouched {
	source := sampleTable(50, 20)
	source.schema[0].Settle(record.Shape{Type: record.Integer, NeverNull: true})
	return vouched{source}
}

func TestAColumnStaysRequiredAndIsCopiedUnlessNullsMayJoinIt(t *testing.T) {
	dir := t.TempDir()
	required, optional, other, to := filepath.Join(dir, "r.parquet"), filepath.Join(dir, "o.parquet"), filepath.Join(dir, "x.parquet"), filepath.Join(dir, "to.parquet")
	renamed := sampleTable(3, 3)
	renamed.schema[0].Name = "other"
	for path, source := range map[string]engine.Source{required: requiredTable(), optional: sampleTable(3, 3), other: renamed} {
		must(t, drain(source, leaveAlone, newTarget(t, path, "zstd"), 1))
	}
	type graph = *engine.Graph
	read := func(g graph, paths ...string) *engine.Node {
		series, err := engine.NewSeries(t.Context(), paths, "", func(_ context.Context, i int) (engine.OpenSource, error) { return openSource(paths[i], false) })
		must(t, err)
		t.Cleanup(func() { series.Close() })
		return g.AddSource("read", series)
	}
	ignore := func(*record.Batch) error { return nil }
	for name, c := range map[string]struct {
		rows func(g graph) *engine.Node
		want bool
	}{
		"alone":                 {func(g graph) *engine.Node { return read(g, required) }, true},
		"twice in a pattern":    {func(g graph) *engine.Node { return read(g, required, required) }, true},
		"optional in a pattern": {func(g graph) *engine.Node { return read(g, required, optional) }, false},
		"absent in a pattern":   {func(g graph) *engine.Node { return read(g, required, other) }, false},
		"merged with its like":  {func(g graph) *engine.Node { return g.Merge(read(g, required), read(g, required)) }, true},
		"optional in a merge":   {func(g graph) *engine.Node { return g.Merge(read(g, required), read(g, optional)) }, false},
		"absent in a merge":     {func(g graph) *engine.Node { return g.Merge(read(g, required), read(g, other)) }, false},
		"after a table":         {func(g graph) *engine.Node { return g.After(read(g, required), read(g, other), ignore) }, true},
		"its own table":         {func(g graph) *engine.Node { n := read(g, required); return g.After(n, n, ignore) }, false},
	} {
		var g engine.Graph
		g.AddTarget("write", newTarget(t, to, ""), c.rows(&g))
		_, err := g.Run(t.Context(), engine.Options{Workers: 2})
		must(t, err)
		opened, err := openSource(to, false)
		must(t, err)
		opened.Close()
		copied := opened.(*Source).footer.Groups[0].Chunks[0].Meta.Codec == format.Zstd
		if got := opened.Schema()[0].Shape.NeverNull; got != c.want || c.want && !copied {
			t.Errorf("%s: required is %t, and copied %t", name, got, copied)
		}
	}
}

func TestANullInARequiredColumnIsABadRow(t *testing.T) {
	for _, extension := range extensions {
		for at, kind := range []record.Type{record.Integer, record.String} {
			source := vouched{sampleTable(5, 5)}
			source.schema[at].Settle(record.Shape{Type: kind, NeverNull: true})
			source.rows[3][at] = value.Nil
			err := drain(source, leaveAlone, newTarget(t, filepath.Join(t.TempDir(), "out"+extension), ""), 1)
			if err == nil || !strings.Contains(err.Error(), "line 4") || !strings.Contains(err.Error(), "allows none") {
				t.Errorf("%s in %s: got %v", kind, extension, err)
			}
		}
	}
}

func TestATableDecodesOnlyTheColumnsThatAreTakenFromIt(t *testing.T) {
	data, _ := sampleFile(t, ".parquet", "none")
	data[bytes.Index(data, []byte("é3"))]++
	path := filepath.Join(t.TempDir(), "table.parquet")
	must(t, os.WriteFile(path, data, 0o644))
	for at, damaged := range []bool{false, true} {
		side, err := openSource(path, false)
		must(t, err)
		var g engine.Graph
		g.After(g.AddSource("main", sampleTable(1, 1)), g.AddSource("table", side), func(b *record.Batch) error { b.Value(0, at); return nil })
		if _, err = g.Run(t.Context(), engine.Options{Workers: 1}); (err != nil) != damaged {
			t.Errorf("taking column %d gave %v", at, err)
		}
		side.Close()
	}
}
