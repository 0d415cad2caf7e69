// Package web embeds the browser client's sources, bundles them when a server starts, and serves
// the result. So building tttd needs only Go, and nothing built is committed. Begin at [Embedded].
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"
)

//go:embed assets
var embedded embed.FS

// servedAsWritten has the patterns of the sources that browsers get without bundling.
var servedAsWritten = []string{"guard.js", workerSource, "locales/*.json", "icon*", "app.webmanifest"}

const workerSource = "me/notifier.js"

// contentTypes is used in place of package mime, as Windows keeps MIME types in a registry that is
// often wrong about scripts. No charset is needed: modules and JSON are always UTF-8, and a style
// sheet takes its page's encoding.
var contentTypes = map[string]string{
	".js":          "text/javascript",
	".css":         "text/css",
	".json":        "application/json",
	".map":         "application/json",
	".svg":         "image/svg+xml",
	".png":         "image/png",
	".webmanifest": "application/manifest+json",
}

// A Site serves the pages, and their assets at /assets/VERSION/. The version is a hash of every
// asset, so browsers may cache the assets for good, and an upgrade cannot mix old scripts with new.
// A Site never changes, and is safe for concurrent use.
type Site struct {
	version string
	assets  map[string]asset
	// messages has the texts of each locale, by the locale's file and then by key.
	messages map[string]map[string]string
}

type asset struct {
	body []byte
	// gzipped compresses the body at the first call, and then returns the same bytes.
	gzipped func() []byte
}

// Embedded returns the [Site] of the files that are embedded in the program. The first call
// bundles them, which takes about a tenth of a second.
var Embedded = sync.OnceValue(func() *Site {
	site, err := newSite()
	if err != nil {
		panic(err) // the files are part of the binary, so any test finds this
	}
	return site
})

func newSite() (*Site, error) {
	files, err := filesToServe()
	if err != nil {
		return nil, err
	}
	site := &Site{assets: map[string]asset{}, messages: map[string]map[string]string{}}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		body := files[name]
		hash.Write([]byte(name))
		hash.Write(body)
		site.assets[name] = asset{body, sync.OnceValue(func() []byte { return compress(body) })}
	}
	site.version = hex.EncodeToString(hash.Sum(nil)[:6])
	for _, locale := range locales {
		if site.messages[locale.file], err = plainMessages(files[locale.file]); err != nil {
			return nil, err
		}
	}
	return site, nil
}

// filesToServe returns the bundles and the files that are served as written, by name.
func filesToServe() (map[string][]byte, error) {
	sources, err := fs.Sub(embedded, "assets")
	if err != nil {
		return nil, err
	}
	files, err := bundle(sources)
	if err != nil {
		return nil, err
	}
	for _, pattern := range servedAsWritten {
		names, _ := fs.Glob(sources, pattern) // the patterns are valid
		for _, name := range names {
			if files[name], err = fs.ReadFile(sources, name); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func compress(body []byte) []byte {
	var packed bytes.Buffer
	// The level is valid, and writing to memory cannot fail.
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(body)
	_ = writer.Close()
	return packed.Bytes()
}

// ServeHTTP serves an asset.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, current := strings.CutPrefix(r.URL.Path, "/assets/"+s.version+"/")
	if _, exists := s.assets[name]; !current || !exists {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	s.send(w, r, name)
}

// ServeWorker serves the service worker. The worker's address has no hash in it, as a push
// subscription lasts only as long as that address stays the same.
func (s *Site) ServeWorker(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-cache")
	s.send(w, r, workerSource)
}

// send answers with an asset, compressed if the client accepts gzip.
func (s *Site) send(w http.ResponseWriter, r *http.Request, name string) {
	body := s.assets[name].body
	if httpguts.HeaderValuesContainsToken(r.Header["Accept-Encoding"], "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		body = s.assets[name].gzipped()
	}
	w.Header().Add("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
}
