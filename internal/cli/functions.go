package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/reference"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

type functionsCommand struct {
	functionFlags
	language string
	json     bool
}

func newFunctions() *cobra.Command {
	var f functionsCommand
	cmd := &cobra.Command{
		Use:   "functions [NAME]",
		Short: "Look up the functions that scripts can call",
		Long: `List every class and function that scripts can use. With a NAME, show the
signatures, description and examples of a function, a class or Class.name.`,
		Example: `  rowsmith functions dayOfWeek
  rowsmith functions String.padLeft
  rowsmith functions java.time.LocalDate --json`,
		Args:              between(0, 1),
		ValidArgsFunction: f.complete,
		RunE:              f.run,
	}
	cmd.Flags().SortFlags = false
	registerLanguage(cmd, &f.language, "groovy", "the `LANGUAGE` to look in")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the entries as a JSON array")
	f.register(cmd)
	return cmd
}

func (f *functionsCommand) run(_ *cobra.Command, args []string) error {
	language, err := step.LanguageNamed(f.language)
	if err != nil {
		return err
	}
	env, err := plan.NewEnv(&flow.Flow{Functions: f.functionFiles()}, sandbox.Policy{})
	if err != nil {
		return err
	}
	entries, describe := append(reference.Linked(env.Functions.Functions()), reference.All(language.Library())...), listNames
	if len(args) > 0 {
		if entries, describe = reference.Linked(env.Functions.Named(args[0])), describeEntries; len(entries) == 0 {
			if entries, err = reference.Find(language.Library(), args[0]); err != nil {
				return withOtherLanguages(err, args[0])
			}
		}
	}
	if f.json {
		return show(jsonLine(entries))
	}
	return show(describe(entries))
}

// withOtherLanguages adds to an error the languages that do have a function.
func withOtherLanguages(err error, name string) error {
	for _, other := range step.LanguageNames() {
		language, _ := step.LanguageNamed(other)
		if found, _ := reference.Find(language.Library(), name); found != nil {
			err = diag.WithHint(err, "-l %s has one", other)
		}
	}
	return err
}

func (f *functionsCommand) complete(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	language, err := step.LanguageNamed(f.language)
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return slices.DeleteFunc(reference.Names(language.Library()), func(name string) bool {
		return !strings.HasPrefix(name, typed) || strings.Contains(name, ".") != strings.Contains(typed, ".")
	}), cobra.ShellCompDirectiveNoFileComp
}

func listNames(entries []reference.Entry) string {
	const width = 100
	var out strings.Builder
	for _, group := range reference.ByClass(entries) {
		out.WriteString(group[0].Heading())
		column := width
		for i, e := range group {
			if i > 0 && group[i-1].Name == e.Name {
				continue
			}
			if column += len(e.Name) + 1; column > width {
				out.WriteString("\n ")
				column = len(e.Name) + 2
			}
			out.WriteString(" " + e.Name)
		}
		out.WriteString("\n")
	}
	return out.String()
}

func describeEntries(entries []reference.Entry) string {
	var out strings.Builder
	for i, group := range reference.ByClass(entries) {
		if i > 0 {
			out.WriteString("\n")
		}
		out.WriteString(group[0].Heading() + "\n")
		for _, e := range group {
			fmt.Fprintf(&out, "\n  %s\n      %s\n", strings.Join(e.Signatures, "\n  "), e.Doc)
			for _, example := range e.Examples {
				fmt.Fprintf(&out, "      %s\n", strings.ReplaceAll(example.Code+"  =>  "+example.Result, "\n", "\n      "))
			}
		}
	}
	return out.String()
}
