//go:build ignore

// This program runs a flow through the Go API. Its arguments are the flow, the input and the output.
package main

import (
	"context"
	"log"
	"os"

	"github.com/rowsmith/rowsmith"
)

func main() {
	flow, err := rowsmith.Load(os.Args[1], map[string]string{"in": os.Args[2], "out": os.Args[3]})
	if err == nil {
		_, err = flow.Run(context.Background(), rowsmith.Options{})
	}
	if err != nil {
		log.Fatal(rowsmith.Explain(err))
	}
}
