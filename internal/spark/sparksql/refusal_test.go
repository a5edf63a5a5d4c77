//go:build cgo

package sparksql_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/query"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/spark/sparksql"
)

var columns = record.Schema{
	{Name: "i", Type: record.Integer}, {Name: "x", Type: record.Number}, {Name: "s", Type: record.String}, {Name: "day", Type: record.Date},
	{Name: "clock", Type: record.Time, Shape: &record.Shape{Type: record.Time}},
}

func translate(t *testing.T, text string) (string, error) {
	step, err := query.New(t.Context(), query.Options{Query: flow.Query{Parts: []string{text}}, Host: sandbox.New(), Tables: []query.Table{{Name: "input", Schema: columns}}})
	if err != nil {
		t.Fatal(err)
	}
	defer step.Close()
	outlines, err := step.Guesses(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	o := outlines[0]
	table := sparksql.Table{Name: "input", View: "v", Names: o.Tables[0].Names, Used: o.Tables[0].Used, Schema: o.Tables[0].Stored}
	return sparksql.Translate(o.Tree, nil, []sparksql.Table{table}, o.Types)
}

// That what is translated gives DuckDB's rows is shown on real Spark, in package spark.
func TestWhatSparkMayAnswerOtherwiseIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT x::VARCHAR FROM input":                                   "turning a DOUBLE into text",
		"SELECT TRY_CAST(s AS INTEGER) FROM input":                       "TRY CAST",
		"SELECT i IN (SELECT i FROM input) FROM input":                   "IN with a subquery",
		"SELECT x::FLOAT FROM input":                                     "a cast to FLOAT",
		"SELECT i FROM input WHERE i = '1.5'":                            "reading '1.5' as a BIGINT",
		"SELECT i FROM input WHERE s = i":                                "using a BIGINT as a VARCHAR",
		"SELECT substring(s, i) FROM input":                              "a start other than a constant of 1 or more",
		"SELECT day + INTERVAL 1 MONTH FROM input":                       "INTERVAL",
		"SELECT random() FROM input":                                     "the function random()",
		"SELECT median(i) FROM input":                                    "the function median(BIGINT)",
		"SELECT min(s ORDER BY i) FROM input":                            "ORDER BY in an aggregate",
		"SELECT s COLLATE nocase FROM input":                             "COLLATE",
		"SELECT * FROM input":                                            `the type of column "clock"`,
		"SELECT COLUMNS('^i') FROM input":                                "COLUMNS",
		"SELECT DISTINCT ON (s) i FROM input":                            "DISTINCT ON",
		"SELECT i FROM input USING SAMPLE 1":                             "SAMPLE",
		"SELECT i FROM input GROUP BY ROLLUP (i)":                        "ROLLUP",
		"SELECT a.i FROM input a POSITIONAL JOIN input b":                "a POSITIONAL JOIN",
		"SELECT i FROM input UNION BY NAME SELECT s FROM input":          "UNION BY NAME",
		"SELECT row_number() OVER () FROM input GROUP BY i":              "row_number over rows that have no order",
		"SELECT sum(i) OVER (ORDER BY i RANGE 1 PRECEDING) FROM input":   "a window of this RANGE",
		"SELECT -i AS i FROM input ORDER BY i + 1":                       "both a column and an alias",
		"WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n FROM r) FROM r": "RECURSIVE",
	} {
		t.Run(text, func(t *testing.T) {
			_, err := translate(t, text)
			if _, refused := errors.AsType[*sparksql.Refusal](err); !refused || !strings.Contains(err.Error(), want) {
				t.Errorf("want a refusal that says %q, got %v", want, err)
			}
		})
	}
}

func TestUsersTextIsNeverReadAsSparksSQL(t *testing.T) {
	text, err := translate(t, "SELECT s || '\\'' ${x} --' AS \"a`b\" FROM input")
	if err != nil || strings.ContainsAny(text, "\\$`") || strings.Contains(text, "--") {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestGroupByAllLeavesOutConstantsAndAggregates(t *testing.T) {
	text, err := translate(t, "SELECT 1.5, -i, sum(x) AS total, total + 1, s FROM input WHERE i NOT IN (SELECT 1) OR i IN (SELECT 2) GROUP BY ALL")
	if want := "GROUP BY (-(e1)), e3)"; err != nil || !strings.HasSuffix(text, want) {
		t.Errorf("got %s, %v, want it to end with %s", text, err, want)
	}
}
