package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tttd/internal/rating"
	"tttd/internal/store"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

const (
	leadersShown = 10
	// A champion has the wall to themselves at first, and then until another tournament opens.
	championFirst, championAtMost = time.Minute, 10 * time.Minute
)

// A Scene is all that the wall may choose from.
type Scene struct {
	Tournament *protocol.Tournament
	// Rooms has those of the tournament's round while it runs, and the lobby's otherwise.
	Rooms       []room.Record
	Leaderboard protocol.Leaderboard
	// Until, if set, is when a champion's time is up.
	Until time.Time
}

// Wall returns a scene as its websocket sends it.
func (l *Lobby) Wall(scene Scene) protocol.Wall {
	return protocol.Wall{Type: protocol.FrameWall, Rooms: l.Summaries(scene.Rooms), Tournament: scene.Tournament, Leaderboard: scene.Leaderboard}
}

// Scene returns the wall of a tournament or, with no code, of the one that matters most.
func (l *Lobby) Scene(ctx context.Context, code string) (Scene, error) {
	var scene Scene
	var err error
	if code == "" {
		scene.Tournament, scene.Until, err = l.featured(ctx)
	} else {
		scene.Tournament = new(protocol.Tournament)
		*scene.Tournament, err = l.Tournaments.Live(ctx, code)
	}
	if err != nil {
		return Scene{}, err
	}
	if t := scene.Tournament; t != nil && t.Status == protocol.TournamentRunning {
		scene.Rooms, err = l.roomsOfRound(ctx, t)
	} else {
		scene.Rooms, err = l.ListedRooms(ctx)
	}
	if err != nil {
		return Scene{}, err
	}
	scene.Leaderboard, err = rating.Leaderboard(ctx, l.Store, "", leadersShown)
	return scene, err
}

func (l *Lobby) roomsOfRound(ctx context.Context, t *protocol.Tournament) ([]room.Record, error) {
	var codes []string
	for _, m := range t.Matches {
		if m.Round == t.Round && m.Room != nil {
			codes = append(codes, *m.Room)
		}
	}
	records, err := l.Store.Rooms(ctx, codes)
	if err != nil {
		return nil, err
	}
	return records, l.People.NameRooms(ctx, records)
}

// featured passes over a tournament that has just been deleted, or cannot be read.
func (l *Lobby) featured(ctx context.Context) (*protocol.Tournament, time.Time, error) {
	unfinished, err := l.Tournaments.List(ctx, tournamentsShown, protocol.TournamentRunning, protocol.TournamentOpen)
	if err != nil {
		return nil, time.Time{}, err
	}
	lastFinished, err := l.Tournaments.List(ctx, 1, protocol.TournamentFinished)
	if err != nil {
		return nil, time.Time{}, err
	}
	for _, c := range rank(append(unfinished, lastFinished...), time.Now()) {
		live, err := l.Tournaments.Live(ctx, c.Tournament)
		if !errors.Is(err, store.ErrNoTournament) && !errors.Is(err, tournament.ErrUnreadable) {
			return &live, c.until, err
		}
	}
	return nil, time.Time{}, nil
}

// A claim is a tournament's claim to the wall. The first is the strongest.
type claim int

const (
	inPlay claim = iota
	newChampion
	takingEntries
	paused
	recentChampion
)

type candidate struct {
	tournament.Listing
	claim claim
	until time.Time
}

// rank puts the strongest claim first, and of equal ones the biggest tournament.
func rank(list []tournament.Listing, now time.Time) (candidates []candidate) {
	for _, t := range list {
		c := candidate{Listing: t}
		switch age := now.Sub(t.ChangedAt); {
		case t.Status == protocol.TournamentOpen:
			c.claim = takingEntries
		case t.Paused:
			c.claim = paused
		case t.Status == protocol.TournamentRunning:
			c.claim = inPlay
		case t.Abandoned || age >= championAtMost:
			continue
		case age < championFirst:
			c.claim, c.until = newChampion, t.ChangedAt.Add(championFirst)
		default:
			c.claim, c.until = recentChampion, t.ChangedAt.Add(championAtMost)
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.claim, b.claim), cmp.Compare(b.Entrants, a.Entrants), cmp.Compare(a.Tournament, b.Tournament))
	})
	return candidates
}
