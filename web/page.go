package web

import (
	"bytes"
	_ "embed"
	"fmt"
	"hash/crc64"
	"html/template"
	"net/http"
	"path"
	"regexp"
	"slices"
)

// A Page is one screen of the client.
type Page struct {
	// Name picks assets/pages/NAME.js and NAME.css.
	Name   string
	Status int
	// BasePath is where the server's root is on this origin. It ends in a slash.
	BasePath string
	// InviteBase is the root of links for other devices, if it is not the page's own.
	InviteBase string
}

// policy lets a page load nothing from elsewhere, and run nothing inline.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

var (
	//go:embed page.html
	shellText string
	shell     = template.Must(template.New("page").Parse(shellText))

	imports = regexp.MustCompile(`(?m)^(?:import|\} from|@import)[^"\n]*"(\.[^"]+)";`)
	etags   = crc64.MakeTable(crc64.ECMA)
)

// ServePage answers with the HTML that starts a page's script.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request, page Page) {
	// start.js loads a language, and then the page's script. Only the browser knows which language.
	scripts := s.withImports(s.withImports(nil, "start.js"), "pages/"+page.Name+".js")
	styles := s.withImports(nil, "pages/"+page.Name+".css")
	var html bytes.Buffer
	err := shell.Execute(&html, struct {
		Page
		Assets          string
		Scripts, Styles []string
	}{page, "assets/" + s.version + "/", scripts, styles})
	if err != nil {
		panic(err) // the template is part of the binary
	}
	etag := fmt.Sprintf(`W/"%x"`, crc64.Checksum(html.Bytes(), etags))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", etag)
	if page.Status == http.StatusOK && r.Header.Get("If-None-Match") == etag {
		s.send(w, r, http.StatusNotModified, nil)
		return
	}
	s.send(w, r, page.Status, html.Bytes())
}

// withImports adds a file and all that it imports to a list, so that a browser can ask for them at once.
func (s *Site) withImports(list []string, name string) []string {
	if slices.Contains(list, name) {
		return list
	}
	list = append(list, name)
	for _, imported := range s.assets[name].imports {
		list = s.withImports(list, imported)
	}
	return list
}

func importsOf(name string, source []byte) (names []string) {
	for _, match := range imports.FindAllSubmatch(source, -1) {
		names = append(names, path.Join(path.Dir(name), string(match[1])))
	}
	return names
}
