//go:build system && unix

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/testport"
	"tttd/protocol"
)

// startNginx runs a config of the docs in front of a server, and returns a client that trusts its
// certificate. The replacements are pairs, for what this config has beyond the others.
func startNginx(s harness.Server, config, front string, replacements ...string) *http.Client {
	nginx, dir := harness.FindProgram(s.TB, "nginx", "/usr/sbin/nginx"), s.TempDir()
	borrowed := httptest.NewTLSServer(nil) // for its certificate, which is good for 127.0.0.1
	borrowed.Close()
	certificate := borrowed.TLS.Certificates[0]

	replacements = append(replacements, "listen 443", "listen "+front, "http://127.0.0.1:8080", s.URL,
		"/etc/ssl/example.org", dir)
	documented := strings.NewReplacer(replacements...).Replace(string(harness.Must(os.ReadFile("../docs/" + config))))
	var temporary string
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += fmt.Sprintf("%s_temp_path %s;\n", kind, dir)
	}
	for name, content := range map[string][]byte{
		"fullchain.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		"privkey.pem":   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: harness.Must(x509.MarshalPKCS8PrivateKey(certificate.PrivateKey))}),
		"nginx.conf":    []byte("daemon off; master_process off; pid nginx.pid;\n" + strings.Replace(documented, "\nhttp {", "\nhttp { access_log off;\n"+temporary, 1)),
	} {
		s.OK(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	harness.StartDaemon(s.TB, front, nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	s.Cleanup(borrowed.Client().CloseIdleConnections)
	return borrowed.Client()
}

// hidesMetrics asks for them in every spelling that the server itself would answer.
func hidesMetrics(t *testing.T, through *http.Client, base string) {
	t.Helper()
	for _, path := range []string{"metrics", "metrics?x", "%6detrics", "%6D%65trics", "./metrics", "/metrics", "r/../metrics", "r/%2e%2e/metrics"} {
		response := harness.Must(through.Get(base + path))
		body := harness.Must(io.ReadAll(response.Body))
		response.Body.Close()
		if strings.Contains(string(body), "tttd_connections") {
			t.Errorf("%s%s shows the metrics, want it refused", base, path)
		}
	}
}

func TestSystemBehindHAProxy(t *testing.T) {
	t.Parallel()
	haproxy, s, front := harness.FindProgram(t, "haproxy", "/usr/sbin/haproxy"), harness.StartServer(t), testport.Reserve(t)
	node := strings.TrimPrefix(s.URL, "http://")
	documented := strings.NewReplacer("bind :8080", "bind "+front, "node1:8080", node, "node2:8080", node, "node3:8080", node).
		Replace(string(harness.Must(os.ReadFile("../docs/haproxy.cfg"))))
	config := filepath.Join(t.TempDir(), "haproxy.cfg")
	s.OK(os.WriteFile(config, []byte(documented), 0o600))
	harness.StartDaemon(t, front, haproxy, "-db", "-f", config)

	balanced := harness.Server{TB: t, URL: "http://" + front}
	ana, bo := balanced.JoinPair(balanced.CreateRoom(protocol.Options{}))
	balanced.Play(ana, bo, 4, 0, 8)
	hidesMetrics(t, http.DefaultClient, balanced.URL+"/")
	for _, path := range []string{"/node/presence", "/%6eode/presence"} {
		harness.Contains(t, balanced.Request("POST", path, "").Body, "forbidden by administrative rules")
	}
}

func TestSystemBehindNginxWithTLSUnderASubPath(t *testing.T) {
	t.Parallel()
	front := testport.Reserve(t)
	public := "https://" + front + "/ttt/"
	s := harness.StartServer(t, func(c *app.Config) {
		c.PublicURL, c.TrustedProxies = public, harness.Loopback
		c.Limits.PingEvery /= 20
	})
	// nginx cuts a connection that is silent for 60 s. That and the pings both go twenty times as
	// fast here.
	guest := client.Client{URL: public, HTTP: startNginx(s, "nginx.conf", front, "proxy_pass", "proxy_read_timeout 3s; proxy_pass")}
	fetch := func(link string) string {
		response := harness.Must(guest.HTTP.Get(link))
		defer response.Body.Close()
		harness.Equal(t, link+" "+response.Status, link+" 200 OK")
		return string(harness.Must(io.ReadAll(response.Body)))
	}

	invite := harness.Must(guest.CreateRoom(harness.Context(t), protocol.Options{}))
	harness.Equal(t, invite.URL, public+"r/"+invite.Room)
	page := fetch(invite.URL)
	harness.Contains(t, page, `<base href="/ttt/">`)
	hidesMetrics(t, guest.HTTP, public)
	hidesMetrics(t, guest.HTTP, public+"../")
	for _, link := range assetLink.FindAllStringSubmatch(page, -1) {
		fetch(public + link[1])
	}
	harness.Equal(t, readQR(t, fetch(public+"api/v1/rooms/"+invite.Room+"/qr.png")), invite.URL)

	ana, bo := s.Join(guest, invite.Room), s.Join(guest, invite.Room)
	s.Play(ana, bo, 4, 0)
	for range 1000 {
		s.Cleanup(harness.Must(guest.Join(harness.Context(t), invite.Room, client.JoinOptions{Watch: true})).Close)
	}
	time.Sleep(4 * time.Second)
	s.Play(ana, bo, 8, 2)
}

// readQR decodes an image with zbar, which shares nothing with the encoder.
func readQR(t *testing.T, png string) string {
	path := filepath.Join(t.TempDir(), "qr.png")
	if err := os.WriteFile(path, []byte(png), 0o600); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(harness.Must(exec.Command(harness.FindProgram(t, "zbarimg"), "--quiet", "--raw", "--nodbus", path).Output())))
}
