package main

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/server"
)

// dataFlag is the --data flag, which several commands embed.
type dataFlag struct {
	Data string `placeholder:"DIR" help:"The data directory. Default: tttd in the user's data directory."`
}

func (f dataFlag) dir() (string, error) {
	if f.Data != "" {
		return f.Data, nil
	}
	return datadir.Default()
}

// dirInUse returns the data directory. It fails if the environment tells a server to keep its data
// in PostgreSQL or nowhere, as whatever the directory holds is then out of date.
func (f dataFlag) dirInUse() (string, error) {
	switch {
	case os.Getenv("TTTD_DATABASE_URL") != "":
		return "", errors.New("TTTD_DATABASE_URL is set, so the data is in PostgreSQL; use pg_dump and pg_restore, or unset it to use a data directory")
	case slices.Contains([]string{"true", "1", "yes"}, strings.ToLower(os.Getenv("TTTD_EPHEMERAL"))):
		return "", errors.New("TTTD_EPHEMERAL is set, so the server keeps nothing; unset it to use a data directory")
	}
	return f.dir()
}

// findServer returns the server that is running on the data directory. addressFlag is the flag that
// the error offers in its place.
func (f dataFlag) findServer(addressFlag string) (app.LocalServer, error) {
	dir, err := f.dir()
	if err != nil {
		return app.LocalServer{}, err
	}
	found, err := app.FindServer(dir)
	if err != nil {
		return found, fmt.Errorf("no server is running on %s; start tttd, or give its --data or its %s", dir, addressFlag)
	}
	return found, nil
}

// serverFlags say which running server a command talks to.
type serverFlags struct {
	URL publicURL `name:"url" placeholder:"URL" help:"The server. Default: the one that is running on the data directory."`
	dataFlag
}

// server returns the server that the flags choose. With --url, its host's token is not known.
func (f serverFlags) server() (app.LocalServer, error) {
	if f.URL.url != nil {
		return app.LocalServer{URL: f.URL.url.String()}, nil
	}
	return f.findServer("--url")
}

// A publicURL is an http or https address whose path ends in a slash.
type publicURL struct{ url *url.URL }

func (p *publicURL) UnmarshalText(text []byte) (err error) {
	if len(text) > 0 {
		p.url, err = server.ParsePublicURL(string(text))
	}
	return err
}

// parseSite parses a site's address or bare name, as people paste it. The host is put in the form
// that a browser sends: lower case, ASCII, and without the scheme's default port.
func parseSite(text []byte) (site *url.URL, ok bool) {
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	site, err := url.Parse(typed)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || strings.Trim(site.Path, "/") != "" || site.Hostname() == "" {
		return nil, false
	}
	name, port := strings.TrimSuffix(site.Hostname(), "."), site.Port()
	if _, notIP := netip.ParseAddr(name); notIP != nil {
		name, err = idna.Lookup.ToASCII(name)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[site.Scheme]
	site.Host = strings.TrimSuffix(strings.TrimSuffix(net.JoinHostPort(name, port), ":"), usualPort)
	return site, err == nil
}

// An origin is a site's scheme, host and port, spelt as in a browser's Origin header.
type origin string

func (o *origin) UnmarshalText(text []byte) error {
	site, ok := parseSite(text)
	if !ok {
		return fmt.Errorf("%q is not a site's origin, such as https://example.org or http://localhost:3000", text)
	}
	*o = origin(site.Scheme + "://" + site.Host)
	return nil
}

type domainName string

func (d *domainName) UnmarshalText(text []byte) error {
	site, ok := parseSite(text)
	if !ok || site.Port() != "" {
		return fmt.Errorf("%q is not a name like ttt.example.org", text)
	}
	*d = domainName(site.Hostname())
	return nil
}

// A network is a range of IP addresses, or a single address.
type network struct{ prefix netip.Prefix }

func (n *network) UnmarshalText(text []byte) (err error) {
	typed := strings.TrimSpace(string(text))
	if ip, err := netip.ParseAddr(typed); err == nil {
		n.prefix = netip.PrefixFrom(ip, ip.BitLen())
		return nil
	}
	n.prefix, err = netip.ParsePrefix(typed)
	if err != nil {
		return fmt.Errorf("%q is not an address like 127.0.0.1 or a range like 10.0.0.0/8", text)
	}
	return nil
}

type days uint16

func (d *days) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 16)
	if err != nil {
		return fmt.Errorf("%q is not a number of days, such as 30", text)
	}
	*d = days(n)
	return nil
}
