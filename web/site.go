// Package web embeds the browser client, and serves it as it is written.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed assets
var embedded embed.FS

// Windows keeps MIME types in a registry that is often wrong about scripts.
// Modules are always UTF-8, and a style sheet takes its page's encoding.
var contentTypes = map[string]string{
	".js":  "text/javascript",
	".css": "text/css",
	".svg": "image/svg+xml",
}

// A Site serves the pages, and their assets at /assets/VERSION/. The version
// is a hash of every asset, so browsers may keep them for good, and an upgrade
// cannot mix old scripts with new.
type Site struct {
	version string
	assets  map[string]asset
}

type asset struct {
	plain   []byte
	gzipped func() []byte
	imports []string
}

// NewSite indexes the embedded files.
func NewSite() *Site {
	site := &Site{assets: map[string]asset{}}
	hash := sha256.New()
	err := fs.WalkDir(embedded, "assets", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || contentTypes[path.Ext(name)] == "" {
			return err
		}
		data, err := embedded.ReadFile(name)
		hash.Write(append([]byte(name), data...))
		name = strings.TrimPrefix(name, "assets/")
		site.assets[name] = asset{data, sync.OnceValue(func() []byte { return compress(data) }), importsOf(name, data)}
		return err
	})
	if err != nil {
		panic(err) // the files are part of the binary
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
	// A page has some forty assets, so each header costs it a kilobyte or more.
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	w.Header().Set("Vary", "Accept-Encoding")
	send(w, r, http.StatusOK, file.plain, file.gzipped)
}
