package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rowsmith/rowsmith/internal/cli"
)

func writeManual(dir string) error {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err := zipper.Write([]byte(manual(cli.Root())))
	return errors.Join(err, zipper.Close(), os.WriteFile(filepath.Join(dir, "rowsmith.1.gz"), packed.Bytes(), 0o644))
}

// manual returns the help of all the commands as one man page. Cobra's own generator shows a flag with its default
// where the help has the name of its value, as in --pad-short[=].
func manual(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH ROWSMITH 1 \"\" rowsmith \"User Commands\"\n.nh\n.ad l\n.SH NAME\nrowsmith \\- %s\n", roff(root.Short))
	page.WriteString(".SH SYNOPSIS\n.B rowsmith\n.IR COMMAND \" [\" ARGUMENT ...]\n.SH DESCRIPTION\n")
	describe(&page, root)
	page.WriteString(".SH COMMANDS\n")
	describeCommands(&page, root)
	page.WriteString(".SH FILES\n.TP\n/usr/share/doc/rowsmith\nThe manual and the examples, if rowsmith was installed as a package.\n")
	return page.String()
}

func describeCommands(page *strings.Builder, parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			fmt.Fprintf(page, ".SS %s\n", roff(cmd.UseLine()))
			describe(page, cmd)
			describeCommands(page, cmd)
		}
	}
}

func describe(page *strings.Builder, cmd *cobra.Command) {
	for paragraph := range strings.SplitSeq(cmp.Or(cmd.Long, cmd.Short+"."), "\n\n") {
		fmt.Fprintf(page, ".PP\n%s\n", roff(paragraph))
	}
	if cmd.Example != "" {
		fmt.Fprintf(page, ".PP\n.EX\n%s\n.EE\n", roff(cmd.Example))
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		value, usage := pflag.UnquoteUsage(flag)
		if flag.NoOptDefVal != "" {
			value = ""
		}
		if !flag.Hidden {
			fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(names), roff(value), roff(usage))
		}
	})
}

// roff keeps text from being taken for requests, and its dashes and quotes from being typeset.
func roff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "~", `\(ti`, "\n", "\n\\&").Replace(text)
}
