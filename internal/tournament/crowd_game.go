package tournament

import (
	"context"

	"tttd/internal/player"
	"tttd/protocol"
	"tttd/room"
)

// CrowdGame makes a room in which everyone plays the champion of a finished tournament, or of its play-off, and returns its code.
// While there is one, it returns that.
func (s *Service) CrowdGame(ctx context.Context, code string, c player.Caller) (linked string, err error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return "", err
	}
	if r.PlayOff != "" {
		return s.CrowdGame(ctx, r.PlayOff, c)
	}
	moderation, err := s.people.Moderation(ctx)
	if err != nil {
		return "", err
	}
	err = s.manage(ctx, code, c, func(r *record) error {
		podium := r.podium()
		if len(podium) == 0 || !isPerson(podium[0]) || player.IsStandIn(podium[0].Player) || moderation[podium[0].Player].Removed {
			return protocol.Errorf(protocol.CodeConflict, "this tournament has no champion who can play the crowd")
		}
		earlier, err := s.store.Rooms(ctx, []string{r.CrowdRoom})
		if err == nil && (len(earlier) == 0 || earlier[0].Closed) {
			o := r.Settings.Options
			options := protocol.Options{Variant: o.Variant, Width: o.Width, Height: o.Height, K: o.K, Opponent: protocol.OpponentCrowd, Listed: r.isListed()}
			r.CrowdRoom, err = s.anyRoom.Create(ctx, room.Setup{Options: options, Held: podium[:1], Featured: r.ByHost})
		}
		linked = r.CrowdRoom
		return err
	})
	return linked, err
}
