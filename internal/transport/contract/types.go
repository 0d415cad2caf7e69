// Package contract describes the API to other languages. It makes the OpenAPI document, the JSON
// Schema of the frames and the browser client's types from the Go types, by reflection.
package contract

import (
	"reflect"
	"strings"

	"tttd/protocol"
)

// Health is the answer of /healthz and /readyz.
type Health struct {
	Status string `json:"status"`
}

// A field is one key of a JSON object.
type field struct {
	name     string
	kind     reflect.Type
	optional bool
	nullable bool
}

var markType = reflect.TypeFor[protocol.Mark]()

// fieldsOf returns the JSON keys of a struct. A pointer or a mark may be null, unless its JSON tag
// leaves it out when empty. The tag wire:"required" says that a mark is never null, and
// wire:"nullable" that any field may be.
func fieldsOf(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous || !f.IsExported() {
			continue
		}
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		kind, optional := f.Type, options != ""
		if kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		// An optional field is left out where another would be null.
		nullable := !optional && (kind != f.Type || kind == markType && f.Tag.Get("wire") != "required")
		fields = append(fields, field{name, kind, optional, nullable || f.Tag.Get("wire") == "nullable"})
	}
	return fields
}
