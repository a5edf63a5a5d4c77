package flow

// Transforms holds the kinds of step that change each row without a script.
type Transforms struct{}
