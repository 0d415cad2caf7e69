package contract

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

// TypeScript returns the type declarations against which the browser client is checked. They cover
// the routes' bodies and answers, the API's frames, and the frames of the pages' screens.
func TypeScript(routes []Route, screens map[protocol.FrameType]any) string {
	defs := definitions{byName: Object{}}
	for _, route := range routes {
		route.operation(defs)
	}
	defs.schemaOf(reflect.TypeFor[protocol.Command]())
	defs.byName["Screen"] = defs.oneOf(screens)
	defs.byName["Frame"] = Object{"oneOf": append(defs.oneOf(protocol.Frames())["oneOf"].([]any), Object{"$ref": "Screen"})}

	text := "// Generated from the Go types by `make generate`. Do not edit.\n\ndeclare namespace Wire {\n"
	for _, name := range slices.Sorted(maps.Keys(defs.byName)) {
		text += fmt.Sprintf("  type %s = %s;\n", name, typeOf(defs.byName[name], "\n    "))
	}
	return text + "}\n"
}

// typeOf turns a JSON Schema into a TypeScript type. gap is the white space before each member of
// an object.
func typeOf(described any, gap string) string {
	schema := described.(Object)
	var parts []string
	switch choices, isChoice := cmp.Or(schema["oneOf"], schema["anyOf"]).([]any); {
	case isChoice:
		for _, choice := range choices {
			parts = append(parts, typeOf(choice, " "))
		}
		return strings.Join(parts, " | ")
	case schema["enum"] != nil || schema["const"] != nil:
		return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", cmp.Or(schema["const"], schema["enum"])), "[]"), " ", " | ")
	case schema["items"] != nil:
		return typeOf(schema["items"], " ") + "[]"
	case schema["properties"] == nil:
		return strings.NewReplacer("integer", "number", " ", " | ", "[", "", "]", "").Replace(fmt.Sprint(cmp.Or(schema["$ref"], schema["type"])))
	}
	for name, member := range schema["properties"].(Object) {
		if !slices.Contains(schema["required"].([]string), name) {
			name += "?"
		}
		parts = append(parts, gap+name+": "+typeOf(member, " ")+";")
	}
	return "{" + strings.Join(slices.Sorted(slices.Values(parts)), "") + strings.TrimSuffix(gap, "  ") + "}"
}

func variantNames() (names []string) {
	for _, variant := range engine.Variants() {
		names = append(names, string(variant))
	}
	return names
}

// VariantsModule returns the JavaScript module that tells the browser client the variants, the
// limits of a custom board, and which bot levels differ in each solved variant.
func VariantsModule() string {
	quoted := func(levels []protocol.Level) string { return strings.ReplaceAll(fmt.Sprintf("%q", levels), " ", ", ") }
	var out strings.Builder
	out.WriteString("// Generated from the Go packages by `make generate`. Do not edit.\n\n")
	fmt.Fprintf(&out, "/** @type {Wire.Level[]} */\nexport const LADDER = %s;\n\n", quoted(protocol.Ladder()))
	out.WriteString("/** @typedef {{ least: number, most: number }} SideLimits */\n\n")
	out.WriteString("/** @type {Record<Wire.Variant, { levels?: Wire.Level[], sideLimits?: SideLimits }>} */\n")
	out.WriteString("export const VARIANTS = {\n")
	for _, variant := range engine.Variants() {
		rules := engine.Rules{Variant: variant}
		if least, most, resizable := variant.SideLimits(); resizable {
			fmt.Fprintf(&out, "  %s: { sideLimits: { least: %d, most: %d } },\n", variant, least, most)
		} else if search.IsSolved(rules) {
			fmt.Fprintf(&out, "  %s: { levels: %s },\n", variant, quoted(search.Levels(rules)))
		} else {
			fmt.Fprintf(&out, "  %s: {},\n", variant)
		}
	}
	out.WriteString("};\n")
	return out.String()
}
