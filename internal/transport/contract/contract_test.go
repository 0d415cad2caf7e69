package contract

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"tttd/protocol"
)

func TestEnumsMatchTheConstants(t *testing.T) {
	constants := map[string][]string{}
	files, _ := filepath.Glob("../../../protocol/*.go")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?m)^\t[A-Z]\w* +(\w+) = "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
			constants[match[1]] = append(constants[match[1]], match[2])
		}
	}
	delete(constants, "FrameType")
	// The engine lists the variants, and not all of them need a constant.
	for _, name := range constants["Variant"] {
		if !slices.Contains(variantNames(), name) {
			t.Errorf("package protocol has the variant %q, want one of the engine's %v", name, variantNames())
		}
	}
	constants["Variant"] = variantNames()
	for rung := range protocol.Ladder() {
		constants["Level"] = append(constants["Level"], strconv.Itoa(rung+1))
	}
	for kind, values := range enums {
		if !slices.Equal(values, constants[kind.Name()]) {
			t.Errorf("%s has %v here, and %v in package protocol", kind.Name(), values, constants[kind.Name()])
		}
		delete(constants, kind.Name())
	}
	if len(constants) > 0 {
		t.Errorf("not listed: %v", constants)
	}
}
