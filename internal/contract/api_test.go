package contract_test

import (
	"fmt"
	"go/importer"
	gotoken "go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tttd/internal/contract"
	"tttd/internal/server"
)

const apiListing = "testdata/api.txt"

// The listing only grows: make generate adds lines to it, and never takes one away.
func TestThePublicAPIKeepsItsPromises(t *testing.T) {
	listed, _ := os.ReadFile(apiListing)
	current := slices.Concat(exportedNames(t), flags(t))
	for _, route := range server.Routes() {
		for n := range len(route.Query) + 1 {
			// A route that has gained parameters still keeps the promise of its earlier line.
			line := fmt.Sprint("route ", route.Pattern, " ", route.Status, " ", route.Query[:n])
			if n == len(route.Query) || strings.Contains(string(listed), line+"\n") {
				current = append(current, line)
			}
		}
	}
	for line := range strings.Lines(string(listed)) {
		line = strings.TrimSpace(line)
		if !slices.Contains(current, line) {
			t.Fatalf("this was promised, and is gone or changed: %s", line)
		}
	}
	slices.Sort(current)
	contract.CheckGenerated(t, apiListing, strings.Join(current, "\n")+"\n")
}

func goTool(t *testing.T, args ...string) string {
	output, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatal(args, err)
	}
	return strings.TrimSpace(string(output))
}

func flags(t *testing.T) (lines []string) {
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+) .*\[flags\]`).FindAllStringSubmatch(goTool(t, "run", "tttd/cmd/tttd", "--help"), -1) {
		for _, flag := range regexp.MustCompile(`(?m)^ +(--[a-z-]+)(=| {2})`).FindAllStringSubmatch(goTool(t, "run", "tttd/cmd/tttd", command[1], "--help"), -1) {
			lines = append(lines, "flag "+command[1]+" "+flag[1])
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// Renaming a parameter breaks no caller.
var parameterName = regexp.MustCompile(`(\(|, )\w+ `)

func exportedNames(t *testing.T) (lines []string) {
	packages := importer.ForCompiler(gotoken.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(goTool(t, "list", "-export", "-f", "{{.Export}}", path))
	})
	for _, path := range []string{"tttd/engine", "tttd/protocol", "tttd/room", "tttd/client"} {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines = append(lines, parameterName.ReplaceAllString(line, "$1"))
				}
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	short := func(p *types.Package) string { return p.Name() }
	if constant, ok := object.(*types.Const); ok {
		return []string{types.ObjectString(object, short) + " = " + constant.Val().String()}
	}
	named, isNamed := object.Type().(*types.Named)
	if _, isType := object.(*types.TypeName); !isType || !isNamed {
		return []string{types.ObjectString(object, short)}
	}
	lines := []string{types.ObjectString(object, short)} // whole, as adding to an interface is a break too
	if structure, ok := named.Underlying().(*types.Struct); ok {
		name := short(object.Pkg()) + "." + object.Name()
		lines = []string{"type " + name + " struct"}
		for i := range structure.NumFields() {
			if field := structure.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprint("field ", name, ".", field.Name(), " ", types.TypeString(field.Type(), short), " ", structure.Tag(i))))
			}
		}
	}
	for method := range named.Methods() {
		if method.Exported() {
			lines = append(lines, types.ObjectString(method, short))
		}
	}
	return lines
}
