package rt

// Recase returns s as a function such as text.Upper changes it.
func (e *Env) Recase(s string, change func(dst []byte, s string) (out []byte, changed bool)) string {
	b, changed := change(e.Buffer(), s)
	if recased := e.String(b); changed {
		return recased
	}
	return s
}
