package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/protocol"
	"tttd/server"
)

func newSignInCode(s harness.Server) string {
	return harness.Decode[struct{ Code string }](onOwnRoute(s, harness.HostToken, "POST", "sign-in-codes", "")).Code
}

func signIn(s harness.Server, code string) harness.Response {
	return onOwnRoute(s, "", "POST", "sign-in", fmt.Sprintf(`{"code":%q}`, code))
}

func TestASignInCodeGivesTheHostsTokenOnceAndSoon(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana := s.NewClient("Ana")
		harness.Equal(s, onOwnRoute(s, ana.Token, "POST", "sign-in-codes", "").Outcome(), "403 forbidden")
		code, late := newSignInCode(s), newSignInCode(s)
		harness.Equal(s, s.OutcomeAs(ana.Token, "POST", "/api/v1/me/adopt", fmt.Sprintf(`{"code":%q}`, code)), "404 not_found")
		harness.Equal(s, harness.Decode[string](signIn(s, code)), harness.HostToken)
		harness.Equal(s, signIn(s, code).Outcome(), "404 not_found")

		playersCode := harness.Decode[struct{ Code string }](s.MustAPI(ana.Token, "POST", "me/link", "")).Code
		harness.Equal(s, signIn(s, strings.ReplaceAll(playersCode, "-", "")).Outcome(), "404 not_found")
		s.Advance(5 * time.Minute)
		harness.Equal(s, signIn(s, late).Outcome(), "404 not_found")
	})
}

func waitForReach(s harness.Server, holds func(screen.ReachScreen) bool) {
	s.Helper()
	page := s.DialScreen("reach", "", harness.HostToken)
	defer page.WS.CloseNow()
	harness.FollowScreen(page, func(f screen.ReachScreen) bool { return f.Type == screen.FrameReach && holds(f) })
}

func TestTheHostHearsOfAScanOnAnyNodeButNotOfAnyOtherVisit(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		d.Get("/")
		waitForReach(d.Server, func(f screen.ReachScreen) bool { return f.ArrivedMS == 0 })
		// Both nodes are behind one address.
		scan := harness.Must(http.NewRequest(http.MethodGet, d.Other.URL+"/?scanned", nil))
		scan.Host = strings.TrimPrefix(d.URL, "http://")
		harness.Must(d.HTTPClient().Do(scan)).Body.Close()
		waitForReach(d.Server, func(f screen.ReachScreen) bool { return f.ArrivedMS != 0 })
	})
}

func TestInvitesHaveTheChosenAddressWhileTheMachineDoes(t *testing.T) {
	t.Parallel()
	vpn, wifi := server.LANAddress{Host: "10.8.0.2:8080", Network: "VPN"}, server.LANAddress{Host: "192.168.1.20:8080", Network: "Wi-Fi"}
	var addresses atomic.Pointer[[]server.LANAddress]
	addresses.Store(&[]server.LANAddress{vpn, wifi})
	harness.OnFakeTime(t, func(s harness.Server) {
		wall := s.DialScreen("invite", "", "")
		invitesLeadTo := func(host string) {
			s.Helper()
			harness.FollowScreen(wall, func(f screen.InviteScreen) bool { return f.Root == "http://"+host+"/" })
			harness.Contains(s, s.MustAPI("", "POST", "rooms", "{}").Body, "http://"+host+"/r/")
		}
		choose := func(token, host string) string {
			return onOwnRoute(s, token, "POST", "address", fmt.Sprintf(`{"host":%q}`, host)).Outcome()
		}
		invitesLeadTo(vpn.Host)
		waitForReach(s, func(f screen.ReachScreen) bool { return len(f.Addresses) == 2 })
		harness.Equal(s, choose(protocol.NewToken(), wifi.Host), "403 forbidden")
		harness.Equal(s, choose(harness.HostToken, "example.org:80"), "404 not_found")
		choose(harness.HostToken, wifi.Host)
		invitesLeadTo(wifi.Host)

		s.Restart()
		wall = s.DialScreen("invite", "", "")
		invitesLeadTo(wifi.Host)
		addresses.Store(&[]server.LANAddress{vpn})
		invitesLeadTo(vpn.Host)
		wall.WS.CloseNow()

		s.Get("/?scanned")
		waitForReach(s, func(f screen.ReachScreen) bool { return f.ArrivedMS != 0 })
		addresses.Store(&[]server.LANAddress{wifi})
		waitForReach(s, func(f screen.ReachScreen) bool { return f.ArrivedMS == 0 })
		s.Get("/?scanned")
		s.Advance(7 * time.Hour)
		waitForReach(s, func(f screen.ReachScreen) bool { return f.ArrivedMS == 0 })
	}, func(c *app.Config) { c.LANAddresses = func() []server.LANAddress { return *addresses.Load() } })
}

func TestADownloadedBackupRestoresWhereverTheDataWas(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) harness.Server{
		"a file": func(t *testing.T) harness.Server {
			return harness.StartServer(t, func(c *app.Config) { c.DataDir = t.TempDir() })
		},
		"memory": func(t *testing.T) harness.Server {
			return harness.StartServer(t, func(c *app.Config) { c.DataDir = "" })
		},
		"a cluster": func(t *testing.T) harness.Server { return harness.StartNodes(t, 1)[0] },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t)
			ana := s.NewClient("Ana")
			won := s.PlayRatedWin(ana, s.NewClient("Bo"), protocol.Classic)
			p := beginEvening(s, `{}`, "Cy")
			harness.Equal(s, onOwnRoute(s, ana.Token, "GET", "backup", "").Outcome(), "403 forbidden")
			backup := onOwnRoute(s, harness.HostToken, "GET", "backup", "")
			harness.Equal(s, backup.Status, http.StatusOK)
			harness.Matches(s, backup.Header.Get("Content-Disposition"), `tttd-[\d-]+\.db`)
			harness.NotContains(s, backup.Body, harness.HostToken)

			file, data := filepath.Join(t.TempDir(), "backup.db"), t.TempDir()
			s.OK(os.WriteFile(file, []byte(backup.Body), 0o600))
			harness.RunSucceeds(t, nil, "restore", "--data", data, file)
			restored := harness.StartServer(t, func(c *app.Config) { c.DataDir = data })
			for _, path := range []string{"games/" + won.GameID, "evenings/" + p.Code, "me/rivals"} {
				harness.Equal(s, restored.MustAPI(ana.Token, "GET", path, "").Status, http.StatusOK)
			}
			harness.Equal(s, restored.Get("/api/v1/games/"+won.GameID).Body, s.Get("/api/v1/games/"+won.GameID).Body)
			harness.Contains(s, restored.Get(p.Path).Body, `"Cy"`)
			harness.Contains(s, restored.MustAPI(ana.Token, "GET", "me/rivals", "").Body, `"Bo"`)
		})
	}
}
