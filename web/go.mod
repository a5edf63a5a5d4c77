// This file only keeps `go test ./...` out of node_modules, where some packages ship Go files.
module github.com/rowsmith/rowsmith/web
