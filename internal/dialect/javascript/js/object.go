package js

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ObjectClass is the class of *Object.
var ObjectClass = rt.ClassFor[*Object]("Object")

// Object is a plain object or an error. The zero Object is {}.
type Object struct {
	// Error is the kind of error that the object is, or "". An error also has a name and a Message that aren't listed.
	Error   ErrorName
	Message string
	// Exception is what a JavaException stands for.
	Exception *rt.Exception
	// Bare says that it doesn't inherit from Object.prototype.
	Bare bool
	// borrows says that index is that of the object which this is a copy of.
	borrows bool
	// Proto is what it inherits from, or nil for Object.prototype.
	Proto *Object

	members []value.Member // in the order of their making; a deleted one holds Hole
	index   nameIndex      // empty while there are few
	deleted int
}

// fewMembers is how many are searched in order, which beats hashing.
const fewMembers = 24

// NewObject returns {}, with room for n properties.
func NewObject(n int) *Object { return &Object{members: make([]value.Member, 0, n)} }

var objects = rt.NewPool[Object]()

// MakeObject returns a {} that lasts as long as the row's other objects.
func MakeObject(e *rt.Env) *Object {
	o := objects.New(e)
	if o.borrows {
		o.index = nil
	}
	*o = Object{members: o.members[:0], index: o.index[:0]}
	return o
}

// ObjectOf is MakeObject for a few properties whose names differ.
func ObjectOf(e *rt.Env, members ...value.Member) *Object {
	o := MakeObject(e)
	o.members = append(o.members, members...)
	return o
}

// Template returns an object to make copies of, which workers may share. The names must differ.
func Template(members []value.Member) *Object {
	o := &Object{members: members}
	o.compact()
	return o
}

// Copy is MakeObject for the properties of a Template, of which those at some places are given other values.
func (o *Object) Copy(e *rt.Env, places []int, values []value.Value) *Object {
	e.Grow(2 * rt.ItemBytes * len(o.members))
	made := ObjectOf(e, o.members...)
	if len(o.index) > 0 {
		made.index, made.borrows = o.index, true
	}
	for i, at := range places {
		made.members[at].Value = values[i]
	}
	return made
}

// sameName is a == b, with no call for most names that differ.
func sameName(a, b string) bool {
	last := len(a) - 1
	return len(a) == len(b) && (a == "" || a[0] == b[0] && a[last] == b[last] && a == b)
}

// Class implements rt.Instance.
func (*Object) Class() *rt.Class { return ObjectClass }

func (o *Object) find(key string) int {
	if len(o.index) > 0 {
		return o.index.find(o.members, key)
	}
	for i := range o.members {
		if m := &o.members[i]; sameName(m.Name, key) && m.Value != Hole {
			return i
		}
	}
	return -1
}

// Own returns a property of the object itself, or undefined and false.
func (o *Object) Own(key string) (value.Value, bool) {
	if i := o.find(key); i >= 0 {
		return o.members[i].Value, true
	}
	return Undefined, false
}

// Find is Own, and also looks in the prototypes that the script has made.
func (o *Object) Find(key string) (value.Value, bool) {
	for ; o != nil; o = o.Proto {
		if i := o.find(key); i >= 0 {
			return o.members[i].Value, true
		}
	}
	return Undefined, false
}

// Get is o[key].
func (o *Object) Get(key string) value.Value {
	if i := o.find(key); i >= 0 {
		return o.members[i].Value
	}
	v, ok := o.Proto.Find(key)
	switch {
	case ok || o.Bare:
		return v
	case o.Error != "":
		return o.errorProperty(key)
	}
	return Inherited(key)
}

var (
	objectFunction = Native{"Object"}
	objectMethods  = [...]Native{{"hasOwnProperty"}, {"isPrototypeOf"}, {"propertyIsEnumerable"}, {"toLocaleString"}, {"toString"}, {"valueOf"}}
)

// Inherited returns the property that every object has from Object.prototype, or undefined.
func Inherited(key string) value.Value {
	if len(key) < len("valueOf") {
		return Undefined
	}
	if key == "constructor" {
		return value.OfObject(&objectFunction)
	}
	for i := range objectMethods {
		if sameName(objectMethods[i].Name, key) {
			return value.OfObject(&objectMethods[i])
		}
	}
	checkKey(key)
	return Undefined
}

