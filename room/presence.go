package room

import (
	"slices"
	"time"

	"tttd/protocol"
)

// awayAfter is how long a player is offline before the opponent may free the
// seat or claim the win. It counts from no earlier than the room's loading.
const awayAfter = time.Minute

// The number of spectators is announced at most this often, so that their
// arrival costs in proportion to it, and not to the square of it.
const spectatorsEvery = 900 * time.Millisecond

// Presence says which seats' holders are connected, and which have been gone for a minute.
type Presence struct{ Online, Away protocol.Sides[bool] }

// Presence is as of now.
func (r *Room) Presence() Presence { return r.observePresence(r.Now()) }

// observePresence notes who is offline as of now, and returns who is online or away.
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

// canBeAway reports whether being offline counts against a seat. It never does in a game that the player
// has yet to see, and a win can be claimed only from somebody whose move the game waits for.
func (r *Room) canBeAway(record *Record, mark protocol.Mark) bool {
	hasYetToSee := record.Unseen.Of(mark) && record.Status() == protocol.StatusPlaying
	if record.Seats.Of(mark) == nil || hasYetToSee || r.isCorrespondence(record) {
		return false
	}
	return !record.winCanBeClaimed() || record.Turn() == mark
}

// winCanBeClaimed is true of a rated game in play, unless it is part of an event, which has deadlines of its own.
func (r Record) winCanBeClaimed() bool {
	return r.Options.Rated && r.PartOf == "" && r.Status() == protocol.StatusPlaying
}

// canTakeDays is true of two people with names, no clock and no mode. Neither is ever away.
func (r *Room) isCorrespondence(record *Record) bool {
	isNamed := func(who *protocol.Player) bool {
		return who != nil && !who.IsServers() && !who.Program && r.nameInState(who.Player).Text != ""
	}
	return record.Mode == "" && record.Options.Clock == nil && isNamed(record.Seats.O) && isNamed(record.Seats.X)
}

// presenceDeadline returns when there will be news about who is here, or zero.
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

// announcePresence broadcasts if there is news about who is here, and reports whether it did.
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
