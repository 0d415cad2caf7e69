package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/protocol"
	"tttd/server"
)

// stopWithin is how long the server has to stop. It leaves a margin under the five seconds that the
// docs promise.
const stopWithin = 4500 * time.Millisecond

type serveCommand struct {
	Addr           string    `placeholder:"HOST:PORT" help:"Where to listen. Default: :8080, or the next free port, which is remembered."`
	PublicURL      publicURL `placeholder:"URL" help:"The address that guests use, for invites and QR codes. It may have a path."`
	TrustedProxies []network `placeholder:"IP|CIDR" help:"Proxies that may set X-Forwarded-* headers."`
	MDNS           bool      `name:"mdns" help:"Answer to tttd.local on the local network."`
	NoOpen         bool      `help:"Do not open the host's page in a browser."`
	HostToken      string    `placeholder:"TOKEN" help:"Whoever holds it is the host. Default: made at the first start, and kept."`
	AllowOrigin    []origin  `placeholder:"ORIGIN" help:"A site whose pages may use the API, and frame a room or the wall. It may be repeated."`
	PushNetworks   []network `placeholder:"IP|CIDR" help:"Private addresses at which a push service of your own may be."`

	Domain        domainName `group:"https" placeholder:"NAME" help:"Serve https for this name, with a certificate that is got and renewed. This accepts the authority's terms."`
	ACMEDirectory string     `group:"https" name:"acme-directory" placeholder:"URL" help:"Another certificate authority than Let's Encrypt."`
	HTTPSAddr     string     `group:"https" name:"https-addr" default:":443" help:"Where https is served."`
	HTTPAddr      string     `group:"https" name:"http-addr" default:":80" help:"Where plain http is redirected."`

	dataFlag      `group:"Storage"`
	Ephemeral     bool   `group:"Storage" help:"Keep nothing once the server stops."`
	DatabaseURL   string `group:"Storage" placeholder:"URL" help:"Keep everything in PostgreSQL. Servers that share it form one cluster."`
	AdvertiseAddr string `group:"Storage" placeholder:"HOST:PORT" help:"Where the cluster's other nodes reach this one. Default: from --addr."`
	RetentionDays days   `group:"Storage" placeholder:"N" help:"Delete games and idle rooms after this many days. Default, or 0: keep them."`

	MaxConnections int  `group:"Limits" default:"50000" help:"Websockets that the server takes."`
	MaxSpectators  int  `group:"Limits" default:"5000" help:"Spectators that a room takes."`
	NoRateLimits   bool `group:"Limits" help:"Lift the limits on each connection and address, for benchmarks."`

	LogFormat   string     `group:"Diagnosis" enum:"text,json" default:"text" help:"text or json."`
	LogLevel    slog.Level `group:"Diagnosis" default:"info" help:"debug, info, warn or error."`
	MetricsAddr string     `group:"Diagnosis" placeholder:"HOST:PORT" help:"Serve /metrics there with no token. Keep it private."`
	PprofAddr   string     `group:"Diagnosis" placeholder:"HOST:PORT" help:"Serve Go's profiler there. Keep it private."`
}

