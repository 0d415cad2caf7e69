// Command tttd is a realtime tic-tac-toe server. Its subcommands run bots, measure a server, and
// back up, check or copy its data. Each subcommand has a file of its own here.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"tttd/internal/bots/search"

	"github.com/alecthomas/kong"
)

// version is set by the linker in a release build.
var version string

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version and exit." env:"-"`

	Serve       serveCommand       `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	Bot         botCommand         `cmd:"" help:"Play in a room or a tournament with the moves of any program."`
	Duel        duelCommand        `cmd:"" help:"Measure one bot against another, with no server."`
	Rehearse    rehearseCommand    `cmd:"" help:"Have made-up guests play on a running server, to try the wall. They leave no trace."`
	Bench       benchCommand       `cmd:"" help:"Put load on a running server, to size a machine. Its games are stored like any others."`
	HostLink    hostLinkCommand    `cmd:"" help:"Print the link that makes a browser the host's."`
	Backup      backupCommand      `cmd:"" help:"Copy a server's data to a new file, even while it runs."`
	Restore     restoreCommand     `cmd:"" help:"Make a backup the data of a stopped server, and keep its old data aside."`
	Check       checkCommand       `cmd:"" help:"Verify a whole database or a backup, even while a server runs on it."`
	Copy        copyCommand        `cmd:"" help:"Copy a stopped server's data into an empty cluster."`
	Healthcheck healthcheckCommand `cmd:"" help:"Exit with 0 if the server on this machine is ready."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()

	parser := kong.Must(&commandLine{},
		kong.Name("tttd"),
		kong.Description("A realtime tic-tac-toe server. Run it, and the host's page opens.\n\n"+
			"The server's flags are listed by: tttd serve --help"),
		kong.Exit(func(code int) { exit(ctx, code) }),
		kong.DefaultEnvars("TTTD"),
		kong.Vars{"version": "tttd " + versionName(), "variants": strings.Join(search.FixedSizeVariants(), ", ")},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	unsetEmptyVariables()
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		parser.FatalIfErrorf(fmt.Errorf("%w%s\nSee tttd --help, or tttd serve --help for the server's flags", err, variableNote(err)))
	}
	for _, name := range unknownVariables(parser.Model.Node, os.Environ()) {
		fmt.Fprintf(os.Stderr, "tttd: warning: %s is not a setting and is ignored; see tttd serve --help\n", name)
	}
	parser.FatalIfErrorf(command.Run())
}

// stopSignals returns the signals that stop the program. They include SIGHUP, which a closed
// terminal sends, unless nohup has said to ignore it.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
