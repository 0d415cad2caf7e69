package web

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// oldestBrowsers keeps esbuild from writing syntax that the browsers of .browserslistrc lack.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineSafari, Version: "15.4"},
	{Name: esbuild.EngineIOS, Version: "15.4"},
	{Name: esbuild.EngineChrome, Version: "92"},
	{Name: esbuild.EngineFirefox, Version: "98"},
}

// bundle turns the sources into the files that browsers load, by name: start.js, which has the
// scripts of all pages, a style sheet NAME.css for each page, and a source map for each of those.
// All pages share one script, because a guest goes from page to page and then loads no more code.
func bundle(sources fs.FS) (map[string][]byte, error) {
	styleSheets, err := fs.Glob(sources, "pages/*.css")
	if err != nil {
		return nil, err
	}
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: append(styleSheets, "start.js"),
		EntryNames:  "[name]",
		Outdir:      "bundle", // esbuild wants one, though nothing is written
		Plugins:     []esbuild.Plugin{readFrom(sources)},
		Bundle:      true,
		Format:      esbuild.FormatESModule,
		Engines:     oldestBrowsers,
		Charset:     esbuild.CharsetUTF8,
		Sourcemap:   esbuild.SourceMapLinked,

		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
	})
	if problems := slices.Concat(result.Errors, result.Warnings); len(problems) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(problems, esbuild.FormatMessagesOptions{}), ""))
	}
	files := map[string][]byte{}
	for _, file := range result.OutputFiles {
		files[filepath.Base(file.Path)] = file.Contents
	}
	return files, nil
}

// readFrom returns a plugin that has esbuild read from sources, and not from the disk. Source maps
// name each file as assets:PATH.
func readFrom(sources fs.FS) esbuild.Plugin {
	const namespace = "assets"
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: namespace}, nil
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		source, err := fs.ReadFile(sources, args.Path)
		if err != nil {
			return esbuild.OnLoadResult{}, fmt.Errorf("bundling the pages: %w", err)
		}
		return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderDefault}, nil
	}
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".", Namespace: namespace}, load)
	}}
}
