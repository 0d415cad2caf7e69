//go:build system && unix

package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/pgtest"
	"tttd/internal/testkit/testport"
	"tttd/protocol"
)

const pgbouncerSettings = `[databases]
* = host=127.0.0.1 port=%s user=tttd
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = session
default_pool_size = 26
`

func TestSystemAClusterWorksThroughPgBouncerWithSessionPooling(t *testing.T) {
	t.Parallel()
	pgbouncer := harness.FindProgram(t, "pgbouncer", "/usr/sbin/pgbouncer")
	database, front := harness.Must(url.Parse(pgtest.Database(t))), testport.Reserve(t)
	_, port, _ := net.SplitHostPort(front)
	settings := filepath.Join(t.TempDir(), "pgbouncer.ini")
	harness.Server{TB: t}.OK(os.WriteFile(settings, fmt.Appendf(nil, pgbouncerSettings, database.Port(), port), 0o600))
	args := []string{settings}
	if os.Geteuid() == 0 {
		args = append(args, "--user", "nobody")
	}
	harness.StartDaemon(t, front, pgbouncer, args...)
	database.Host = front

	throughIt := func(c *app.Config) { c.DataDir, c.DatabaseURL = "", database.String() }
	a, b := harness.StartServer(t, throughIt), harness.StartServer(t, throughIt)
	wall := b.Dial("/api/v1/wall/ws")
	code := a.CreateRoom(protocol.Options{Listed: true})
	a.Play(a.Join(a.NewClient("Ana"), code), b.Join(b.NewClient("Bo"), code), 4, 0, 8)
	harness.Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Ply == 3 })
}
