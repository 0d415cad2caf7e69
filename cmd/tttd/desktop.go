package main

// This file is for somebody who has started tttd with a double-click, and will type nothing.

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/pkg/browser"

	"tttd/internal/app"
	"tttd/internal/transport/lan"
)

func isAtTerminal() bool {
	return isatty.IsTerminal(os.Stdout.Fd()) || isatty.IsCygwinTerminal(os.Stdout.Fd())
}

// isAtDesktop reports whether somebody sits at this machine's own screen. A service has no
// terminal.
func isAtDesktop() bool {
	return isAtTerminal() && !lan.InContainer() && hasOwnScreen(runtime.GOOS, os.Getenv)
}

// hasOwnScreen reports whether the environment is that of a graphical login at the machine itself.
func hasOwnScreen(system string, getenv func(string) string) bool {
	isAnySet := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return getenv(name) != "" })
	}
	if isAnySet("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY") {
		return false
	}
	return system == "windows" || system == "darwin" || isAnySet("DISPLAY", "WAYLAND_DISPLAY")
}

// openHostPage opens the host's page in the user's browser, signed in. On Linux it may return only
// when the browser is closed.
func openHostPage(ctx context.Context, server app.LocalServer) error {
	link, err := server.SignInLink(ctx)
	if err != nil {
		return err
	}
	browser.Stdout, browser.Stderr = nil, nil // a browser's own messages would bury the banner
	return browser.OpenURL(link)
}

// awaitServer is [app.FindServer] for a server that may still be starting, as after two
// double-clicks in a row.
func awaitServer(ctx context.Context, dir string) (app.LocalServer, error) {
	for giveUpAt := time.Now().Add(10 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		server, err := app.FindServer(dir)
		if err == nil || ctx.Err() != nil || time.Now().After(giveUpAt) {
			return server, err
		}
	}
}

// exit ends the program. After a failure it first waits for Enter, if the window would otherwise
// close and take the reason with it.
func exit(ctx context.Context, code int) {
	if code != 0 && isAtDesktop() && ownsWindow() {
		fmt.Println("\nPress Enter to close this window.")
		pressed := make(chan struct{})
		go func() {
			_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
			close(pressed)
		}()
		select {
		case <-pressed:
		case <-ctx.Done():
		}
	}
	os.Exit(code)
}
