// Package web embeds the browser client, and serves it as it is written.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:embed assets
var embedded embed.FS

// Windows keeps MIME types in a registry that is often wrong about scripts.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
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
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	w.Header().Set("Vary", "Accept-Encoding")
	body := file.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = file.gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
}

// compress writes to memory, which cannot fail.
func compress(data []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Bytes()
}
