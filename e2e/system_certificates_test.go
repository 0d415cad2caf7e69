//go:build system && unix

package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/miekg/dns"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/testport"
	"tttd/protocol"
)

const domain = "ttt.example.org"

// startDNS knows the domain alone, as this machine.
func startDNS(t *testing.T) (address string) {
	answer := dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if q := query.Question[0]; q.Name == domain+"." && q.Qtype == dns.TypeA {
			reply.Answer = append(reply.Answer, harness.Must(dns.NewRR(domain+". A 127.0.0.1")))
		}
		w.WriteMsg(reply)
	})
	packets := harness.Must(net.ListenPacket("udp", "127.0.0.1:0"))
	go dns.ActivateAndServe(nil, packets, answer)
	t.Cleanup(func() { packets.Close() })
	// A newer Pebble asks over TCP.
	if stream, err := net.Listen("tcp", packets.LocalAddr().String()); err == nil {
		go dns.ActivateAndServe(stream, nil, answer)
		t.Cleanup(func() { stream.Close() })
	}
	return packets.LocalAddr().String()
}

// startPebble runs Pebble, a test certificate authority, which validates on the two given ports. It
// returns the environment that points tttd at Pebble, and Pebble's root certificate.
func startPebble(t *testing.T, plain, secure string, validSeconds int) (environment []string, roots *x509.CertPool, front *authority) {
	s, dir, address, management := harness.Server{TB: t}, t.TempDir(), testport.Reserve(t), testport.Reserve(t)
	borrowed := httptest.NewTLSServer(nil) // for its certificate, which is good for 127.0.0.1
	borrowed.Close()
	own := borrowed.TLS.Certificates[0]
	portOf := func(address string) string { return strings.TrimPrefix(address, "127.0.0.1:") }
	for name, content := range map[string][]byte{
		"cert.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: own.Certificate[0]}),
		"key.pem":  pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: harness.Must(x509.MarshalPKCS8PrivateKey(own.PrivateKey))}),
		"pebble.json": fmt.Appendf(nil, `{"pebble":{"listenAddress":%q,"managementListenAddress":%q,"certificate":%q,"privateKey":%q,
			"httpPort":%s,"tlsPort":%s,"certificateValidityPeriod":%[7]d,"profiles":{"default":{"validityPeriod":%[7]d}}}}`,
			address, management, dir+"/cert.pem", dir+"/key.pem", portOf(plain), portOf(secure), validSeconds),
	} {
		s.OK(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	harness.StartDaemon(t, address, "env", "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", harness.FindProgram(t, "pebble"), "-config", dir+"/pebble.json", "-dnsserver", startDNS(t))
	roots = x509.NewCertPool()
	s.Eventually("Pebble tells its root", func() bool {
		response, err := borrowed.Client().Get("https://" + management + "/roots/0")
		return err == nil && roots.AppendCertsFromPEM(harness.Must(io.ReadAll(response.Body)))
	})
	front = &authority{pebble: httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: address})}
	front.pebble.Transport = borrowed.Client().Transport
	server := httptest.NewTLSServer(front)
	t.Cleanup(server.Close)
	return []string{"SSL_CERT_FILE=" + dir + "/cert.pem", "TTTD_ACME_DIRECTORY=" + server.URL + "/dir"}, roots, front
}

// An authority is a proxy in front of Pebble. It can be down, notes the orders, and offers renewal
// information, which an old Pebble lacks.
type authority struct {
	pebble *httputil.ReverseProxy
	isDown atomic.Bool
	orders harness.SyncBuffer
}

func (a *authority) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case a.isDown.Load():
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(http.StatusServiceUnavailable)
		io.WriteString(w, `{"type":"urn:ietf:params:acme:error:rateLimited","detail":"Service busy; retry later."}`)
	case r.URL.Path == "/dir":
		own := httptest.NewRecorder()
		a.pebble.ServeHTTP(own, r)
		directory := harness.Decode[map[string]any](harness.Response{Body: own.Body.String()})
		directory["renewalInfo"] = "https://" + r.Host + "/no-information"
		w.Header().Set("Content-Type", "application/json")
		w.Write(protocol.Encode(directory))
	default:
		body := harness.Must(io.ReadAll(r.Body))
		if r.URL.Path == "/order-plz" {
			a.orders.Write(harness.Must(base64.RawURLEncoding.DecodeString(harness.Decode[struct{ Payload string }](harness.Response{Body: string(body)}).Payload)))
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		a.pebble.ServeHTTP(w, r)
	}
}

// followManual runs the manual's command for a server on a domain, and returns the words of the
// manual's command that prints the host's link.
func followManual(t *testing.T, environment []string) (p *harness.Process, hostLink []string) {
	_, block, _ := strings.Cut(string(harness.Must(os.ReadFile("../docs/server.md"))), "### On a domain")
	block = strings.ReplaceAll(strings.Split(block, "```")[1], "/var/lib/tttd", t.TempDir())
	harness.Equal(t, strings.Count(block, "sudo ") <= 4, true)
	commands := regexp.MustCompile(`(?m)^sudo tttd (.*?)( &)?$`).FindAllStringSubmatch(block, -1)
	return harness.StartProgram(t, tttdWith(t, environment), strings.Fields(commands[0][1])...), strings.Fields(commands[1][1])
}

