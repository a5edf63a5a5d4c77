package csv

// This file adds rows to a file that has some.

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// sequel returns what comes between the file's old text and the new rows, and puts their cells in its order.
func (t *Target) sequel(ctx context.Context) ([]byte, error) {
	if !t.options.NoHeader && !t.options.headerless() && !t.options.NoDelimiter && len(t.schema) > 0 {
		if err := t.matchHeader(ctx); err != nil {
			return nil, fmt.Errorf("can't append to %s: %w", t.Name(), err)
		}
	}
	e := t.newEncoder()
	for _, ending := range []string{"\n", "\r"} {
		if encoded, _ := e.transcode([]byte(ending), 0); bytes.HasSuffix(t.Tail(), encoded) {
			return nil, nil
		}
	}
	return e.transcode(t.options.endLine(nil), 0)
}

func (t *Target) matchHeader(ctx context.Context) error {
	in, err := t.Old(ctx)
	if err != nil {
		return err
	}
	old, err := NewSource(ctx, in, ReadOptions{Layout: t.options.Layout, Delimiter: t.options.Delimiter, Encoding: t.options.Encoding})
	if err != nil {
		return err
	}
	defer old.Close()
	if len(old.schema) == 0 || slices.Equal(old.schema.Names(), t.titles) {
		return nil
	}
	t.order, t.general = slices.Repeat([]int{-1}, len(old.schema)), true
	for column, title := range t.titles {
		at, err := old.schema.Need(title)
		if err != nil {
			return fmt.Errorf("its header doesn't fit the rows: %w", err)
		}
		if t.order[at] >= 0 {
			return fmt.Errorf("two fields match its column %s", diag.Quote(old.schema[at].Name))
		}
		t.order[at] = column
	}
	return nil
}
