package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"tttd/internal/bots/load"
	"tttd/internal/transport/api"
	"tttd/internal/transport/contract"
	"tttd/protocol"
)

// routesWithHistory times every route that reads, the first frame of every live feed, and the
// commonest writes, with a database of each of storeSizes.
func routesWithHistory(ctx context.Context) error {
	rows := map[string]string{}
	for _, players := range storeSizes {
		err := withOldStore(ctx, players, func(s oldStore) error {
			requests, err := s.requests(ctx)
			if err != nil {
				return err
			}
			for name, request := range requests {
				took, err := medianTime(request)
				if err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				rows[name] += fmt.Sprintf(" %.1f |", took.Seconds()*1000)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	fmt.Printf("| Milliseconds, with so many players | %d | %d | %d |\n|---|---|---|---|\n", storeSizes[0], storeSizes[1], storeSizes[2])
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		fmt.Printf("| `%s` |%s\n", name, rows[name])
	}
	return nil
}

func medianTime(request func() error) (time.Duration, error) {
	var times []time.Duration
	for range 7 {
		// Let the previous request's feed end.
		time.Sleep(10 * time.Millisecond)
		began := time.Now()
		if err := request(); err != nil {
			return 0, err
		}
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}

// requests returns a function for each request to be timed, by the name of its row in the table.
func (s oldStore) requests(ctx context.Context) (map[string]func() error, error) {
	practice, err := s.ana.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentLocal})
	if err != nil {
		return nil, err
	}
	var party protocol.EveningInvite
	if err := s.host().Do(ctx, http.MethodPost, "/api/v1/evenings", protocol.EveningOptions{}, &party); err != nil {
		return nil, err
	}
	paths := strings.NewReplacer("/rooms/{code}/hint", "/rooms/"+practice.Room+"/hint", "/rooms/{code}", "/rooms/"+s.room,
		"/evenings/{code}", "/evenings/"+party.Evening, "{code}", s.tournament, "{game_id}", s.game, "{player}", s.rival, "/attempt", "/attempt?ply=0&cell=0")
	closed := func(socket *load.Socket, err error) error {
		if err == nil {
			socket.Close()
		}
		return err
	}
	requests := map[string]func() error{}
	more := []contract.Route{
		{Pattern: "GET /api/v1/leaderboard?limit=100"}, {Pattern: "GET /api/v1/leaderboard?hours=12"}, {Pattern: "GET /api/v1/players?name=nobody", Needs: contract.Host},
		{Pattern: "POST /api/v1/rooms"}, {Pattern: "POST /api/v1/match"}, {Pattern: "POST /api/v1/tournaments"}, {Pattern: "GET /g/{game_id}"},
	}
	reads := slices.DeleteFunc(api.Routes(), func(r contract.Route) bool {
		return !strings.HasPrefix(r.Pattern, "GET ") || strings.Contains(r.Pattern, "/screens")
	})
	for _, route := range append(reads, more...) {
		method, path, _ := strings.Cut(paths.Replace(route.Pattern), " ")
		token := s.ana.Token
		if route.Needs == contract.Host || route.Needs == contract.Organiser {
			token = hostToken
		}
		requests[route.Pattern] = func() error {
			switch {
			case route.Status != http.StatusSwitchingProtocols:
				return ask(ctx, method, s.url+path, token, io.Discard)
			case strings.Contains(path, "/rooms/") || strings.Contains(path, "/me/"):
				return closed(follow(ctx, s.url+path, protocol.Command{Type: protocol.CommandJoin, Token: token}))
			}
			return closed(follow(ctx, s.url+path, nil))
		}
	}
	for _, screen := range strings.Fields("home wall host remote place tables manage next me changes") {
		query, token := map[string]string{"me": "lists", "changes": "of=leaderboard", "wall": " ", "home": " "}[screen], hostToken
		if screen == "me" {
			token = s.ana.Token
		}
		requests["the screen "+screen] = func() error {
			return closed(s.followScreen(ctx, screen, strings.TrimSpace(cmp.Or(query, "tournament="+s.tournament)), token))
		}
	}
	return requests, nil
}

// ask sends an HTTP request with a token, and copies the answer to body. It fails if the status is
// 400 or more.
func ask(ctx context.Context, method, url, token string, body io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	answer, err := load.HTTP.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if _, err = io.Copy(body, answer.Body); answer.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("it answered %s", answer.Status)
	}
	return err
}
