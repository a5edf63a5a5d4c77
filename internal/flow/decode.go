package flow

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// key is one key of a struct of the grammar.
type key struct {
	name     string
	index    []int
	required bool
	// kind, which is "step" or "task", marks the keys of which such a thing has exactly one.
	kind string
}

var knownKeys sync.Map

func keysOf(t reflect.Type) (keys []key) {
	if known, ok := knownKeys.Load(t); ok {
		return known.([]key)
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, option, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			keys = append(keys, key{name, field.Index, option == "", field.Tag.Get("kind")})
		}
	}
	knownKeys.Store(t, keys)
	return keys
}

// decode fills the variable that to points at. what names the value in errors.
func (p *params) decode(n *node, what string, to any) (err error) {
	switch to := to.(type) {
	case decoder:
		return to.decode(p, n, what)
	case *Text:
		if *to, err = p.text(n, what); err == nil && to.Value == "" {
			return diag.Errorf(n.at, "%s is empty", what)
		}
		return err
	case *FreeText:
		text, err := p.text(n, what)
		*to = FreeText(text)
		return err
	case *Typed:
		return p.typed(n, what, to)
	case *Count:
		return p.count(n, what, to)
	case *Switch:
		return p.toggle(n, what, to)
	case *Code:
		if err := n.expect(scalar, what); err != nil {
			return err
		}
		to.Source = inlineSource(n)
		return nil
	case *Pairs:
		return p.pairs(n, what, to)
	case *Expression:
		return p.expression(n, what, to)
	case *Expressions:
		return p.expressions(n, what, to)
	case *Pipe:
		if n.shape == scalar {
			return p.decode(n, what, &to.From)
		}
	case *List:
		if n.shape == scalar {
			n = &node{shape: sequence, items: []*node{n}}
		}
	}
	switch v := reflect.ValueOf(to).Elem(); v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return p.decode(n, what, v.Interface())
	case reflect.Slice:
		return p.slice(n, what, v)
	default:
		return p.object(n, what, v)
	}
}

func (n *node) expect(want shape, what string) error {
	if n.shape == want {
		return nil
	}
	return diag.Errorf(n.at, "%s takes %s, but has %s", what, want, n.shape)
}

func (p *params) text(n *node, what string) (Text, error) {
	if err := n.expect(scalar, what); err != nil {
		return Text{}, err
	}
	value, err := p.expand(n)
	return Text{value, n.at}, err
}

func (p *params) count(n *node, what string, to *Count) error {
	t, err := p.text(n, what)
	if err != nil {
		return err
	}
	count, err := strconv.ParseUint(t.Value, 10, 63)
	if err != nil {
		return diag.Errorf(n.at, "%s takes a whole number, 0 or more, not %s", what, diag.Quote(t.Value))
	}
	*to = Count{int64(count), true}
	return nil
}

func (p *params) toggle(n *node, what string, to *Switch) error {
	t, err := p.text(n, what)
	if err != nil {
		return err
	}
	*to = Switch{strings.EqualFold(t.Value, "true"), true}
	if !to.Value && !strings.EqualFold(t.Value, "false") {
		return diag.Errorf(n.at, "%s takes true or false, not %s", what, diag.Quote(t.Value))
	}
	return nil
}

func (p *params) pairs(n *node, what string, to *Pairs) error {
	if err := n.expect(mapping, what); err != nil {
		return err
	}
	for _, e := range n.entries {
		name, err := p.text(e.key, what)
		if err != nil {
			return err
		}
		value, err := p.text(e.value, diag.Quote(name.Value))
		if err != nil {
			return err
		}
		*to = append(*to, Pair{name, value})
	}
	return nil
}

func (p *params) slice(n *node, what string, v reflect.Value) error {
	if err := n.expect(sequence, what); err != nil {
		return err
	}
	if len(n.items) == 0 {
		return diag.Errorf(n.at, "%s is an empty list", what)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(n.items), len(n.items)))
	for i, item := range n.items {
		if err := p.decode(item, "an item of "+what, v.Index(i).Addr().Interface()); err != nil {
			return err
		}
	}
	return nil
}

