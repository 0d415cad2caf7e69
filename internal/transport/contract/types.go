// Package contract describes the types of package protocol to other languages.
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
