package verify

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
	"time"
)

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Log     string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (c *junitCounts) add(r *Result) {
	c.Tests++
	c.Time += seconds(r.Elapsed)
	switch r.Status {
	case Failed:
		c.Failures++
	case Refused:
		c.Errors++
	}
}

// JUnit returns results as JUnit XML, with a suite for each file. A case that was refused is an error.
func JUnit(results []*Result) ([]byte, error) {
	var all junitSuites
	var suite *junitSuite
	for _, r := range results {
		if suite == nil || suite.Name != r.File {
			suite = &junitSuite{Name: r.File}
			all.Suites = append(all.Suites, suite)
		}
		c := junitCase{Name: cmp.Or(r.Name, r.File), Class: r.File, Time: seconds(r.Elapsed), Log: strings.Join(r.Logs, "\n")}
		switch {
		case r.Status == Refused:
			c.Error = &junitProblem{r.Err.Error(), r.Explain(false)}
		case r.Err != nil:
			c.Failure = &junitProblem{r.Err.Error(), r.Explain(false)}
		case r.Status == Failed:
			c.Failure = &junitProblem{r.Comparison.Summary(), r.Explain(false)}
		}
		suite.Cases = append(suite.Cases, c)
		suite.add(r)
		all.add(r)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}
