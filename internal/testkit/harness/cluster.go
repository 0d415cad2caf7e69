//go:build unix

package harness

import (
	"context"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/pgtest"
)

// StartNodes runs the nodes of a cluster in this process, on a new PostgreSQL database.
func StartNodes(t *testing.T, size int, adjust ...func(*app.Config)) (nodes []Server) {
	return StartNodesOn(t, pgtest.Database(t), size, adjust...)
}

// StartNodesOn is [StartNodes] on the database at a URL.
func StartNodesOn(t *testing.T, url string, size int, adjust ...func(*app.Config)) (nodes []Server) {
	for range size {
		nodes = append(nodes, StartServer(t, append(adjust, WithHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url })...))
	}
	return nodes
}

// A Cluster is several real processes on one PostgreSQL database, with no rate limits. The embedded
// Server is the first node. If no node is to be killed, [StartNodes] is lighter.
type Cluster struct {
	Server
	DatabaseURL string
	Nodes       []*Process
}

// StartCluster runs a cluster of processes on a new database until the test ends.
func StartCluster(t testing.TB, size int) *Cluster {
	return StartClusterOn(t, pgtest.Database(t), Binary(), size)
}

// StartClusterOn is [StartCluster] with a given database URL and a given build of tttd.
func StartClusterOn(t testing.TB, database, program string, size int) *Cluster {
	c := &Cluster{DatabaseURL: database}
	for range size {
		c.Nodes = append(c.Nodes, StartProgram(t, program, "--database-url", c.DatabaseURL, "--no-rate-limits"))
	}
	c.Server = c.Nodes[0].Server
	return c
}

// BalancedClient returns a client that sends each connection to a random live node, as a load
// balancer with no sticky routing does.
func (c *Cluster) BalancedClient() client.Client {
	var addresses []string
	for _, node := range c.Nodes {
		addresses = append(addresses, strings.TrimPrefix(node.URL, "http://"))
	}
	dial := func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
		for _, i := range rand.Perm(len(addresses)) {
			conn, err = new(net.Dialer).DialContext(ctx, network, addresses[i])
			if err == nil {
				break
			}
		}
		return conn, err
	}
	return client.Client{URL: "http://cluster", HTTP: &http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}}
}
