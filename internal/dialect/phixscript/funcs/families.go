package funcs

import "github.com/rowsmith/rowsmith/internal/script/rt"

// Families returns the group in which an editor lists each function, by its name.
func Families() map[string]string {
	families := map[string]string{}
	for family, declare := range map[string]func(*rt.Library){
		"Arrays": declareArrays, "Conversion": declareConversions, "Dates": declareDates, "Logging": declareLogging,
		"Logic": declareLogic, "Maths": declareMaths, "Text": declareText,
	} {
		lib := rt.NewLibrary(nil)
		declare(lib)
		for _, f := range lib.Funcs() {
			families[f.Name] = family
		}
	}
	return families
}
