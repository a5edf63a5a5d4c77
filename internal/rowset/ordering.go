package rowset

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
)

// OrderingKeys returns the keys of a step's partition_by and order_by. Its rows are sorted by the first and then the second.
func OrderingKeys(spec *flow.Ordering, schema record.Schema) (partition, order key.Columns, err error) {
	if partition, err = key.Of(schema, spec.PartitionBy, key.Equality); err == nil {
		order, err = key.Of(schema, spec.OrderBy, key.Order)
	}
	return partition, order, err
}

// Ordering is the sort that comes before a step with order_by or partition_by. It must be closed.
type Ordering struct{ Sort }

// NewOrdering returns that sort for rows of a schema.
func NewOrdering(spec *flow.Ordering, schema record.Schema) (*Ordering, error) {
	partition, order, err := OrderingKeys(spec, schema)
	keys := slices.Concat(partition, order)
	return &Ordering{Sort{schema, intake{keys, allColumns(schema), &origins{}, store.Store{Sorts: true, Budget: 256 * megabyte}}}}, err
}

// Intake fails the run on a row whose key can't be read: the step's errors are for the rows that have entered it.
func (o *Ordering) Intake(int) engine.Intake { return strictIntake{&o.in} }

type strictIntake struct{ *intake }

func (in strictIntake) NewEncoder() engine.Encoder { return in }

func (in strictIntake) Encode(dst []byte, b *record.Batch, _ bool) ([]byte, error) {
	dst, err := in.intake.Encode(dst, b, false)
	for i := range b.Rejects {
		b.Rejects[i].Err = &record.Fatal{Err: b.Rejects[i].Err}
	}
	return dst, err
}

// SeveralOrigins is the Origin of a batch whose rows are from more than one input.
const SeveralOrigins = "one of the inputs,"
