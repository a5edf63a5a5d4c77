package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// queue is an ArrayDeque or a PriorityQueue. Neither is a List: each holds no null, and equals only itself.
type queue struct {
	list List
	// order is nil for a deque. Otherwise list is a binary heap, which is also the order of iteration.
	order Order
}

func (q *queue) Class() *rt.Class {
	if q.order == nil {
		return ArrayDequeClass
	}
	return PriorityQueueClass
}

func (q *queue) Len() int                                { return len(q.list.Items) }
func (q *queue) Elements(*rt.Env) []value.Value          { return q.list.Items }
func (q *queue) Clear(e *rt.Env)                         { q.list.Clear(e) }
func (q *queue) AppendText(e *rt.Env, dst []byte) []byte { return AppendElements(e, dst, q) }
func (q *queue) Export(e *rt.Env) value.Value            { return ExportElements(e, q) }

func (q *queue) Iterate(e *rt.Env) *Iterator {
	it := q.list.Iterate(e)
	if q.order != nil {
		it.cursor = heapCursor{it.cursor}
	}
	return it
}

type heapCursor struct{ cursor }

func (heapCursor) remove(*rt.Env) {
	panic(rt.Unsupportedf("removing through a PriorityQueue's iterator"))
}

func (q *queue) Add(e *rt.Env, v value.Value) bool {
	q.list.Add(e, NotNull(v))
	if q.order != nil {
		q.rise(e, q.list.Items, q.Len()-1)
	}
	return true
}

func (q *queue) Remove(e *rt.Env, v value.Value) bool {
	i := IndexOf(e, q.list.Items, v)
	if i >= 0 {
		q.RemoveAt(e, i)
	}
	return i >= 0
}

func (q *queue) RemoveAt(e *rt.Env, i int) value.Value {
	if q.order == nil {
		return q.list.RemoveAt(e, i)
	}
	taken := q.list.Items[i]
	last := q.list.RemoveAt(e, q.Len()-1)
	if heap := q.list.Items; i < len(heap) {
		if heap[i] = last; q.sink(e, heap, i) == i {
			q.rise(e, heap, i)
		}
	}
	return taken
}

func (q *queue) RemoveIf(e *rt.Env, test func(value.Value) bool) bool {
	removed := q.list.RemoveIf(e, test)
	q.heapify(e)
	return removed
}

func (q *queue) heapify(e *rt.Env) {
	heap := q.list.Items
	for i := len(heap)/2 - 1; i >= 0 && q.order != nil; i-- {
		q.sink(e, heap, i)
	}
}

func (q *queue) rise(e *rt.Env, heap []value.Value, i int) {
	for ; i > 0 && q.order(e, heap[i], heap[(i-1)/2]) < 0; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) sink(e *rt.Env, heap []value.Value, i int) int {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && q.order(e, heap[child], heap[child+1]) > 0 {
			child++
		}
		if q.order(e, heap[i], heap[child]) <= 0 {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return i
}

// side is the front or the back of a list or a queue.
type side bool

const front, back side = false, true

func (s side) position(c Collection) int {
	switch {
	case c.Len() == 0:
		panic(noSuchElement())
	case s == back:
		return c.Len() - 1
	}
	return 0
}

func (s side) get(e *rt.Env, c Collection) value.Value {
	if l, ok := c.(Sequence); ok {
		return l.At(e, s.position(c))
	}
	return c.Elements(e)[s.position(c)]
}

func (s side) remove(e *rt.Env, c Collection) value.Value {
	if q, ok := c.(*queue); ok {
		return q.RemoveAt(e, s.position(c))
	}
	return ChangeableList(c.(Sequence)).RemoveAt(e, s.position(c))
}

func (s side) add(e *rt.Env, c Collection, v value.Value) {
	switch q, ok := c.(*queue); {
	case s == back:
		Changeable(c).Add(e, v)
	case ok:
		q.list.Insert(e, 0, NotNull(v))
	default:
		ChangeableList(c.(Sequence)).Insert(e, 0, v)
	}
}

func (s side) offer(e *rt.Env, c Collection, v value.Value) bool {
	s.add(e, c, v)
	return true
}

func orNull(take func(*rt.Env, Collection) value.Value) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, c Collection) value.Value {
		if c.Len() == 0 {
			return value.Nil
		}
		return take(e, c)
	})
}

// declareEnds declares what lists and deques both do at their ends.
func declareEnds(c rt.Decl) {
	c.Method("getFirst", "The first element.", rt.Fn1(front.get)).Example(`[7, 8].getFirst()`, "7")
	c.Method("getLast", "The last element.", rt.Fn1(back.get)).Example(`[7, 8].getLast()`, "8")
	c.Method("addFirst", "Adds an element at the front.", rt.Proc2(front.add)).Mutates().Example(`def l = [8]; l.addFirst(7); l`, "[7, 8]")
	c.Method("addLast", "Adds an element at the back.", rt.Proc2(back.add)).Mutates().Example(`def l = [7]; l.addLast(8); l`, "[7, 8]")
	c.Method("removeFirst", "Takes the first element.", rt.Fn1(front.remove)).Mutates().Example(`[7, 8].removeFirst()`, "7")
	c.Method("removeLast", "Takes the last element.", rt.Fn1(back.remove)).Mutates().Example(`[7, 8].removeLast()`, "8")
}

