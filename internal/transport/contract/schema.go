package contract

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"tttd/protocol"
)

// An Object is a JSON object.
type Object = map[string]any

// Schema returns the JSON Schema of every frame, in both directions. It allows
// fields that it does not list, as later versions add them.
func Schema() Object {
	defs := definitions{prefix: "#/$defs/", byName: Object{}}
	defs.byName["ServerFrame"] = defs.oneOf(protocol.Frames())
	return Object{
		"$schema": "https://json-schema.org/draft/2020-12/schema",
		"title":   "tttd frames, v1",
		"anyOf":   []any{Object{"$ref": defs.prefix + "ServerFrame"}, defs.schemaOf(reflect.TypeFor[protocol.Command]())},
		"$defs":   defs.byName,
	}
}

// definitions collects the schemas of named types. A reference to one is prefix and then its name.
type definitions struct {
	prefix string
	byName Object
}

// oneOf defines each frame, with its "type" as a constant, and returns the schema of their union.
func (d definitions) oneOf(frames map[protocol.FrameType]any) Object {
	var choices []any
	for _, name := range slices.Sorted(maps.Keys(frames)) {
		t := reflect.TypeOf(frames[name])
		choices = append(choices, d.schemaOf(t))
		d.byName[t.Name()].(Object)["properties"].(Object)["type"] = Object{"const": name}
	}
	return Object{"oneOf": choices}
}

// schemaOf returns the schema of a Go type. A struct or an enum is added to the definitions, and
// the result is a reference to it.
func (d definitions) schemaOf(t reflect.Type) Object {
	switch {
	case enums[t] != nil:
		d.byName[t.Name()] = Object{"type": "string", "enum": enums[t]}
		return Object{"$ref": d.prefix + t.Name()}
	case t == reflect.TypeFor[protocol.ID]():
		return Object{"type": []string{"number", "string"}}
	case t == reflect.TypeFor[protocol.Moves]():
		d.byName[t.Name()] = Object{"anyOf": []any{d.schemaOf(reflect.TypeFor[[]int]()), Object{"type": "string"}}}
		return Object{"$ref": d.prefix + t.Name()}
	case t == reflect.TypeFor[protocol.Openings]():
		return Object{"anyOf": []any{d.schemaOf(reflect.TypeFor[protocol.Opening]()), d.schemaOf(reflect.TypeFor[[]protocol.Moves]())}}
	case t == reflect.TypeFor[time.Time]():
		return Object{"type": "string", "format": "date-time"}
	case t.Kind() == reflect.Slice:
		return Object{"type": "array", "items": d.schemaOf(t.Elem())}
	case t.Kind() == reflect.String:
		return Object{"type": "string"}
	case t.Kind() == reflect.Bool:
		return Object{"type": "boolean"}
	case t.Kind() == reflect.Float64:
		return Object{"type": "number"}
	case t.Kind() != reflect.Struct:
		return Object{"type": "integer"}
	case strings.Contains(t.Name(), "["): // a generic type is spelt out where it is used
		return d.objectOf(t)
	case d.byName[t.Name()] == nil:
		d.byName[t.Name()] = d.objectOf(t)
	}
	return Object{"$ref": d.prefix + t.Name()}
}

func (d definitions) objectOf(t reflect.Type) Object {
	properties, required := Object{}, []string{}
	for _, f := range fieldsOf(t) {
		schema := d.schemaOf(f.kind)
		if f.nullable {
			schema = Object{"anyOf": []any{schema, Object{"type": "null"}}}
		}
		properties[f.name] = schema
		if !f.optional {
			required = append(required, f.name)
		}
	}
	return Object{"type": "object", "properties": properties, "required": required}
}
