package contract

import (
	"fmt"
	"strings"

	"tttd/engine"
)

func variantNames() (names []string) {
	for _, variant := range engine.Variants() {
		names = append(names, string(variant))
	}
	return names
}

// VariantsModule returns the script from which the browser client offers the variants.
func VariantsModule() string {
	var out strings.Builder
	out.WriteString("// Generated from package engine by `make generate`. Do not edit.\n\n")
	out.WriteString("/** @type {Record<Wire.Variant, { sideLimits?: { least: number, most: number } }>} */\n")
	out.WriteString("export const VARIANTS = {\n")
	for _, variant := range engine.Variants() {
		if least, most, resizable := variant.SideLimits(); resizable {
			fmt.Fprintf(&out, "  %s: { sideLimits: { least: %d, most: %d } },\n", variant, least, most)
		} else {
			fmt.Fprintf(&out, "  %s: {},\n", variant)
		}
	}
	out.WriteString("};\n")
	return out.String()
}
