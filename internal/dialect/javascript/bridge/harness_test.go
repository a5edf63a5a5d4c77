package bridge_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/bridge"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A step is the least that can stand in for the JavaScript step: one runtime, and one row.
type step struct {
	*java.Rows
	vm     *goja.Runtime
	bridge *bridge.Bridge
	env    *rt.Env
	put    [][]value.Value
}

func (*step) FlowName() string                        { return "orders" }
func (*step) Counts() (read, written, rejected int64) { return 3, 2, 1 }
func (s *step) PutRow(row value.Value)                { s.put = append(s.put, slices.Clone(s.Values(row))) }
func (s *step) LoadTab(name string)                   { s.Load(name, "var tab = '"+name+"'") }

func (s *step) Load(name, code string) {
	if _, err := s.vm.RunScript(name, code); err != nil {
		panic(err)
	}
}

var (
	input = record.Schema{
		{Name: "Name", Type: record.String, Spelled: true}, {Name: "Qty", Type: record.Integer, Spelled: true},
		{Name: "Price", Type: record.Number}, {Name: "Total", Type: record.Decimal, Spelled: true},
		{Name: "Day", Type: record.Timestamp, Spelled: true}, {Name: "Paid", Type: record.Boolean}, {Name: "None", Type: record.Integer},
		{Name: "Code", Spelled: true, Sample: record.Sample{Text: "007"}}, {Name: "Weight", Spelled: true, Sample: record.Sample{Number: "2.5"}},
		{Name: "Due", Spelled: true, Sample: record.Sample{Text: "2024-02-10"}}, {Name: "Id", Type: record.Integer, Spelled: true},
	}
	output = append(input[:len(input):len(input)], record.Field{Name: "Extra", Type: record.String})
	row    = []value.Value{
		value.OfCell(" Ada marsh", 0), value.OfCell("5", 1), value.OfDouble(2.5), value.OfCell("10.50", 3), value.OfCell("2024-01-31T13:05:00", 4),
		value.OfBool(false), value.Nil, value.OfCell("007", 7), value.OfCell("2.50", 8), value.OfCell("2024-02-10", 9), value.OfCell("9007199254740993", 10),
	}
)

// A mode is how a step binds its fields.
type mode int

const (
	plain mode = iota
	quirks
	compatible
)

func newStep(t testing.TB, host *sandbox.Host, how mode) *step {
	s := &step{vm: goja.New(), env: rt.NewEnv(t.Context(), host, added.Library(), input)}
	s.bridge = bridge.New(s.vm, s.env)
	s.bridge.Quirks = how == quirks
	s.Rows = java.NewRows(s.env, java.Layouts{
		In: input, Out: output, Written: []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, Compatible: how == compatible,
		Convert: func(e *rt.Env, _ int, v value.Value) value.Value { return rt.Export(e, v) },
	})
	s.Begin(row)
	added.Attach(s.env, s)
	globals := s.vm.GlobalObject()
	bind := func(name string, v goja.Value) {
		if err := globals.Set(name, v); err != nil {
			t.Fatal(err)
		}
	}
	bind("row", s.bridge.ToGoja(s.Row()))
	bind("rowMeta", s.bridge.ToGoja(s.RowMeta(false)))
	for i, field := range input {
		if how == compatible {
			bind(field.Name, s.bridge.ToGoja(s.Field(i)))
		}
	}
	if how == quirks {
		for name, v := range map[string]value.Value{
			"Name": value.OfString("Ada"), "Same": value.OfString("Ada"), "Qty": value.OfDouble(0), "Paid": value.OfBool(false),
			"Day": value.OfObject(js.NewDate(1248360414000)), "None": value.Nil,
		} {
			bind(name, s.bridge.Wrap(v))
		}
	}
	return s
}

func newHost(t testing.TB) *sandbox.Host {
	host := sandbox.New()
	host.Folder, host.Params = t.TempDir(), map[string]string{"CITY": "Graz", "WHERE": "in ${CITY}", "LOOP": "a ${LOOP}"}
	return host
}

var word = regexp.MustCompile(`\w+`)

// answer returns "=> " and the text of the code's value, "!! " and the name of what it throws, or "-- " and an
// error that scripts can't catch.
func (s *step) answer(code string) (answer string) {
	defer func() {
		if err, ok := recover().(error); ok {
			answer = "-- " + err.Error()
		}
	}()
	for _, name := range word.FindAllString(code, -1) {
		if v := s.bridge.Global(name); v != nil && s.vm.Get(name) == nil {
			_ = s.vm.Set(name, v)
		}
	}
	v, err := s.vm.RunString(code)
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		if name := thrown.Value().ToObject(s.vm).Get("name"); name != nil {
			return "!! " + name.String()
		}
		return "!! " + thrown.Value().String()
	} else if err != nil {
		return fmt.Sprint(err)
	}
	return "=> " + v.ToString().String()
}
