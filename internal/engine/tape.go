package engine

import "github.com/rowsmith/rowsmith/internal/lib/scratch"

// Tape keeps on disk the bytes of an input that must be read twice.
type Tape = scratch.Tape
