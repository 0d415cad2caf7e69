package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/protocol"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// startNginx runs the config of the docs in front of a server, and returns a client that trusts its certificate.
func startNginx(s site, front string) *http.Client {
	nginx, dir := program(s.TB, "nginx", "/usr/sbin/nginx"), s.TempDir()
	borrowed := httptest.NewTLSServer(nil) // for its certificate, which is good for 127.0.0.1
	borrowed.Close()
	certificate := borrowed.TLS.Certificates[0]

	documented := strings.NewReplacer("listen 443", "listen "+front, "http://127.0.0.1:8080", s.url, "/etc/ssl/example.org", dir).
		Replace(string(must(os.ReadFile("../docs/nginx.conf"))))
	var temporary string
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += fmt.Sprintf("%s_temp_path %s;\n", kind, dir)
	}
	for name, content := range map[string][]byte{
		"fullchain.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		"privkey.pem":   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(certificate.PrivateKey))}),
		"nginx.conf":    []byte("daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n" + temporary + documented + "}"),
	} {
		s.ok(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	cmd := exec.Command(nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr = os.Stderr
	s.ok(cmd.Start())
	s.Cleanup(func() {
		borrowed.Client().CloseIdleConnections()
		cmd.Process.Kill()
		cmd.Wait()
	})
	return borrowed.Client()
}

func TestBehindNginxWithTLSUnderASubPath(t *testing.T) {
	t.Parallel()
	front := freeAddress()
	public := "https://" + front + "/ttt/"
	s := startApp(t, func(c *app.Config) {
		c.PublicURL, c.TrustedProxies = must(url.Parse(public)), loopback
	})
	guest := client.Client{URL: public, HTTP: startNginx(s, front)}
	s.eventually("nginx answers", func() bool { return guest.Ready(t.Context()) == nil })
	fetch := func(link string) string {
		response := must(guest.HTTP.Get(link))
		defer response.Body.Close()
		equal(t, link+" "+response.Status, link+" 200 OK")
		return string(must(io.ReadAll(response.Body)))
	}

	invite := must(guest.CreateRoom(patient(t), protocol.Options{}))
	equal(t, invite.URL, public+"r/"+invite.Room)
	page := fetch(invite.URL)
	equal(t, strings.Contains(page, `<base href="/ttt/">`), true)
	for _, link := range assetLink.FindAllStringSubmatch(page, -1) {
		fetch(public + link[1])
	}
	equal(t, readQR(t, fetch(public+"api/v1/rooms/"+invite.Room+"/qr.png")), invite.URL)

	ana, bo := s.join(guest, invite.Room), s.join(guest, invite.Room)
	s.play(ana, bo, 4, 0)
	if !testing.Short() {
		time.Sleep(65 * time.Second) // nginx cuts a connection that is silent for 60 s
	}
	s.play(ana, bo, 8, 2)
}

// readQR decodes an image with zbar, which shares nothing with the encoder.
func readQR(t *testing.T, png string) string {
	path := filepath.Join(t.TempDir(), "qr.png")
	if err := os.WriteFile(path, []byte(png), 0o600); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(must(exec.Command(program(t, "zbarimg"), "--quiet", "--raw", "--nodbus", path).Output())))
}
