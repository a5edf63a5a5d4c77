package flow

// RowSets holds the kinds of step that sort, group or join rows.
type RowSets struct{}
