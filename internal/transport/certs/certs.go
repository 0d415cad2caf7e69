// Package certs gets a domain's certificate from an ACME authority, and renews it.
package certs

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"tttd/internal/storage/hub"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"
)

// A look at the certificate is in memory, and some authorities' are short-lived.
const checkEvery = 3 * time.Second

// Config says which certificate, and where the authority can check for it.
type Config struct {
	Domain string
	// Directory is the authority's URL, or "" for Let's Encrypt.
	Directory string
	// Dir keeps the account and the certificate.
	Dir string
	// The server must be serving [Keeper.Redirect] there already.
	HTTP   *net.TCPAddr
	Logger *slog.Logger
}

// A Keeper has one domain's certificate.
type Keeper struct {
	domain string
	log    *slog.Logger
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// unattended is an issuer that never asks at the terminal for an e-mail address. It is used only for a first certificate.
// A renewal asks nothing anyway, and certmagic sends "replaces" only if the issuer is its own ACMEIssuer, unwrapped.
type unattended struct{ *certmagic.ACMEIssuer }

func (u unattended) PreCheck(ctx context.Context, names []string, _ bool) error {
	return u.ACMEIssuer.PreCheck(ctx, names, false)
}

// New calls nobody yet. Close it when the server stops.
func New(c Config) *Keeper {
	k, quiet := &Keeper{domain: c.Domain, log: c.Logger}, zap.NewNop()
	k.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return k.magic, nil }, RenewCheckInterval: checkEvery, Logger: quiet,
	})
	k.magic = certmagic.New(k.cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: c.Dir}, DefaultServerName: c.Domain, OCSP: certmagic.OCSPConfig{DisableStapling: true}, Logger: quiet,
		OnEvent: func(_ context.Context, event string, about map[string]any) error {
			if failure, _ := about["error"].(error); event == "cert_failed" && about["renewal"] == true {
				c.Logger.Warn("cannot renew the certificate; will try again", "error", k.explain(failure))
			} else if event == "cert_obtained" {
				c.Logger.Info("got a certificate", "domain", c.Domain)
			}
			return nil
		},
	})
	directory := cmp.Or(c.Directory, certmagic.LetsEncryptProductionCA)
	k.issuer = certmagic.NewACMEIssuer(k.magic, certmagic.ACMEIssuer{
		CA: directory, Agreed: true, Logger: quiet,
		// With one kind of challenge, a fault always gets the same message.
		ListenHost: hostOf(c.HTTP), AltHTTPPort: c.HTTP.Port, DisableTLSALPNChallenge: true,
	})
	k.magic.Issuers = []certmagic.Issuer{k.issuer}
	return k
}

func hostOf(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return ""
	}
	return address.IP.String()
}

// Keep gets a certificate whenever there is none to serve, until the context ends. It says why it cannot, and tries
// again as often as the authority allows. One that it has got is renewed by the library.
func (k *Keeper) Keep(ctx context.Context) {
	var tries retries
	for wait := time.Duration(0); hub.Pause(ctx, wait); {
		if wait = checkEvery; k.Ready() == nil {
			tries = retries{}
		} else if err := k.loadOrObtain(ctx); err != nil && ctx.Err() == nil {
			wait = tries.waitAfter(err)
			k.log.Error("https is not served", "error", k.explain(err), "next_try_in", wait)
		}
	}
}

func (k *Keeper) loadOrObtain(ctx context.Context) error {
	_, err := k.magic.CacheManagedCertificate(ctx, k.domain)
	_, isFileError := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
	case isFileError:
		return fmt.Errorf("the stored one cannot be read; give this user the data directory: %w", err)
	default:
		k.log.Warn("the stored certificate is damaged, so another is asked for", "error", err)
		if err := k.magic.Storage.Delete(ctx, certmagic.StorageKeys.CertsSitePrefix(k.issuer.IssuerKey(), k.domain)); err != nil {
			return err
		}
	}
	first := *k.magic
	first.Issuers = []certmagic.Issuer{unattended{k.issuer}}
	if err := first.ObtainCertSync(ctx, k.domain); err != nil {
		return err
	}
	_, err = k.magic.CacheManagedCertificate(ctx, k.domain)
	return err
}

// Ready says why https cannot be served, if it cannot.
func (k *Keeper) Ready() error {
	held := k.cache.AllMatchingCertificates(k.domain)
	switch {
	case len(held) == 0:
		return errors.New("the server has no certificate; its log says why")
	case !slices.ContainsFunc(held, func(c certmagic.Certificate) bool { return !c.Expired() }):
		return errors.New("the server's certificate has expired; its log says why")
	}
	return nil
}

// Close stops renewing.
func (k *Keeper) Close() { k.cache.Stop() }

// TLS offers HTTP/1.1 alone, as websockets need it.
func (k *Keeper) TLS() *tls.Config {
	config := k.magic.TLSConfig()
	config.NextProtos = append([]string{"http/1.1"}, config.NextProtos...)
	return config
}

// Redirect answers the authority, and sends everybody else to the same path under a root that ends in a slash.
func (k *Keeper) Redirect(root string) http.Handler {
	return k.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, root+r.URL.RequestURI()[1:], http.StatusPermanentRedirect)
	}))
}

func (k *Keeper) explain(err error) error {
	var problem acme.Problem
	if !errors.As(err, &problem) {
		return fmt.Errorf("cannot get a certificate for %s: %w", k.domain, err)
	}
	if !isRefusal(err) {
		return fmt.Errorf("cannot get a certificate for %s: the authority is unavailable (%s)", k.domain, problem.Detail)
	}
	cause := cmp.Or(map[string]string{
		acme.ProblemTypeDNS:          "its DNS record is missing; point it at this machine",
		acme.ProblemTypeConnection:   "it cannot be reached; point its DNS record at this machine, and open ports 80 and 443",
		acme.ProblemTypeUnauthorized: "another server answers there; point its DNS record at this machine",
		acme.ProblemTypeRateLimited:  "it has been asked for too often; wait",
	}[problem.Type], "the authority refused; see that its DNS record points at this machine")
	return fmt.Errorf("cannot get a certificate for %s: %s (%s)", k.domain, cause, problem.Detail)
}
