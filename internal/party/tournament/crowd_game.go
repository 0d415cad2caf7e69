package tournament

import (
	"context"

	"tttd/internal/mode/crowd"
	"tttd/internal/people/player"
	"tttd/protocol"
)

var errNoChampion error = protocol.Errorf(protocol.CodeConflict, "this tournament has no champion who can play the crowd")

// CrowdGame makes a room in which everyone plays the champion of a finished tournament, or of its
// play-off, and returns the room's code. While such a room is open, CrowdGame returns that room's
// code. It fails with conflict unless the champion is a person who can still play.
func (s *Service) CrowdGame(ctx context.Context, code string, c player.Caller) (linked string, err error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return "", err
	}
	if r.PlayOff != "" {
		return s.CrowdGame(ctx, r.PlayOff, c)
	}
	err = s.manage(ctx, code, c, func(r *record) error {
		podium := r.podium()
		if len(podium) == 0 || podium[0].Bot != "" || podium[0].Program || protocol.IsStandIn(podium[0].Player) {
			return errNoChampion
		}
		champion, err := s.people.Find(ctx, podium[0].Player)
		if err != nil {
			return err
		}
		if champion.Removed {
			return errNoChampion
		}
		earlier, err := s.store.Rooms(ctx, []string{r.CrowdRoom})
		if err == nil && (len(earlier) == 0 || earlier[0].Closed) {
			r.CrowdRoom, err = s.anyRoom.Create(ctx, crowd.AgainstChampion(r.summary(), podium[0]))
		}
		linked = r.CrowdRoom
		return err
	})
	return linked, err
}
