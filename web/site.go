// Package web embeds the browser client, and serves its files as they are written, with no build
// step. Begin at [Embedded].
package web

import (
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed assets
var embedded embed.FS

// contentTypes is used in place of package mime, as Windows keeps MIME types in a registry that is
// often wrong about scripts. No charset is needed: modules are always UTF-8, and a style sheet
// takes its page's encoding.
var contentTypes = map[string]string{
	".js":          "text/javascript",
	".css":         "text/css",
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
	compress func(http.Handler) http.HandlerFunc
}

type asset struct {
	body    []byte
	imports []string
}

// Embedded returns the [Site] of the files that are embedded in the program.
var Embedded = sync.OnceValue(newSite)

func newSite() *Site {
	// Most modules are small, so the default minimum of a kilobyte would leave many as they are.
	compress, err := gzhttp.NewWrapper(gzhttp.MinSize(150), gzhttp.CompressionLevel(gzip.BestCompression), gzhttp.EnableZstd(false))
	if err != nil {
		panic(err) // the options are constants
	}
	site := &Site{assets: map[string]asset{}, messages: map[string]map[string]string{}, compress: compress}
	hash := sha256.New()
	err = fs.WalkDir(embedded, "assets", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || contentTypes[path.Ext(name)] == "" {
			return err
		}
		data, err := embedded.ReadFile(name)
		hash.Write(append([]byte(name), data...))
		name = strings.TrimPrefix(name, "assets/")
		site.assets[name] = asset{data, importsOf(name, data)}
		return err
	})
	if err != nil {
		panic(err) // the files are part of the binary
	}
	for _, locale := range locales {
		site.messages[locale.file] = messagesIn(site.assets[locale.file].body)
	}
	site.version = hex.EncodeToString(hash.Sum(nil)[:6])
	return site
}

// ServeHTTP serves an asset.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, current := strings.CutPrefix(r.URL.Path, "/assets/"+s.version+"/")
	file, ok := s.assets[name]
	if !current || !ok {
		http.NotFound(w, r)
		return
	}
	// Headers are kept few: a page has some sixty assets, so each header costs a kilobyte or more.
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	s.send(w, r, http.StatusOK, file.body)
}

// ServeWorker serves the service worker. The worker's address has no hash in it, as a push
// subscription lasts only as long as that address stays the same.
func (s *Site) ServeWorker(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", contentTypes[".js"])
	w.Header().Set("Cache-Control", "no-cache")
	s.send(w, r, http.StatusOK, s.assets["me/notifier.js"].body)
}

// send answers with a body, compressed if the client accepts gzip.
func (s *Site) send(w http.ResponseWriter, r *http.Request, status int, body []byte) {
	s.compress(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write(body)
	})).ServeHTTP(w, r)
}
