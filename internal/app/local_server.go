package app

import (
	"context"
	"net/http"
	"strings"

	"tttd/client"
	"tttd/internal/storage/datadir"
)

// A LocalServer is a server that runs on this machine, as another command finds it.
type LocalServer struct {
	// URL is the server's address on this machine, with a final slash.
	URL       string
	HostToken string
}

// FindServer returns the server that is running on a data directory. It fails with
// [datadir.ErrNotRunning], and never guesses: another program may be on the usual port.
func FindServer(dir string) (LocalServer, error) {
	url, err := datadir.RunningServer(dir)
	_, token, _ := strings.Cut(datadir.ReadValue(dir, hostLinkName), "#")
	return LocalServer{url, token}, err
}

// Local returns the app's own server.
func (a *App) Local() LocalServer {
	return LocalServer{strings.Replace(a.LocalURL(), byName, byNumber, 1) + "/", a.server.HostToken()}
}

// Commands reach the server by number, which no setting of the machine can lead elsewhere. A
// browser uses the name, as the banner does, because it keeps its player under the address that it
// was given.
const byName, byNumber = "//localhost:", "//127.0.0.1:"

// announce lets [FindServer] find this server.
func (a *App) announce(context.Context) error {
	if a.config.DataDir == "" {
		return nil
	}
	running, err := datadir.Announce(a.config.DataDir, a.Local().URL)
	if err == nil {
		a.life.OnClose(running.Close)
	}
	return err
}

// SignInLink returns a link to the host's page that signs one browser in, within five minutes.
func (s LocalServer) SignInLink(ctx context.Context) (string, error) {
	var answer struct{ Code string }
	err := client.Client{URL: s.URL, Token: s.HostToken}.Do(ctx, http.MethodPost, "/api/screens/sign-in-codes", nil, &answer)
	return strings.Replace(s.URL, byNumber, byName, 1) + "host#code=" + answer.Code, err
}
