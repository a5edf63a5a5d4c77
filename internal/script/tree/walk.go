package tree

// Walk calls visit for x and every expression inside it, the bodies of lambdas included.
func Walk(x Expr, visit func(Expr)) {
	if x == nil {
		return
	}
	visit(x)
	switch x := x.(type) {
	case *Lambda:
		x.Func.Walk(visit)
	case *Seq:
		walkStmts(x.Stmts, visit)
	}
	for _, operand := range operands(x) {
		Walk(operand, visit)
	}
}

// Walk calls visit for every expression in f.
func (f *Func) Walk(visit func(Expr)) {
	walkStmts(f.Body, visit)
	Walk(f.Last, visit)
}

func operands(x Expr) []Expr {
	switch x := x.(type) {
	case *Set:
		return []Expr{x.X}
	case *Apply:
		return x.Args
	case *Dispatch:
		return x.Args
	case *Call:
		return x.Args
	case *Arith:
		return []Expr{x.X, x.Y}
	case *Compare:
		return []Expr{x.X, x.Y}
	case *IsNull:
		return []Expr{x.X}
	case *NotNull:
		return []Expr{x.X}
	case *Not:
		return []Expr{x.X}
	case *Logic:
		return []Expr{x.X, x.Y}
	case *Cond:
		return []Expr{x.If, x.Then, x.Else}
	case *Pick:
		return append([]Expr{x.Index}, x.Options...)
	case *Advance:
		return []Expr{x.Stepper}
	case *Concat:
		return x.Parts
	case *Retype:
		return []Expr{x.X}
	case *Numeric:
		return []Expr{x.X}
	case *Member:
		return []Expr{x.X}
	case *SetMember:
		return []Expr{x.X, x.To}
	case *Seq:
		return []Expr{x.X}
	}
	return nil
}

func walkStmts(stmts []Stmt, visit func(Expr)) {
	for _, s := range stmts {
		var x Expr
		var bodies [][]Stmt
		switch s := s.(type) {
		case *Do:
			x = s.X
		case *Return:
			x = s.X
		case *Emit:
			for _, v := range s.Values {
				Walk(v, visit)
			}
		case *If:
			x, bodies = s.Cond, [][]Stmt{s.Then, s.Else}
		case *Loop:
			x, bodies = s.Cond, [][]Stmt{s.Body, s.Next}
		case *Block:
			bodies = [][]Stmt{s.Body}
		case *Switch:
			x, bodies = s.Index, s.Cases
		case *Try:
			bodies = [][]Stmt{s.Body, s.Finally}
			for _, c := range s.Catches {
				bodies = append(bodies, c.Body)
			}
		}
		Walk(x, visit)
		for _, body := range bodies {
			walkStmts(body, visit)
		}
	}
}
