package flow

// Focus is a step that computes FOCUS field definitions for each row.
type Focus struct {
	Script
	// The steps above whose rows DB_LOOKUP can search, by their names.
	Lookups List `json:"lookups,omitempty"`
	// Fields is what apply was given with --fields, which FOCUS has no use for.
	Fields List `json:"-"`
}

func (f *Focus) pipes() List { return f.Lookups }