func checkKey(key string) {
	if key == "__proto__" {
		panic(rt.Unsupportedf("reaching __proto__ by a computed name"))
	}
}

// Set is o[key] = v.
func (o *Object) Set(e *rt.Env, key string, v value.Value) {
	if i := o.find(key); i >= 0 {
		o.members[i].Value = v
	} else {
		o.Add(e, key, v)
	}
}

// Add is Set for a key that the object doesn't have.
func (o *Object) Add(e *rt.Env, key string, v value.Value) {
	checkKey(key)
	e.Grow(2 * rt.ItemBytes)
	rt.CheckItems(len(o.members) + 1)
	o.members = append(o.members, value.Member{Name: key, Value: v})
	if o.index.hasRoom(len(o.members)) && !o.borrows {
		o.index.add(o.members, len(o.members)-1)
	} else if len(o.members) > fewMembers {
		o.compact()
	}
}

// Delete is delete o[key].
func (o *Object) Delete(key string) {
	if i := o.find(key); i >= 0 {
		o.members[i].Value = Hole
		if o.deleted++; 2*o.deleted > len(o.members) {
			o.compact()
		}
	}
}

func (o *Object) compact() {
	if o.deleted > 0 {
		o.members = slices.DeleteFunc(o.members, func(m value.Member) bool { return m.Value == Hole })
	}
	if o.borrows {
		o.index = nil
	}
	o.deleted, o.index, o.borrows = 0, o.index[:0], false
	if len(o.members) > fewMembers {
		o.index = o.index.of(o.members)
	}
}

// Members returns the properties as they were made, which is how Kettle's Rhino lists them.
// The caller must not change the slice, which is good until the object changes.
func (o *Object) Members() []value.Member {
	if o.deleted > 0 {
		o.compact()
	}
	return o.members
}

// ArrayIndex returns the index that a key spells, or -1.
func ArrayIndex(key string) int {
	const last = 1<<32 - 2
	if key == "" || len(key) > 10 || key[0] == '0' && len(key) > 1 {
		return -1
	}
	var n int64
	for i := range len(key) {
		if key[i]-'0' > 9 {
			return -1
		}
		n = 10*n + int64(key[i]-'0')
	}
	if n > last {
		return -1
	}
	return int(n)
}

func (o *Object) primitive(e *rt.Env, hint Hint) value.Value {
	order := [...]string{"valueOf", "toString"}
	if hint == StringHint {
		order[0], order[1] = order[1], order[0]
	}
	for _, name := range order {
		own, ok := o.Find(name)
		if !ok && name == "toString" {
			return value.OfString(o.Describe(e))
		}
		if f, ok := own.Object().(*rt.Closure); ok {
			if v := CallOn(e, f, value.OfObject(o)); !IsObject(v) {
				return v
			}
		}
	}
	panic(Errorf(TypeError, "Cannot convert object to primitive value"))
}

// Describe is the toString that the object inherits.
func (o *Object) Describe(e *rt.Env) string {
	if o.Error == "" {
		return "[object Object]"
	}
	e.Enter()
	defer e.Leave()
	name, message := string(Error), ""
	if v := o.Get("name"); v != Undefined {
		name = ToString(e, v)
	}
	if v := o.Get("message"); v != Undefined {
		message = ToString(e, v)
	}
	if name == "" || message == "" {
		return e.Concat(name, message)
	}
	return e.String(text.Append(append(append(e.Buffer(), name...), ": "...), message))
}

// AppendText implements rt.Texter.
func (o *Object) AppendText(e *rt.Env, dst []byte) []byte {
	return text.Append(dst, ToString(e, o.primitive(e, StringHint)))
}

// Export implements rt.Exporter.
func (o *Object) Export(e *rt.Env) value.Value {
	own := o.Members()
	record, members := e.Record(len(own))
	copy(members, own)
	for i, m := range members {
		members[i].Value = rt.Export(e, m.Value)
	}
	return record
}
