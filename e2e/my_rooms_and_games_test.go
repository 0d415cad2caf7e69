package e2e

import (
	"fmt"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestYourRoomsAndGames(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		waits := d.CreateRoom(protocol.Options{First: protocol.X})
		d.Play(d.Join(bo, waits), d.Join(ana, waits), 4)
		theirs := d.CreateRoom(protocol.Options{})
		d.Play(d.Join(ana, theirs), d.Join(bo, theirs), 4)
		withBot := harness.Must(ana.Play(harness.Context(d), d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot}), harness.FirstLegal))
		rated := d.PlayRatedWin(ana, bo, protocol.Classic)
		d.Do(d.Join(ana, d.CreateRoom(protocol.Options{})), protocol.CommandStand)
		closed := d.Join(ana, d.CreateRoom(protocol.Options{})).State()
		d.MustAPI(harness.HostToken, "DELETE", "rooms/"+closed.Room, "")

		var rooms, games []string
		for after := ""; ; {
			page := harness.Decode[protocol.OwnRoomList](d.Other.MustAPI(ana.Token, "GET", "me/rooms?limit=3&after="+after, ""))
			for _, r := range page.Rooms {
				rooms = append(rooms, fmt.Sprint(r.Room, r.YourTurn))
			}
			if after = page.Next; after == "" {
				break
			}
		}
		harness.Equal(d, fmt.Sprint(rooms), fmt.Sprint([]string{waits + "true", rated.Room + "false", withBot.Room + "false", theirs + "false"}))
		for after := ""; ; {
			page := harness.Decode[protocol.GameList](d.Other.MustAPI(ana.Token, "GET", "me/games?limit=2&after="+after, ""))
			for _, g := range page.Games {
				games = append(games, g.GameID)
			}
			if after = page.Next; after == "" {
				break
			}
		}
		harness.Equal(d, fmt.Sprint(games), fmt.Sprint([]string{closed.GameID, rated.GameID, withBot.GameID}))
		harness.Equal(d, len(harness.Decode[protocol.GameList](d.Get("/api/v1/players/"+harness.PlayerID(ana)+"/games")).Games), 1)
		harness.Equal(d, d.API(ana.Token, "GET", "me/rooms?after=x", "").Outcome(), "400 bad_request")
	})
}
