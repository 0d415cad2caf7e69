package api

// This file has the screen "changes". It sends a page a hash of what some routes answer, so that
// the page knows when to fetch them again, and need not poll.

import (
	"context"
	"fmt"
	"hash"
	"hash/fnv"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

const maxPathsFollowed = 4

// followable matches the routes whose handlers say, by [hub.DependOn], what their answers depend
// on. Routes under me/ report only a change of a name or of rivals. A page learns of their other
// changes from the screen "me".
var followable = regexp.MustCompile(`^(leaderboard|season|tournaments|games/[\w-]+|players/[\w-]+(/games)?|rooms/\w+/games|` +
	`me/(rooms|games|rivals(/[\w-]+(/games)?)?))(\?[\w=&]*)?$`)

// changesTopic returns the topic that tells a page when the answers change for the API paths in the
// query's "of". The topic requests those paths inside the server, and hashes the answers.
func (s *Server) changesTopic(r *request) (live.Topic, error) {
	paths := r.URL.Query()["of"]
	var requests []*http.Request
	// Pages share the topic, unless a path is under me/. Its name then has the device's id.
	device := ""
	for _, path := range paths {
		request, err := http.NewRequest(http.MethodGet, "/api/v1/"+path, nil)
		if err != nil || !followable.MatchString(path) || len(paths) > maxPathsFollowed {
			return live.Topic{}, protocol.Errorf(protocol.CodeBadRequest, "that cannot be followed")
		}
		// The limits count the real client, so this is no faster way to guess a code.
		request.RemoteAddr = netip.AddrPortFrom(r.address, 0).String()
		if strings.HasPrefix(path, "me/") {
			request.Header.Set("Authorization", "Bearer "+r.token)
			device, _ = protocol.PlayerID(r.token) // the route refuses a bad token
		}
		requests = append(requests, request)
	}
	read := func(ctx context.Context) (screen.ChangesScreen, error) {
		frame := screen.ChangesScreen{Type: screen.FrameChanges, Digests: []screen.Digest{}}
		for i, request := range requests {
			answer := digest{fnv.New64a()}
			s.routes.ServeHTTP(answer, request.WithContext(ctx))
			frame.Digests = append(frame.Digests, screen.Digest{Path: paths[i], Hash: fmt.Sprintf("%x", answer.Sum64())})
		}
		return frame, ctx.Err()
	}
	return live.Topic{Name: fmt.Sprint("changes ", device, paths), Cost: gate.Heavy, Pace: time.Second, OnePerPage: true, Read: live.ForAll(read)}, nil
}

// A digest is an [http.ResponseWriter] that keeps only a hash of the body.
type digest struct{ hash.Hash64 }

func (digest) Header() http.Header { return http.Header{} }

func (digest) WriteHeader(int) {}
