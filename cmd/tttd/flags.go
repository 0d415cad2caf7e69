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

type dataFlag struct {
	Data string `placeholder:"DIR" help:"The data directory. Default: tttd in the user's data directory."`
}

func (f dataFlag) dir() (string, error) {
	if f.Data != "" {
		return f.Data, nil
	}
	return datadir.Default()
}

// dirInUse fails if a server with this environment would keep nothing there, as what it has is then out of date.
func (f dataFlag) dirInUse() (string, error) {
	switch {
	case os.Getenv("TTTD_DATABASE_URL") != "":
		return "", errors.New("TTTD_DATABASE_URL is set, so the data is in PostgreSQL; use pg_dump and pg_restore, or unset it to use a data directory")
	case slices.Contains([]string{"true", "1", "yes"}, strings.ToLower(os.Getenv("TTTD_EPHEMERAL"))):
		return "", errors.New("TTTD_EPHEMERAL is set, so the server keeps nothing; unset it to use a data directory")
	}
	return f.dir()
}

type serverFlag struct {
	URL publicURL `name:"url" placeholder:"URL" help:"The server. Default: the one on this computer."`
}

func (f serverFlag) url() string {
	if f.URL.url != nil {
		return f.URL.url.String()
	}
	dir, _ := datadir.Default() // without one, no port was remembered
	return fmt.Sprintf("http://127.0.0.1:%d/", app.UsualPort(dir))
}

// A publicURL is an http or https address whose path ends in a slash.
type publicURL struct{ url *url.URL }

func (p *publicURL) UnmarshalText(text []byte) (err error) {
	if len(text) > 0 {
		p.url, err = server.ParsePublicURL(string(text))
	}
	return err
}

// parseSite takes a site's address or bare name, as people paste it. Its host is then as a browser sends it.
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

// An origin is as in the header of that name.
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

// A network is a range of addresses, or a single one.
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
