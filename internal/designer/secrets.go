package designer

// This file keeps secrets from the page. Whatever a worker sends has them hidden; but that finds a secret only as it is
// spelled, and a step could spell it otherwise, so in a preview the steps don't get them at all.

import (
	"reflect"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
)

// shortestOfOthers is the fewest bytes that a secret must have to be hidden outside the flows that name it. A variable
// that holds "1" or "prod" would otherwise garble every file.
const shortestOfOthers = 8

// keep adds to what is hidden.
func (t *task) keep(secrets flow.Secrets) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.secrets = append(t.secrets, secrets)
}

func (t *task) hide(text string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, secrets := range t.secrets {
		text = secrets.Hide(text)
	}
	return text
}

// hideWithin hides the secrets in every text of an answer, but for the fields tagged as ours.
func (t *task) hideWithin(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(t.hide(v.String()))
	case reflect.Pointer:
		t.hideWithin(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			t.hideWithin(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Tag.Get("text") != "ours" {
				t.hideWithin(v.Field(i))
			}
		}
	case reflect.Map:
		hidden := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			hidden.SetMapIndex(reflect.ValueOf(t.hide(key.String())), value)
		}
		v.Set(hidden)
	}
}

// withhold puts ${env:NAME} in the place of each secret in a flow, but for those that it needs to reach a file or a
// database. It reports whether a step may notice.
func withhold(f *flow.Flow) (noticeable bool) {
	w := &withholder{secrets: f.Secrets}
	for _, s := range f.Steps {
		w.within(reflect.ValueOf(s.Spec()))
	}
	noticeable = w.found
	for name, value := range f.Params {
		w.found = false
		w.replace(&value)
		f.Params[name], noticeable = value, noticeable || w.found && mayUse(f, name)
	}
	return noticeable
}

// mayUse reports whether any script mentions a parameter.
func mayUse(f *flow.Flow, name string) bool {
	for _, s := range f.Steps {
		for _, script := range s.Scripts() {
			if src, err := f.Source(script); err == nil && strings.Contains(strings.ToLower(src.Text), strings.ToLower(name)) {
				return true
			}
		}
	}
	return false
}

type withholder struct {
	secrets flow.Secrets
	found   bool
}

func (w *withholder) replace(text *string) {
	if hidden := w.secrets.Hide(*text); hidden != *text {
		*text, w.found = hidden, true
	}
}

func (w *withholder) within(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		w.within(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			w.within(v.Index(i))
		}
	case reflect.Struct:
		if !v.CanSet() {
			return
		}
		switch part := v.Addr().Interface().(type) {
		case *diag.Span, *diag.Source, *flow.Script:
		case *flow.Query:
			for i := range part.Values {
				w.replace(&part.Values[i])
			}
		case *flow.Text, *flow.FreeText:
			// A word that merely equals a short secret is the user's own.
			if at := v.FieldByName("At").Interface().(diag.Span); at.Source != nil && at.Text() != v.FieldByName("Value").String() {
				w.replace(v.FieldByName("Value").Addr().Interface().(*string))
			}
		default:
			if !v.FieldByName("Database").IsValid() {
				for _, field := range v.Fields() {
					w.within(field)
				}
			}
		}
	}
}
