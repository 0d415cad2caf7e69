package tournament

import (
	"context"

	"tttd/internal/player"
	"tttd/protocol"
	"tttd/room"
)

// CrowdGame makes a room in which everyone plays a finished tournament's champion, and returns its code.
// While there is one, it returns that.
func (s *Service) CrowdGame(ctx context.Context, code string, c player.Caller) (linked string, err error) {
	err = s.manage(ctx, code, c, func(r *record) error {
		podium := r.podium(r.standings())
		if len(podium) == 0 || player.IsStandIn(podium[0].Player) || !isPerson(podium[0]) {
			return protocol.Errorf(protocol.CodeConflict, "no person is this tournament's champion")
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
