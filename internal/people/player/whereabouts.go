package player

import "context"

// Whereabouts sum up where a player has sockets open.
type Whereabouts struct {
	// CanBeCalled is set if some socket gets the player's calls, which tell them that something
	// waits for them. Such a socket is a page's, or the API's personal socket.
	CanBeCalled       bool     `json:"can_be_called"`
	HasPersonalSocket bool     `json:"has_personal_socket"`
	Rooms             []string `json:"rooms"`
	// SeesCalls and RoomsInSight are CanBeCalled and Rooms, counting only the sockets whose screens
	// are in sight, unlike that of a locked phone.
	SeesCalls    bool     `json:"sees_calls"`
	RoomsInSight []string `json:"rooms_in_sight"`
}

func (w Whereabouts) and(other Whereabouts) Whereabouts {
	return Whereabouts{
		CanBeCalled:       w.CanBeCalled || other.CanBeCalled,
		HasPersonalSocket: w.HasPersonalSocket || other.HasPersonalSocket,
		Rooms:             append(w.Rooms, other.Rooms...),
		SeesCalls:         w.SeesCalls || other.SeesCalls,
		RoomsInSight:      append(w.RoomsInSight, other.RoomsInSight...),
	}
}

func (v *Visit) whereabouts() Whereabouts {
	isInSight := !v.Hidden.Load()
	if v.place.Room == "" {
		return Whereabouts{CanBeCalled: true, HasPersonalSocket: !v.place.IsPage, SeesCalls: isInSight}
	}
	where := Whereabouts{Rooms: []string{v.place.Room}}
	if isInSight {
		where.RoomsInSight = where.Rooms
	}
	return where
}

// Present reports whether the player has any socket open.
func (w Whereabouts) Present() bool { return w.CanBeCalled || len(w.Rooms) > 0 }

// WhereHere returns the players' whereabouts on this server alone. It leaves out players who have
// no socket here.
func (here *Presence) WhereHere(players []string) map[string]Whereabouts {
	found := map[string]Whereabouts{}
	for _, player := range players {
		for _, visit := range here.visitsOf(player) {
			found[player] = found[player].and(visit.whereabouts())
		}
	}
	return found
}

// WhereAll returns the players' whereabouts on this server and on every other server that answers.
func (here *Presence) WhereAll(ctx context.Context, players []string) map[string]Whereabouts {
	found := here.WhereHere(players)
	if here.askOtherNodes == nil || len(players) == 0 {
		return found
	}
	for _, node := range here.askOtherNodes(ctx, players) {
		for player, there := range node {
			found[player] = found[player].and(there)
		}
	}
	return found
}

// Where is [Presence.WhereAll] for one player.
func (here *Presence) Where(ctx context.Context, player string) Whereabouts {
	return here.WhereAll(ctx, []string{player})[player]
}
