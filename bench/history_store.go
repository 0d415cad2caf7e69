package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/client"
	"tttd/protocol"
)

// storeSizes are the numbers of players in the stores that are measured. A store also has a room
// and ten games for each player, and a finished tournament for every ten players.
var storeSizes = []int{1000, 10_000, 100_000}

// playersTonight is how many players have a recent rated game, in every size of database measured.
const playersTonight = 100

// An oldStore is a server whose database has many copies of a real game and a real tournament,
// which the clients ana and bo played. Ana has played a hundredth of the games. rival is Bo's id,
// room and tournament are the originals' codes, and game is the original game's id.
type oldStore struct {
	*running
	ana, bo                       client.Client
	rival, room, game, tournament string
}

// withOldStore sets up an [oldStore] with so many players, and calls measure with it.
func withOldStore(ctx context.Context, players int, measure func(oldStore) error) error {
	server, err := contenders[0].start()
	if err != nil {
		return err
	}
	defer server.stop()
	s := oldStore{running: server, ana: server.newGuest("Ana"), bo: server.newGuest("Bo")}
	if err := s.playTheOriginals(ctx); err != nil {
		return err
	}
	if err := s.copyOriginals(players); err != nil {
		return err
	}
	if err := s.waitUntilQuiet(); err != nil {
		return err
	}
	return measure(s)
}

// playTheOriginals has the clients s.ana and s.bo play one game and one tournament, which are then
// copied to fill the database.
func (s *oldStore) playTheOriginals(ctx context.Context) error {
	invite, err := s.ana.CreateRoom(ctx, protocol.Options{Rated: true, Listed: true})
	cup, cupErr := s.host().CreateTournament(ctx, protocol.TournamentOptions{PauseMS: new(int64(0))})
	if err = errors.Join(err, cupErr); err != nil {
		return err
	}
	s.room, s.tournament = invite.Room, cup.Tournament
	var playing errgroup.Group
	for _, who := range []client.Client{s.ana, s.bo} {
		if s.rival, err = who.Enter(ctx, s.tournament); err != nil {
			return err
		}
		playing.Go(func() error {
			_, err := who.Play(ctx, s.room, client.PlayOptions{Strategy: randomMoveAfter(0)})
			_, cupErr := who.PlayTournament(ctx, s.tournament, randomMoveAfter(0))
			return errors.Join(err, cupErr)
		})
	}
	time.Sleep(time.Second)
	err = errors.Join(s.host().Do(ctx, http.MethodPost, "/api/v1/tournaments/"+s.tournament+"/start", nil, nil), playing.Wait())
	time.Sleep(time.Second) // for the ratings and rivals
	state, stateErr := s.ana.State(ctx, s.room)
	s.game = state.GameID
	return errors.Join(err, stateErr)
}

// copyOriginals fills the database with the history of so many players.
func (s *oldStore) copyOriginals(players int) error {
	ana, _ := protocol.PlayerID(s.ana.Token)
	now := time.Now().UnixMilli()
	tonight := fmt.Sprintf("%08x-%04x-", now>>16, now&0xffff)
	const player, ownOrAnas = `printf('%036d', i)`, `iif(i % 100 = 0, ?2, printf('%036d', i))`
	return s.rewrite(
		statement{withNumbers + `INSERT INTO players (id, name, changed_ms) SELECT ` + player + `, 'Guest ' || i, i FROM n`, []any{players}},
		statement{withNumbers + `INSERT INTO rooms (code, epoch, seq, owner, listed, played, clock_runs, created_ms, updated_ms, opened_ms, status, record, player_o, player_x)
			SELECT 'OLD' || i, 1, 1, '', i % 10 = 0, TRUE, FALSE, i, i, i, 'finished', json_set(record, '$.code', 'OLD' || i), ` + ownOrAnas + `, printf('%036d', i + 1)
			FROM n, (SELECT record FROM rooms WHERE code = ?3)`, []any{players, ana, s.room}},
		statement{withNumbers + `INSERT INTO games (id, room, number, ended_ms, record, player_o, player_x)
			SELECT printf('%036d', i), 'OLD' || ((i + 9) / 10), i % 10, i, record, iif(i % 100 = 0, ?2, printf('%036d', i / 10)), printf('%036d', i / 10 + 1)
			FROM n, (SELECT record FROM games WHERE id = ?3)`, []any{10 * players, ana, s.game}},
		statement{`INSERT OR IGNORE INTO rivals (player, rival, wins, draws, losses, last_game)
			SELECT player_o, player_x, 1, 0, 0, max(id) FROM games WHERE player_o <> player_x GROUP BY 1, 2`, nil},
		statement{withNumbers + `INSERT INTO rating_history SELECT ` + player + `, 'classic', 1, iif(i <= ?2, ?3 || i, printf('%036d', 10 * i)), 1000 + i % 997, 290, 0.06, 1, 0 FROM n`,
			[]any{players, playersTonight, tonight}},
		statement{`INSERT OR IGNORE INTO ratings SELECT player, variant, games, game, rating, TRUE FROM rating_history`, nil},
		statement{withNumbers + `INSERT INTO tournaments (code, version, status, updated_ms, head) SELECT 'OLD' || i, 1, 'finished', i, json_set(head, '$.code', 'OLD' || i)
			FROM n, (SELECT head FROM tournaments WHERE code = ?2)`, []any{players / 10, s.tournament}},
		statement{`INSERT OR IGNORE INTO entries SELECT iif(updated_ms % 100 = 0, ?1, code), code FROM tournaments`, []any{ana}},
		// Make the original tournament so old that it has left the wall.
		statement{`UPDATE tournaments SET updated_ms = 0 WHERE code = ?1`, []any{s.tournament}},
	)
}

// wallsWithHistory measures the CPU that an open wall (the big screen of live games) costs, with
// the smallest and the largest database of storeSizes.
func wallsWithHistory(ctx context.Context) error {
	fmt.Println("| The wall, and one listed game at two moves a second | CPU |\n|---|---|")
	for _, players := range []int{storeSizes[0], storeSizes[2]} {
		err := withOldStore(ctx, players, func(s oldStore) error {
			ctx, stop := context.WithCancel(ctx)
			defer stop()
			invite, err := s.ana.CreateRoom(ctx, protocol.Options{Variant: protocol.Custom, Width: 20, Height: 20, K: 20, Listed: true})
			if err != nil {
				return err
			}
			if _, err := s.followScreen(ctx, "wall", "", ""); err != nil {
				return err
			}
			for _, who := range []client.Client{s.ana, s.bo} {
				go func() {
					_, _ = who.Play(ctx, invite.Room, client.PlayOptions{Strategy: randomMoveAfter(time.Second / 2)})
				}()
			}
			cpu := s.shareOfACore(15 * time.Second)
			state, err := s.ana.State(ctx, invite.Room)
			fmt.Printf("| %d players | %.1f%%, for %d moves |\n", players, cpu, state.Ply)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