func (c *serveCommand) Validate() error {
	if c.Ephemeral && c.DatabaseURL != "" {
		return errors.New("--ephemeral keeps nothing and --database-url keeps everything; choose one")
	}
	if c.Domain != "" && (c.Ephemeral || c.DatabaseURL != "") {
		return errors.New("--domain keeps its certificate in a data directory; a cluster leaves https to its balancer")
	}
	if c.MaxConnections < 1 || c.MaxSpectators < 1 {
		return errors.New("--max-connections and --max-spectators must be at least 1")
	}
	if _, err := protocol.PlayerID(c.HostToken); err != nil && c.HostToken != "" {
		return fmt.Errorf("--host-token: %s", protocol.AsError(err).Message)
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context) error {
	config, err := c.config()
	if err != nil {
		return err
	}
	opensBrowser := !c.NoOpen && isAtDesktop()
	if opensBrowser && config.DataDir != "" {
		if other, err := app.FindServer(config.DataDir); err == nil {
			return openOther(ctx, other)
		}
	}
	running, err := app.Start(ctx, config)
	if opensBrowser && errors.Is(err, datadir.ErrInUse) {
		if other, err := awaitServer(ctx, config.DataDir); err == nil {
			return openOther(ctx, other)
		}
	}
	if err != nil {
		return err
	}
	go app.TuneMemory(ctx)
	c.warnOfUnusedFlags(config.Logger)
	// The host's link is a secret, so it is printed only at a terminal. Any other output is
	// somebody's log, and so is the output of a container's first process.
	fmt.Print(running.Banner(isAtTerminal() && os.Getpid() != 1))
	config.Logger.Info("listening", "url", running.LocalURL(), "version", versionName())
	if opensBrowser {
		go func() {
			if err := openHostPage(ctx, running.Local()); err != nil {
				config.Logger.Warn("cannot open a browser; open the link for the host yourself", "error", err)
			}
		}()
	}
	return runUntilStopped(ctx, running, config.Logger)
}

// openOther opens the host's page of a server that was already running on the data directory.
func openOther(ctx context.Context, other app.LocalServer) error {
	fmt.Printf("tttd is already running on this data directory, at %s, so its page opens.\n", other.URL)
	return openHostPage(ctx, other)
}

// runUntilStopped waits for a signal or a failure, and then stops the server.
func runUntilStopped(ctx context.Context, running *app.App, log *slog.Logger) (err error) {
	select {
	case <-ctx.Done():
	case err = <-running.Failed():
	}
	log.Info("stopping")
	stopped := make(chan error, 1)
	go func() { stopped <- running.Close() }()
	select {
	case closeErr := <-stopped:
		return errors.Join(err, closeErr)
	case <-time.After(stopWithin):
		return errors.New("the store did not answer while stopping; every acknowledged move is already in it")
	}
}

func (c *serveCommand) config() (config app.Config, err error) {
	config = app.Config{Addr: c.Addr, MDNS: c.MDNS, MetricsAddr: c.MetricsAddr, PprofAddr: c.PprofAddr}
	config.Config = server.Config{
		DatabaseURL: c.DatabaseURL, AdvertiseAddr: c.AdvertiseAddr, HostToken: c.HostToken, Logger: c.logger(),
		Retention: time.Duration(c.RetentionDays) * 24 * time.Hour, MaxSpectators: c.MaxSpectators, Limits: server.DefaultLimits(),
	}
	if c.PublicURL.url != nil {
		config.PublicURL = c.PublicURL.url.String()
	}
	for _, proxies := range c.TrustedProxies {
		config.TrustedProxies = append(config.TrustedProxies, proxies.prefix)
	}
	for _, allowed := range c.PushNetworks {
		config.PushNetworks = append(config.PushNetworks, allowed.prefix)
	}
	for _, allowed := range c.AllowOrigin {
		config.AllowedOrigins = append(config.AllowedOrigins, string(allowed))
	}
	if c.Domain != "" {
		config.Domain = app.Domain{Name: string(c.Domain), ACMEDirectory: c.ACMEDirectory, HTTPAddr: c.HTTPAddr, HTTPSAddr: c.HTTPSAddr}
		config.PublicURL = cmp.Or(config.PublicURL, config.Domain.URL().String())
	}
	config.Limits.Connections = c.MaxConnections
	if c.NoRateLimits {
		config.Limits = config.Limits.Lifted()
	}
	if !c.Ephemeral && c.DatabaseURL == "" {
		config.DataDir, err = c.dir()
	}
	return config, err
}

// warnOfUnusedFlags logs the flags that other flags have made pointless. They are not errors, as
// the container image always sets TTTD_DATA.
func (c *serveCommand) warnOfUnusedFlags(log *slog.Logger) {
	if c.Data != "" && c.Ephemeral {
		log.Warn("--data is not used with --ephemeral, and nothing will be kept", "data", c.Data)
	}
	if _, err := os.Stat(datadir.DatabasePath(c.Data)); c.Data != "" && c.DatabaseURL != "" && err == nil {
		log.Warn("the games in --data are not used with --database-url; tttd copy moves them", "data", c.Data)
	}
	if c.AdvertiseAddr != "" && c.DatabaseURL == "" {
		log.Warn("--advertise-addr is not used without --database-url")
	}
}

func (c *serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
