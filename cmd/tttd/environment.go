package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// unknownVariables returns the TTTD_ variables that match no flag. They deserve a warning and not
// an error, as Kubernetes sets TTTD_PORT and the like for a service named tttd.
func unknownVariables(root *kong.Node, environment []string) (unknown []string) {
	var known []string
	for _, command := range root.Children {
		for _, flag := range command.Flags {
			known = append(known, flag.Envs...)
		}
	}
	for _, setting := range environment {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, variablePrefix) && !slices.Contains(known, name) {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

const variablePrefix = "TTTD_"

// unsetEmptyVariables unsets each empty TTTD_ variable, so that a template such as
// TTTD_DATA=${DATA} can mean the default.
func unsetEmptyVariables() {
	for _, setting := range os.Environ() {
		if name, value, _ := strings.Cut(setting, "="); strings.HasPrefix(name, variablePrefix) && value == "" {
			_ = os.Unsetenv(name) // the name came from the environment, so it is valid
		}
	}
}

// variableNote returns " (TTTD_NAME is set)" if err is about a flag whose environment variable is
// set, and otherwise "". The user may not know that the value came from there.
func variableNote(err error) string {
	for _, flag := range regexp.MustCompile(`--([a-z-]+)`).FindAllStringSubmatch(err.Error(), -1) {
		name := variablePrefix + strings.ToUpper(strings.ReplaceAll(flag[1], "-", "_"))
		if os.Getenv(name) != "" && !strings.Contains(err.Error(), name) {
			return " (" + name + " is set)"
		}
	}
	return ""
}
