package wall

import (
	"context"
	"slices"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// restForEachReading is the pause after reading the leaderboard, as a multiple of the time that the
// reading took. It keeps the leaderboard of a very busy night to a twentieth of a core.
const restForEachReading = 20

// leaders caches the wall's leaderboard between frames, as most frames are only for a move.
type leaders struct {
	within    time.Duration
	board     protocol.Leaderboard
	isCurrent bool
	notBefore time.Time
}

func (l *leaders) notice(events hub.Events) {
	l.isCurrent = l.isCurrent && !events.Has(hub.RatingsChanged) && !events.Has(hub.Sweep)
}

// addTo puts the leaderboard in a scene, first rereading it if it is stale. If it is too soon to
// reread, addTo uses the stale leaderboard, and sets the scene to expire when rereading is allowed.
func (l *leaders) addTo(ctx context.Context, scene *Scene, s Source) (err error) {
	if began := time.Now(); !l.isCurrent && began.Before(l.notBefore) {
		scene.endsBy(l.notBefore)
	} else if !l.isCurrent {
		if l.board, err = s.Leaderboard(ctx, "", l.within, bestOnWall); err != nil {
			return err
		}
		l.isCurrent, l.notBefore = true, time.Now().Add(restForEachReading*time.Since(began))
	}
	scene.Leaderboard = protocol.Leaderboard{Variant: l.board.Variant, Players: slices.Clone(l.board.Players)}
	return s.People.NameRatings(ctx, scene.Leaderboard.Players)
}
