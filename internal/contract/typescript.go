package contract

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"tttd/protocol"
)

// TypeScript returns the declarations with which the browser client is checked.
func TypeScript() string {
	declared := declarations{}
	declared["Screen"] = declared.anyOf(screens)
	declared["Frame"] = declared.anyOf(frames) + " | Screen"
	for _, body := range bodies {
		declared.typeOf(reflect.TypeOf(body))
	}

	var out strings.Builder
	out.WriteString("// Generated from packages protocol and screen by `make generate`. Do not edit.\n\ndeclare namespace Wire {\n")
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		fmt.Fprintf(&out, "  type %s = %s;\n", name, declared[name])
	}
	out.WriteString("}\n")
	return out.String()
}

type declarations map[string]string

func (d declarations) anyOf(types map[reflect.Type]protocol.FrameType) string {
	var names []string
	for t := range types {
		names = append(names, d.typeOf(t))
	}
	slices.Sort(names)
	return strings.Join(names, " | ")
}

// typeOf returns how to refer to a type, and declares it if it has a name.
func (d declarations) typeOf(t reflect.Type) string {
	switch {
	case enums[t] != nil:
		d[t.Name()] = `"` + strings.Join(enums[t], `" | "`) + `"`
		return t.Name()
	case t == reflect.TypeFor[protocol.ID]():
		return "number | string"
	case t == reflect.TypeFor[time.Time](), t.Kind() == reflect.String:
		return "string"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.Slice:
		return d.typeOf(t.Elem()) + "[]"
	case t.Kind() != reflect.Struct:
		return "number"
	case nameOf(t) == "":
		return "{ " + strings.Join(d.members(t), "; ") + " }"
	}
	d[t.Name()] = "{\n    " + strings.Join(d.members(t), ";\n    ") + ";\n  }"
	return t.Name()
}

func (d declarations) members(t reflect.Type) (members []string) {
	for _, f := range fieldsOf(t) {
		name, kind := f.name, d.typeOf(f.kind)
		if frameType := cmp.Or(frames[t], screens[t]); frameType != "" && name == "type" {
			kind = `"` + string(frameType) + `"`
		}
		if f.optional {
			name += "?"
		}
		if f.nullable {
			kind += " | null"
		}
		members = append(members, name+": "+kind)
	}
	return members
}