// tttdWith returns a program that runs tttd in an environment.
func tttdWith(t *testing.T, environment []string) string {
	script := filepath.Join(t.TempDir(), "tttd")
	harness.Server{TB: t}.OK(os.WriteFile(script, []byte("#!/bin/sh\nexec env "+strings.Join(environment, " ")+" "+harness.Binary()+` "$@"`), 0o700))
	return script
}

func TestSystemADomainGetsItsCertificateKeepsItAndRenewsIt(t *testing.T) {
	t.Parallel()
	for _, validSeconds := range []int{86_400, 12} {
		plain, secure := testport.Reserve(t), testport.Reserve(t)
		environment, roots, authority := startPebble(t, plain, secure, validSeconds)
		p, hostLink := followManual(t, append(environment, "TTTD_HTTP_ADDR="+plain, "TTTD_HTTPS_ADDR="+secure))
		public, trust := "https://"+strings.Replace(secure, "127.0.0.1", domain, 1)+"/", &tls.Config{RootCAs: roots, ServerName: domain}
		serial := func() string {
			conn, err := tls.Dial("tcp", secure, trust)
			if err != nil {
				return ""
			}
			defer conn.Close()
			return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
		}
		p.Eventually("it serves https", func() bool { return serial() != "" })
		first := serial()
		if validSeconds < 60 {
			p.Eventually("it is renewed", func() bool { now := serial(); return now != "" && now != first })
			harness.Contains(t, authority.orders.String(), `"replaces"`)
			authority.isDown.Store(true)
			p.Eventually("it has expired", func() bool { return strings.Contains(p.Get("/readyz").Body, "has expired") })
			harness.Contains(t, p.Logs(), "cannot renew the certificate")
			continue
		}
		guest := client.Client{URL: "https://" + secure, HTTP: &http.Client{Transport: &http.Transport{TLSClientConfig: trust}}}
		invite := harness.Must(guest.CreateRoom(harness.Context(t), protocol.Options{}))
		harness.Equal(t, invite.URL, public+"r/"+invite.Room)
		p.Play(p.Join(guest, invite.Room), p.Join(guest, invite.Room), 4, 0)
		redirect := harness.Must(http.DefaultTransport.RoundTrip(harness.Must(http.NewRequest("GET", "http://"+plain+"/r/"+invite.Room, nil))))
		redirect.Body.Close()
		harness.Equal(t, redirect.Header.Get("Location"), invite.URL)
		harness.Contains(t, harness.RunSucceeds(t, nil, hostLink...), public+"host#")

		p.Kill()
		p.Start()
		p.Eventually("it has the same certificate", func() bool { return serial() == first })
		harness.Equal(t, strings.Count(p.Logs(), "got a certificate"), 1)
	}
}

func TestSystemADomainThatCannotBeCheckedSaysWhyAndWaits(t *testing.T) {
	t.Parallel()
	environment, _, authority := startPebble(t, testport.Reserve(t), testport.Reserve(t), 86_400)
	for name, why := range map[string]string{domain: "open ports 80 and 443", "HTTPS://Unknown.example.org/": "certificate for unknown.example.org: it"} {
		p := harness.StartProgram(t, tttdWith(t, environment), "--domain", name, "--data", t.TempDir(), "--http-addr", "127.0.0.1:0", "--https-addr", "127.0.0.1:0")
		p.Eventually("it says when it will try again", func() bool { return strings.Contains(p.Logs(), "next_try_in=1m0s") })
		harness.Contains(t, p.Logs(), why, "DNS record")
		harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	}
	harness.Equal(t, strings.Count(authority.orders.String(), "identifiers"), 2)
	taken := strings.TrimPrefix(harness.StartServer(t).URL, "http://")
	harness.Contains(t, harness.RunFails(t, environment, "--domain", domain, "--data", t.TempDir(), "--addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0", "--https-addr", taken),
		"stop any other web server")
}

func TestSystemADomainOutlastsAnAuthorityThatIsDownAndADamagedCertificate(t *testing.T) {
	t.Parallel()
	plain, secure, dir := testport.Reserve(t), testport.Reserve(t), t.TempDir()
	environment, _, authority := startPebble(t, plain, secure, 86_400)
	authority.isDown.Store(true)
	p := harness.StartProgram(t, tttdWith(t, environment), "--domain", domain, "--data", dir, "--http-addr", plain, "--https-addr", secure)
	comesBack := func(said string) {
		p.Eventually("it says "+said, func() bool {
			_, after, _ := strings.Cut(p.Logs(), said)
			return strings.Contains(after, "next_try_in")
		})
		harness.NotContains(t, p.Logs(), "DNS")
		harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
		authority.isDown.Store(false)
		p.Eventually("it is ready", func() bool { return p.Get("/readyz").Status == 200 })
	}
	comesBack("the authority is unavailable")

	p.Kill()
	p.OK(os.WriteFile(harness.Must(filepath.Glob(dir + "/certificates/certificates/*/*/*.crt"))[0], []byte("damaged"), 0o600))
	authority.isDown.Store(true)
	p.Start()
	comesBack("the stored certificate is damaged")
}
