package added

import "github.com/rowsmith/rowsmith/internal/script/rt"

// Families returns the group in which an editor lists each function, by its name. They are those of Kettle's own tree.
func Families() map[string]string {
	families := map[string]string{}
	for family, declares := range map[string][]func(*table){
		"String":  {declareText, declarePatterns, declareMarkup},
		"Numeric": {declareNumbers},
		"Date":    {declareDateText, declareCalendar},
		"Logic":   {declareLogic},
		"Special": {declareVariables, declareLog, declareStep, declareOutside},
		"File":    {declareFiles},
	} {
		t := &table{rt.NewLibrary(nil), map[string]*Traits{}}
		for _, declare := range declares {
			declare(t)
		}
		for name := range t.traits {
			families[name] = family
		}
	}
	return families
}

// Parameters names the parameters of a function by what they are used as. The first least are required.
func (t *Traits) Parameters() (names []string, least int) {
	for i := range len(t.params) {
		names = append(names, map[byte]string{'s': "text", 'n': "number", 'd': "date", 'v': "value"}[t.params[i]|lowerCase])
	}
	if t.more {
		names[len(names)-1] += "..."
	}
	return names, t.least
}
