package app

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"tttd/internal/transport/certs"
)

// A Domain is a DNS name under which the server speaks https, with a certificate that it gets
// itself.
type Domain struct {
	Name string
	// ACMEDirectory is the certificate authority's URL, or "" for Let's Encrypt.
	ACMEDirectory string
	// HTTPAddr and HTTPSAddr are where to listen. Plain http serves only the authority's
	// challenges, and redirects to https.
	HTTPAddr, HTTPSAddr string
}

// URL returns the server's root at this domain, such as https://example.org/.
func (d Domain) URL() *url.URL {
	_, port, _ := net.SplitHostPort(d.HTTPSAddr) // a bad address is reported on listening
	return &url.URL{Scheme: "https", Host: strings.TrimSuffix(net.JoinHostPort(d.Name, port), ":443"), Path: "/"}
}

// serveDomain serves https for the domain, and redirects plain http to it. It does not wait for a
// certificate: until there is one, /readyz fails.
func (a *App) serveDomain(ctx context.Context) error {
	domain := a.config.Domain
	secure, err := a.listenForDomain(ctx, domain.HTTPSAddr)
	if err != nil {
		return err
	}
	plain, err := a.listenForDomain(ctx, domain.HTTPAddr)
	if err != nil {
		return err
	}
	a.keeper = certs.New(certs.Config{
		Domain: domain.Name, Directory: domain.ACMEDirectory, Dir: filepath.Join(a.config.DataDir, "certificates"),
		HTTP: plain.Addr().(*net.TCPAddr), Logger: a.config.Logger,
	})
	a.life.Defer(a.keeper.Close)
	a.serveHTTP(plain, a.keeper.Redirect(a.config.PublicURL), answerWithin)
	a.serveHTTP(tls.NewListener(secure, a.keeper.TLS()), a.server, answerWithin)
	a.life.Go(a.keeper.Keep)
	return nil
}

func (a *App) listenForDomain(ctx context.Context, address string) (net.Listener, error) {
	listener, err := tcp.Listen(ctx, "tcp", address)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s; use sudo, the systemd unit, or: sudo setcap cap_net_bind_service=+ep $(which tttd)", address)
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s, which --domain needs; stop any other web server, or put tttd behind it: %w", address, err)
	}
	// This matters only if starting fails. Otherwise the HTTP server has closed the listener.
	a.life.Defer(func() { _ = listener.Close() })
	return listener, nil
}

// httpsReady tells /readyz why the server has no valid certificate. It returns nil if the
// certificate is valid, or if there is no domain.
func (a *App) httpsReady() error {
	if a.keeper == nil {
		return nil
	}
	return a.keeper.Ready()
}
