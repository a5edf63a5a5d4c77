package main

// DuckDB's package has all symbols exported, for the sake of extensions that rowsmith never loads. Looking them up would
// take an eighth of a short run.

// #cgo LDFLAGS: -Wl,--no-export-dynamic
import "C"
