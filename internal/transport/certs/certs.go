// Package certs gets a domain's TLS certificate from an ACME authority, such as Let's Encrypt, and
// renews it. It wraps certmagic, and explains failures in words that the server's owner can act on.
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

// checkEvery is how often the certificate's expiry is checked. It is short, as the check is in
// memory, and some authorities issue short-lived certificates.
const checkEvery = 3 * time.Second

// Config says which certificate to get, from which authority, and where to keep it.
type Config struct {
	Domain string
	// Directory is the authority's URL, or "" for Let's Encrypt.
	Directory string
	// Dir is the directory that keeps the ACME account and the certificate.
	Dir string
	// HTTP is where the authority's challenges arrive. The server must be serving [Keeper.Redirect]
	// there before [Keeper.Keep] runs.
	HTTP   *net.TCPAddr
	Logger *slog.Logger
}

// A Keeper holds one domain's certificate. [Keeper.Keep] gets the certificate, and [Keeper.TLS]
// serves it.
type Keeper struct {
	domain string
	log    *slog.Logger
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// unattended is an issuer that never asks at the terminal for an e-mail address. It is used only
// for a first certificate. A renewal asks nothing anyway, and certmagic sends ACME's "replaces"
// field only if the issuer is a plain ACMEIssuer.
type unattended struct{ *certmagic.ACMEIssuer }

func (u unattended) PreCheck(ctx context.Context, names []string, _ bool) error {
	return u.ACMEIssuer.PreCheck(ctx, names, false)
}

// New returns the keeper of a domain's certificate, without contacting the certificate authority.
// Call [Keeper.Close] when the server stops.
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

// Keep gets a certificate whenever there is none to serve, until the context ends. It logs each
// failure, and tries again as often as the authority allows. Renewal is left to certmagic.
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

// loadOrObtain loads the stored certificate. If that is missing or damaged, it asks the authority
// for a new one.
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

// Ready returns nil if the keeper has a certificate that has not expired, and otherwise an error
// that says why https cannot be served.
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

// TLS returns the configuration for the https listener. It offers HTTP/1.1 and not HTTP/2, as
// websockets need HTTP/1.1.
func (k *Keeper) TLS() *tls.Config {
	config := k.magic.TLSConfig()
	config.NextProtos = append([]string{"http/1.1"}, config.NextProtos...)
	return config
}

// Redirect returns the handler for plain http. It answers the authority's challenges, and redirects
// every other request to the same path under root, which must end in a slash.
func (k *Keeper) Redirect(root string) http.Handler {
	return k.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, root+r.URL.RequestURI()[1:], http.StatusPermanentRedirect)
	}))
}

// explain rewords a failure to get a certificate, with what the server's owner can do about it.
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
