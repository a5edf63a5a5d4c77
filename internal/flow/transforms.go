package flow

// Transforms holds the kinds of step that change each row without a script.
type Transforms struct {
	// Give the rows that are written here.
	Rows *Rows `json:"rows,omitempty" kind:"step"`
	// Give a number of rows, with constants and a sequence.
	Generate *Generate `json:"generate,omitempty" kind:"step"`
	// Keep these fields, in this order. {old: new} renames one, and "*" stands for all that aren't listed.
	Select *Select `json:"select,omitempty" kind:"step"`
	// Leave these fields out.
	Drop *Drop `json:"drop,omitempty" kind:"step"`
	// Give fields new names, as {old: new}.
	Rename *Rename `json:"rename,omitempty" kind:"step"`
	// Copy a field into another.
	Copy *Copy `json:"copy,omitempty" kind:"step"`
	// Convert fields to other types.
	Cast *Cast `json:"cast,omitempty" kind:"step"`
	// Set fields to the same values in every row.
	Constants *Constants `json:"constants,omitempty" kind:"step"`
	// Set a field to the value of an expression.
	Compute *Compute `json:"compute,omitempty" kind:"step"`
	// Keep the rows for which an expression is true.
	Filter *Filter `json:"filter,omitempty" kind:"step"`
	// Send each row to the outlet of the first case that is true for it.
	Route *Route `json:"route,omitempty" kind:"step"`
	// Keep only this many of the first rows.
	Limit *Limit `json:"limit,omitempty" kind:"step"`
	// Send rows nowhere.
	Discard *Discard `json:"discard,omitempty" kind:"step"`
	// Add fields from the rows of another step, by key.
	Lookup *Lookup `json:"lookup,omitempty" kind:"step"`

	// Fill a field from a template of text and other fields.
	Construct *Construct `json:"construct,omitempty" kind:"step"`
	// Set Spectrum's Status fields.
	Status *Status `json:"status,omitempty" kind:"step"`
	// Put text in upper or lower case.
	Case *LetterCase `json:"case,omitempty" kind:"step"`
	// Add the characters of a mask to text, or take them out.
	Mask *Mask `json:"mask,omitempty" kind:"step"`
	// Fill text up to a length.
	Pad *Pad `json:"pad,omitempty" kind:"step"`
	// Strip white space from the ends of text, and make each run of it one space.
	MinimizeWhitespace *MinimizeWhitespace `json:"minimize_whitespace,omitempty" kind:"step"`
	// Remove every occurrence of a text.
	RemoveSubstring *RemoveSubstring `json:"remove_substring,omitempty" kind:"step"`
	// Take a run of characters.
	Substring *Substring `json:"substring,omitempty" kind:"step"`
	// Strip certain characters from the ends of text.
	Trim *Trim `json:"trim,omitempty" kind:"step"`
	// Drop a number of characters from the ends of text.
	Truncate *Truncate `json:"truncate,omitempty" kind:"step"`
	// Set a field in each record of a list.
	ListCreate *ListCreate `json:"list_create,omitempty" kind:"step"`
	// Copy a field in each record of a list.
	ListCopy *ListCopy `json:"list_copy,omitempty" kind:"step"`
	// Rename a field in each record of a list.
	ListRename *ListRename `json:"list_rename,omitempty" kind:"step"`
	// Put the items of a list in order.
	ListSort *ListSort `json:"list_sort,omitempty" kind:"step"`
	// Add up the items of a list, or a field of theirs.
	ListSum *ListSum `json:"list_sum,omitempty" kind:"step"`
}