func declareQueues(lib *rt.Library) {
	c := lib.Class(QueueClass)
	c.Method("offer", "Adds an element.", rt.Fn2(back.offer)).Mutates().Example(`def q = new ArrayDeque(); q.offer(1); q`, "[1]")
	c.Method("poll", "Takes the head, or gives null.", orNull(front.remove)).Mutates().Example(`new PriorityQueue([3, 1, 2]).poll()`, "1")
	c.Method("peek", "The head, or null.", orNull(front.get)).Example(`new ArrayDeque().peek()`, "null")
	c.Method("remove", "Takes the head.", rt.Fn1(front.remove)).Mutates().Example(`new LinkedList([7, 8]).remove()`, "7")
	c.Method("element", "The head.", rt.Fn1(front.get)).Example(`new LinkedList([7, 8]).element()`, "7")

	c = lib.Class(DequeClass)
	declareEnds(c)
	c.Method("push", "Adds an element at the front.", rt.Proc2(front.add)).Mutates().Example(`def q = new ArrayDeque([8]); q.push(7); q`, "[7, 8]")
	c.Method("pop", "Takes the first element.", rt.Fn1(front.remove)).Mutates().Example(`new ArrayDeque([7, 8]).pop()`, "7")
	for _, end := range []struct {
		side         side
		name, phrase string
	}{{front, "First", "front"}, {back, "Last", "back"}} {
		c.Method("offer"+end.name, "Adds an element at the "+end.phrase+".", rt.Fn2(end.side.offer)).Mutates()
		c.Method("poll"+end.name, "Takes the element at the "+end.phrase+", or gives null.", orNull(end.side.remove)).Mutates()
		c.Method("peek"+end.name, "The element at the "+end.phrase+", or null.", orNull(end.side.get))
	}
	c.Method("removeFirstOccurrence", "Takes out the first element that equals a value, and says whether there was one.",
		rt.Fn2(removeValue)).Mutates().
		Example(`def q = new ArrayDeque([7, 8, 7]); q.removeFirstOccurrence(7); q`, "[8, 7]")
	c.Method("descendingIterator", "An iterator from the back to the front.",
		rt.Fn1(func(e *rt.Env, c Collection) *Iterator { return IteratorOf(Reversed(e, c.Elements(e)).Items) })).
		Example(`new ArrayDeque([7, 8]).descendingIterator().next()`, "8")

	lib.Class(ArrayDequeClass).New("An empty deque, or one of a collection's elements.", returning(ArrayDequeClass,
		rt.Fn0(func(*rt.Env) Collection { return new(queue) }),
		rt.Fn1(func(*rt.Env, int32) Collection { return new(queue) }),
		rt.Fn1(func(e *rt.Env, c Collection) Collection { return newQueue(e, nil, c.Elements(e)) }))...).
		Example(`new ArrayDeque([1, 2])`, "[1, 2]")
	lib.Class(PriorityQueueClass).New("A queue whose head is its least element, by a comparator if one is given.", returning(PriorityQueueClass,
		rt.Fn0(func(e *rt.Env) Collection { return newQueue(e, rt.Compare, nil) }),
		rt.Fn1(func(e *rt.Env, _ int32) Collection { return newQueue(e, rt.Compare, nil) }),
		rt.Fn1(func(e *rt.Env, c value.Value) Collection { return newQueue(e, OrderOf(c), nil) }).Takes(0, rt.Comparator.Type()),
		rt.Fn2(func(e *rt.Env, _ int32, c value.Value) Collection { return newQueue(e, OrderOf(c), nil) }).Takes(1, rt.Comparator.OrNull()),
		rt.Fn1(priorityQueueOf))...).Keeps().Example(`new PriorityQueue([3, 1, 2]).peek()`, "1")
}

func newQueue(e *rt.Env, order Order, items []value.Value) *queue {
	q := &queue{order: order}
	q.list.AddAll(e, noNulls(items))
	q.heapify(e)
	return q
}

// priorityQueueOf keeps the order of a source that has one.
func priorityQueueOf(e *rt.Env, c Collection) Collection {
	order := Order(rt.Compare)
	if q, ok := c.(*queue); ok && q.order != nil {
		order = q.order
	} else if s, ok := c.(*Set); ok && s.IsSorted() {
		order = OrderOf(s.m.comparator())
	}
	return newQueue(e, order, c.Elements(e))
}

// Similar returns the elements of a new ArrayList, which it takes over, in a collection of the same sort as model.
func Similar(e *rt.Env, model Collection, l *List) Mutable {
	switch model := model.(type) {
	case *Set:
		s := model.Blank(e)
		s.AddAll(e, l.Items)
		return s
	case *queue:
		q := &queue{order: model.order}
		AddAll(e, q, l.Items)
		return q
	case *List:
		if model.class == LinkedListClass || model.class == VectorClass || model.class == StackClass {
			l.class = model.class
		}
	}
	return l
}