func (p *params) object(n *node, what string, v reflect.Value) error {
	keys := keysOf(v.Type())
	if n.shape != mapping {
		return notAnObject(n, what, keys)
	}
	if at := v.FieldByName("At"); at.IsValid() {
		at.Set(reflect.ValueOf(n.at))
	}
	kind := ""
	for _, e := range n.entries {
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == e.key.text })
		if i < 0 {
			return unknownKey(e.key, keys)
		}
		if noun := keys[i].kind; noun != "" {
			if kind != "" {
				return diag.Errorf(e.key.at, "a %s has one kind, but this one has both %s and %s", noun, kind, e.key.text).
					Hint("start each %s with a dash", noun)
			}
			kind = e.key.text
		}
		if err := p.decode(e.value, e.key.text, v.FieldByIndex(keys[i].index).Addr().Interface()); err != nil {
			return err
		}
	}
	for _, k := range keys {
		if k.required && n.get(k.name) == nil {
			return diag.Errorf(n.at, "%s needs the key %q", what, k.name)
		}
	}
	if i := slices.IndexFunc(keys, func(k key) bool { return k.kind != "" }); i >= 0 && kind == "" {
		return diag.Errorf(n.at, "this %s has no kind", keys[i].kind).Hint("give it one of %s", strings.Join(keyNames(keys, true), ", "))
	}
	return nil
}

func notAnObject(n *node, what string, keys []key) error {
	const mostListed = 12
	err := n.expect(mapping, what)
	isStep := slices.ContainsFunc(keys, func(k key) bool { return k.kind != "" })
	switch {
	case len(keys) == 0:
		return diag.WithHint(err, "write it as %s: {}", what)
	case n.shape == nothing:
		err = diag.WithHint(err, "indent its keys further than its name")
	case n.shape == scalar && !n.block && !isStep:
		first := keys[0].name
		if first == "groovy" && !strings.Contains(n.text, "data") {
			first = "javascript" // in which a bare name is a field
		}
		err = diag.WithHint(err, "write it as {%s: %s}", first, n.at.Text())
	}
	if len(keys) > mostListed && n.shape != sequence && !isStep {
		return err
	}
	return diag.WithHint(err, "its keys are %s", strings.Join(keyNames(keys, false), ", "))
}

func keyNames(keys []key, onlyKinds bool) (names []string) {
	for _, k := range keys {
		if k.kind != "" || !onlyKinds {
			names = append(names, k.name)
		}
	}
	return names
}

// twinKeys pairs the keys that mean the same in different steps, or that are often taken for each other.
var twinKeys = [][2]string{{"group", "grouping"}, {"mask", "pattern"}, {"from", "with"}, {"js", "javascript"}, {"desc", "descending"}}

func unknownKey(n *node, keys []key) error {
	names := keyNames(keys, false)
	near := diag.DidYouMean(n.text, names)
	for _, twins := range twinKeys {
		if i := slices.Index(twins[:], n.text); i >= 0 && slices.Contains(names, twins[1-i]) {
			near = fmt.Sprintf("; did you mean %q?", twins[1-i])
		}
	}
	err := diag.Errorf(n.at, "unknown key %s%s", diag.Quote(n.text), near)
	if near != "" && keyNames(keys, true) != nil {
		return err // a step has too many keys to list without need
	}
	return err.Hint("the keys here are %s", strings.Join(names, ", "))
}

// eachEntry decodes the keys of a map that isn't empty, and hands each to take with its value.
func (p *params) eachEntry(n *node, what string, take func(name Text, value *node) error) error {
	if err := n.expect(mapping, what); err != nil {
		return err
	}
	if len(n.entries) == 0 {
		return diag.Errorf(n.at, "%s is empty", what)
	}
	for _, e := range n.entries {
		var name Text
		if err := p.decode(e.key, "a name in "+what, &name); err != nil {
			return err
		}
		if err := take(name, e.value); err != nil {
			return err
		}
	}
	return nil
}

// among refuses a value that is given and is none of the choices.
func (t Text) among(key string, choices ...string) error {
	if t.Value == "" || slices.Contains(choices, t.Value) {
		return nil
	}
	return diag.Errorf(t.At, "%s takes %s, not %s%s", key, either(choices), diag.Quote(t.Value), diag.DidYouMean(t.Value, choices))
}

func either(choices []string) string {
	if last := len(choices) - 1; last > 0 {
		return strings.Join(choices[:last], ", ") + " or " + choices[last]
	}
	return choices[0]
}
