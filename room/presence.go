package room

import (
	"slices"
	"time"

	"tttd/protocol"
)

// awayAfter is how long a player must be offline before the opponent may free the seat or claim the
// win. Time before the room was loaded does not count.
const awayAfter = time.Minute

// spectatorsEvery is the shortest time between broadcasts of a new number of spectators. Without
// it, n spectators arriving would cost n² frames.
const spectatorsEvery = 900 * time.Millisecond

// Presence says which seats' holders are connected (Online), and which have been offline for a
// minute at a time when that can cost them their seat or the game (Away).
type Presence struct{ Online, Away protocol.Sides[bool] }

// Presence returns which seated players are online or away now.
func (r *Room) Presence() Presence { return r.observePresence(r.Now()) }

// observePresence returns who is online or away, and updates offlineSince and lastPresence.
func (r *Room) observePresence(now time.Time) (here Presence) {
	for _, mark := range marks {
		who, since := r.state.Seats.Of(mark), r.offlineSince.Of(mark)
		online := who != nil && (who.IsServers() || slices.ContainsFunc(r.seated, func(s *Session) bool { return s.Player == who.Player }))
		if online || !r.canBeAway(&r.state.Record, mark) {
			since = time.Time{}
		} else if since.IsZero() {
			since = now
		}
		r.offlineSince = r.offlineSince.With(mark, since)
		here.Online = here.Online.With(mark, online)
		here.Away = here.Away.With(mark, !since.IsZero() && now.Sub(since) >= awayAfter)
	}
	r.lastPresence = here
	return here
}

// canBeAway reports whether staying offline could cost a player their seat or the game. It never
// can in a game that may take days, or that the player has yet to see. Where a win can be claimed,
// only the side to move is at risk.
func (r *Room) canBeAway(record *Record, mark protocol.Mark) bool {
	hasYetToSee := record.Unseen.Of(mark) && record.Status() == protocol.StatusPlaying
	if record.Seats.Of(mark) == nil || hasYetToSee || r.isCorrespondence(record) {
		return false
	}
	return !record.winCanBeClaimed() || record.Turn() == mark
}

// winCanBeClaimed reports whether a player could claim the win from an opponent who is away. That
// needs a rated game in play, outside a tournament, which has deadlines of its own.
func (r Record) winCanBeClaimed() bool {
	return r.Options.Rated && r.PartOf == "" && r.Status() == protocol.StatusPlaying
}

// isCorrespondence reports whether a game may take days: it is between two people who have names,
// with no clock and no mode. Nobody can lose such a game, or a seat in it, by being offline.
func (r *Room) isCorrespondence(record *Record) bool {
	isNamed := func(who *protocol.Player) bool {
		return who != nil && !who.IsServers() && !who.Program && r.nameInState(who.Player).Text != ""
	}
	return record.Mode == "" && record.Options.Clock == nil && isNamed(record.Seats.O) && isNamed(record.Seats.X)
}

// presenceDeadline returns when an offline player will have been gone long enough to count as away,
// or a new number of spectators is due to be broadcast, whichever is first. It is zero if neither
// is pending.
func (m *members) presenceDeadline() (next time.Time) {
	if m.sentSpectators != len(m.spectators) {
		next = m.spectatorsDue
	}
	for _, mark := range marks {
		if since := m.offlineSince.Of(mark); !since.IsZero() && !m.sentPresence.Away.Of(mark) {
			next = earlier(next, since.Add(awayAfter))
		}
	}
	return next
}

// announcePresence broadcasts the state if the players' presence has changed or a new number of
// spectators is due, and reports whether it did.
func (r *Room) announcePresence(now time.Time) bool {
	countIsDue := r.sentSpectators != len(r.spectators) && !now.Before(r.spectatorsDue)
	if !countIsDue && r.observePresence(now) == r.sentPresence {
		return false
	}
	if countIsDue {
		r.spectatorsDue = now.Add(spectatorsEvery)
	}
	r.broadcast()
	return true
}
