package wall

import (
	"context"
	"slices"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// restForEachReading keeps the leaderboard of a very busy night to a twentieth of a core.
const restForEachReading = 20

// leaders is the wall's leaderboard. It is kept between frames, most of which are for a move.
type leaders struct {
	within    time.Duration
	board     protocol.Leaderboard
	isCurrent bool
	notBefore time.Time
}

func (l *leaders) notice(events hub.Events) {
	l.isCurrent = l.isCurrent && !events.Has(hub.RatingsChanged) && !events.Has(hub.Sweep)
}

// addTo has the scene run out when a leaderboard that is behind may be read again.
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
