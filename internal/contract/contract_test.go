package contract

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated files")

func checkGenerated(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date; run make generate (%v)", path, err)
	}
}

func TestTheBrowsersTypesAreCurrent(t *testing.T) {
	checkGenerated(t, "../../web/types/protocol.d.ts", TypeScript())
}

func TestTheBrowsersVariantsAreCurrent(t *testing.T) {
	checkGenerated(t, "../../web/assets/lib/variants.js", VariantsModule())
}

func TestEnumsMatchTheConstants(t *testing.T) {
	constants := map[string][]string{}
	files, _ := filepath.Glob("../../protocol/*.go")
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
