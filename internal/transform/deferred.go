package transform

// TakesDeferred implements engine.Deferring: a column needn't be decoded to be moved.
func (*Arrangement) TakesDeferred() {}
