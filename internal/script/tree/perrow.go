package tree

// PerRow shares the values that are the same throughout a row, such as a cell read as a number. Each is computed
// where it is first needed, so a row fails exactly when it would without the sharing.
type PerRow map[any]*sharedValue

type sharedValue struct {
	held *Var
	// alone is the only use so far, which keeps nothing.
	alone *Retype
}

// Share returns x, which has no effect but to fail, and equals every other expression of its key. repeats says that
// this use may be evaluated several times in a row.
func (p PerRow) Share(key any, x Expr, repeats bool) Expr {
	s, use := p[key], &Retype{X: x, T: x.Type()}
	if s == nil {
		s = &sharedValue{held: &Var{Name: "a shared value", Type: x.Type(), Storage: Global, Tracked: true}}
		if p[key] = s; !repeats {
			s.alone = use
			return use
		}
	}
	if s.alone != nil {
		s.alone.X, s.alone = s.lazily(s.alone.X), nil
	}
	use.X = s.lazily(x)
	return use
}

func (s *sharedValue) lazily(x Expr) Expr {
	return &Cond{If: &IsSet{Var: s.held}, Then: &Get{Var: s.held, T: s.held.Type}, Else: &Set{Var: s.held, X: x}, T: s.held.Type}
}
