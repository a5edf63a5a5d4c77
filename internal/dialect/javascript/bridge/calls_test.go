package bridge_test

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

const samples = `[null, undefined, true, 0, 1, 2, -1, 2.5, NaN, '', 'a', '12', 'yyyy', 'UTF-8', [], ['b', 'a'], [1, 2], [null], {a: 1},
	function (a) { return a }, function () {}, new Date(0), /a/, new String('s'), 5n, java.lang.String, java.util, row, rowMeta,
	rowMeta.getValueMeta(8), createRowCopy(1), Name, Qty, Price, Total, Day, Paid, None, Code, Weight, Due, [Name, Qty, Day],
	Name.getClass().getName(), new java.lang.Integer(1), new java.lang.Long(1), new java.lang.Double(1), new java.lang.Character('c'),
	java.lang.Boolean.TRUE, new java.math.BigDecimal('1.5'), new java.math.BigInteger('7'), java.math.RoundingMode.UP,
	new java.lang.String('a').getBytes(), new java.lang.String('a,b').split(','), new java.lang.StringBuilder('b'), new java.util.Date(0),
	java.util.Calendar.getInstance(), java.util.Locale.US, java.util.TimeZone.getDefault(), new java.text.SimpleDateFormat('y'),
	new java.text.DecimalFormat(), new java.util.ArrayList(['a', 1]), new java.util.LinkedList(), new java.util.HashSet(['a']),
	new java.util.TreeSet(), new java.util.HashMap({a: 1}), new java.util.TreeMap(), java.util.Arrays.asList(1).stream(),
	java.util.Optional.of(1), java.util.regex.Pattern.compile('(a)'), java.util.regex.Pattern.compile('a').matcher('a'),
	java.time.LocalDate.of(2024, 1, 1), java.time.Instant.EPOCH, java.time.Duration.ZERO, java.time.ZoneId.of('UTC'),
	java.time.format.DateTimeFormatter.ISO_DATE, new java.io.File('f'), new java.io.PrintWriter('p'), new java.io.FileInputStream('p'),
	new java.lang.Exception('x'), java.security.MessageDigest.getInstance('MD5'), Packages.org.pentaho.di.compatibility.Value.getInstance()]`

// Each function is called with arguments of every sort, in a folder of the test's own and with no grant.
func TestNoCallEndsInAFaultOfGos(t *testing.T) {
	s := newStep(t, newHost(t), compatible)
	s.run(t, `Packages; function samples() { return `+samples+` }`)
	fresh, _ := goja.AssertFunction(s.vm.Get("samples"))
	var pool []goja.Value
	renew := func() {
		s.Begin(row)
		for i, field := range input {
			_ = s.vm.Set(field.Name, s.bridge.ToGoja(s.Field(i)))
		}
		all, err := fresh(nil)
		if pool = nil; err != nil || s.vm.ExportTo(all, &pool) != nil {
			t.Fatal(err)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	try := func(f *rt.Func, function, this goja.Value) {
		args := make([]goja.Value, len(f.Impls[random.IntN(len(f.Impls))].Params))
		switch f.Role {
		case rt.Global:
			args = make([]goja.Value, random.IntN(4))
		case rt.Method:
			args = args[1:]
		}
		picks := make([]int, len(args))
		for i := range args {
			picks[i] = random.IntN(len(pool))
			args[i] = pool[picks[i]]
		}
		defer func() {
			switch fault := recover().(type) {
			case runtime.Error, string:
				t.Errorf("%s of %v, given the samples %v: %v", f.Name, owner(f), picks, fault)
			}
		}()
		defer s.env.Unwind(s.env.Mark())
		s.env.StartRow()
		call, _ := goja.AssertFunction(function)
		_, _ = call(this, args...)
	}
	for i, f := range append(java.Classes().Funcs(), added.Library().Funcs()...) {
		if i%10 == 0 || f.IsMutator {
			renew()
		}
		tries := 25
		if f.Role == rt.Method && len(f.Impls) == 1 && len(f.Impls[0].Params) == 1 {
			tries = 1
		}
		for _, this := range receivers(s, f, pool) {
			function := this
			if f.Role == rt.Global {
				function = s.bridge.Global(f.Name)
			} else if f.Role != rt.Constructor {
				function = this.(*goja.Object).Get(f.Name)
			}
			for range tries {
				try(f, function, this)
			}
		}
	}
}

// receivers returns what a function can be reached through.
func receivers(s *step, f *rt.Func, pool []goja.Value) (found []goja.Value) {
	switch {
	case f.Role == rt.Global:
		return []goja.Value{s.vm.GlobalObject()}
	case f.Role == rt.Constant || f.IsOwn:
		return nil
	case f.Role != rt.Method && java.CheckPath(f.Class.Name) != nil:
		return nil
	case f.Role != rt.Method:
		class, err := s.vm.RunString("Packages." + f.Class.Name)
		if err != nil {
			return nil
		}
		return []goja.Value{class}
	}
	for _, v := range pool {
		if o, ok := v.(*goja.Object); ok && o.ClassName() == "Object" && o.GetSymbol(goja.SymIterator) != nil && rt.ClassOf(s.bridge.FromGoja(o)).Is(f.Class) {
			found = append(found, o)
		}
	}
	return found
}

func owner(f *rt.Func) string {
	if f.Class == nil {
		return "Kettle"
	}
	return f.Class.Name
}
