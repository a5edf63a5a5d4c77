package flow

// This file holds what an editor needs to know of flows that it hasn't parsed.

import (
	"os"
	"reflect"
	"strings"
)

// SourcesAndTargets returns the kinds of step that take no rows, and those whose rows need go no further.
func SourcesAndTargets() (sources, targets []string) {
	step := reflect.TypeFor[Step]()
	for _, k := range keysOf(step) {
		if k.kind == "" {
			continue
		}
		spec := reflect.New(step.FieldByIndex(k.index).Type.Elem()).Interface()
		if _, starts := spec.(starter); starts {
			sources = append(sources, k.name)
		}
		if _, ends := spec.(ender); ends {
			targets = append(targets, k.name)
		}
	}
	return sources, targets
}

// VariablesIn returns the name in each ${env:NAME} of a text.
func VariablesIn(text string) (names []string) {
	for _, rest := range strings.Split(text, "${env:")[1:] {
		if end := strings.IndexAny(rest, "}\n"); end > 0 && rest[end] == '}' {
			names = append(names, rest[:end])
		}
	}
	return names
}

// SecretsOf returns the Secrets that hide those of some environment variables whose values have at least so many bytes.
func SecretsOf(variables []string, shortest int) (s Secrets) {
	for _, name := range variables {
		if value := os.Getenv(name); len(value) >= shortest {
			s.add(name, value)
		}
	}
	return s
}
