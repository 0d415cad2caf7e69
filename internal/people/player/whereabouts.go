package player

import "context"

// Whereabouts are a player's open sockets.
type Whereabouts struct {
	// CanBeCalled is set if one of them gets the player's calls: a page's, or the API's personal socket.
	CanBeCalled       bool     `json:"can_be_called"`
	HasPersonalSocket bool     `json:"has_personal_socket"`
	Rooms             []string `json:"rooms"`
	// SeesCalls and RoomsInSight are CanBeCalled and Rooms without the sockets that are hidden.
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

// Present reports whether there is any.
func (w Whereabouts) Present() bool { return w.CanBeCalled || len(w.Rooms) > 0 }

// WhereHere returns the sockets on this server of those players who have any.
func (here *Presence) WhereHere(players []string) map[string]Whereabouts {
	found := map[string]Whereabouts{}
	for _, player := range players {
		for _, visit := range here.visitsOf(player) {
			found[player] = found[player].and(visit.whereabouts())
		}
	}
	return found
}

// WhereAll returns those on every server that answers.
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
