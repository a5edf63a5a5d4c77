// Package docs gives the program the schemas that are published with its manual.
package docs

import "embed"

// Schemas holds the JSON Schemas.
//
//go:embed *.schema.json
var Schemas embed.FS
