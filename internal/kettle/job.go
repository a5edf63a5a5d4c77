package kettle

// tasks translates a job.
func (f *file) tasks() List {
	f.site(nil).refuse("a job", "")
	return List{M("unsupported", f.Gaps[0].reason())}
}
