package web

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"hash/crc64"
	"html/template"
	"net/http"
	"regexp"
	"strings"
)

// A Page describes one page of the browser client, for [Site.ServePage].
type Page struct {
	// Name picks assets/pages/NAME.js and NAME.css.
	Name string
	// Status is the HTTP status to answer with.
	Status int
	// BasePath is where the server's root is on this origin. It ends in a slash.
	BasePath string
	// InviteBase is the root of the invite links that the page makes, or "" if the page's own
	// address will do.
	InviteBase string
	// Root is the server's root as other devices reach it, with a final slash. The addresses in a
	// link's preview begin with it.
	Root string
	// Hosts has the host names under which the browser may know the server. The page may open
	// websockets to them.
	Hosts []string
	// FramedBy has the origins that may put the page in a frame.
	FramedBy []string
	// Evening is the code of the evening that the page belongs to, if any.
	Evening string
	Preview Preview
}

// policy is the Content-Security-Policy. It lets a page load nothing from other sites, and run
// nothing inline.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; " +
	"base-uri 'self'; form-action 'none'; frame-ancestors %s; connect-src 'self'"

// socketSources returns the websocket sources to add to the policy's connect-src, because in Safari
// before 16 'self' does not cover websockets. Any port is allowed, as a proxy may hide the real
// one. If a policy cannot name a host, such as an IPv6 address, all hosts are allowed.
func socketSources(hosts []string) (sources string) {
	for _, host := range hosts {
		if !plainHost.MatchString(host) {
			return " ws: wss:"
		}
		sources += " ws://" + host + ":* wss://" + host + ":*"
	}
	return sources
}

var (
	//go:embed page.html
	shellText string
	shell     = template.Must(template.New("page").Parse(shellText))

	plainHost = regexp.MustCompile(`^[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)*$`)
	etags     = crc64.MakeTable(crc64.ECMA)
)

// ServePage answers with the HTML that starts a page's script.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request, page Page) {
	var html bytes.Buffer
	err := shell.Execute(&html, struct {
		Page
		Words        words
		Path, Assets string
	}{page, s.wordsFor(r, page.Preview), strings.TrimPrefix(r.URL.RequestURI(), "/"), "assets/" + s.version + "/"})
	if err != nil {
		panic(err) // the template is part of the binary
	}
	etag := fmt.Sprintf(`W/"%x"`, crc64.Checksum(html.Bytes(), etags))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(policy, cmp.Or(strings.Join(page.FramedBy, " "), "'none'"))+socketSources(page.Hosts))
	w.Header().Add("Vary", "Accept-Language")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", etag)
	if page.Status == http.StatusOK && r.Header.Get("If-None-Match") == etag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.WriteHeader(page.Status)
	_, _ = w.Write(html.Bytes())
}
