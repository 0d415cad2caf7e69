package room

import (
	"time"

	"tttd/protocol"
)

// This file keeps the record's account of who is looking and how long they have left, so that a
// reader of the store can tell what waits for a player without loading the room.

// TimeToAct returns the time that was left, at the record's last change, for the side to move or
// for a player who has yet to come. It is zero if no clock or deadline runs.
func (r Record) TimeToAct() time.Duration {
	left := r.CountdownMS
	if r.ClockRuns() {
		if onClock := max(1, r.Game.LeftMS.Of(r.Turn())); left == 0 || onClock < left {
			left = onClock
		}
	}
	return time.Duration(left) * time.Millisecond
}

// updateUnseen keeps track of who has yet to see that the game began or ended. It sets
// [Record.Unseen] at those moments, and clears it for each player who has the room on screen.
func (d *Draft) updateUnseen(before Record) {
	isNewGame := d.Game.ID != before.Game.ID
	begins := d.Status() == protocol.StatusPlaying && (isNewGame || before.Status() != protocol.StatusPlaying)
	ends := d.Game.Result != nil && before.Game.Result == nil
	if isNewGame || begins || ends {
		isNews := begins && !d.WaitsForNobody || ends && d.Game.Result.Reason != protocol.ReasonAborted
		d.Unseen = protocol.Sides[bool]{O: isNews, X: isNews}
	}
	d.Unseen = d.stillUnseen()
}

// stillUnseen returns which players have yet to see that the game began or ended: [Record.Unseen],
// cleared for those who have the room on screen now.
func (d *Draft) stillUnseen() protocol.Sides[bool] {
	unseen := d.Unseen
	for _, mark := range marks {
		if unseen.Of(mark) && !d.isLookingAway(d.Seats.Of(mark)) {
			unseen = unseen.With(mark, false)
		}
	}
	return unseen
}

// isLookingAway reports whether a seated person has no visible connection to the room. Built-in
// bots, the crowd and the caller of [Registry.Act] always count as looking.
func (d *Draft) isLookingAway(who *protocol.Player) bool {
	if who == nil || who.IsServers() || who.Player == d.actor {
		return false
	}
	return !d.room.hasSession(func(s *Session) bool { return s.Player == who.Player && !s.hidden })
}

// updateCountdown sets [Record.CountdownMS] to the time until the mode's countdown ends at
// waitEnds, or until an offline player's opponent may claim the win, whichever is first. It sets
// [Record.Absent] while the countdown to that claim runs.
func (d *Draft) updateCountdown(waitEnds, now time.Time) {
	claimableAt := d.claimableAt(now)
	d.Absent, d.CountdownMS = !claimableAt.IsZero(), 0
	if ends := earlier(waitEnds, claimableAt); !ends.IsZero() {
		d.CountdownMS = max(1, ends.Sub(now).Milliseconds())
	}
}

// claimableAt returns when the side to move will have been offline long enough for the opponent to
// claim the win. It is zero if no such countdown runs.
func (d *Draft) claimableAt(now time.Time) time.Time {
	if !d.winCanBeClaimed() {
		return time.Time{}
	}
	r, turn := d.room, d.Turn()
	mover := d.Seats.Of(turn).Player
	if !r.canBeAway(&d.Record, turn) || r.hasSession(func(s *Session) bool { return s.Player == mover && !s.Watching }) {
		return time.Time{}
	}
	if since := r.offlineSince.Of(turn); !since.IsZero() && turn == r.state.Turn() {
		return since.Add(awayAfter)
	}
	return now.Add(awayAfter)
}

// storeAttendance stores whether the seated players have seen the game ([Record.Unseen]) and
// whether the side to move is offline ([Record.Absent]), if either has become wrong. It is called
// when a session joins, leaves, or is hidden or shown.
func (r *Room) storeAttendance(s *Session) {
	if len(r.state.MarksOf(s.Player)) == 0 {
		return
	}
	// If this fails, the room's next change makes up for it.
	_ = r.Change(func(d *Draft) error {
		isAbsent := !d.claimableAt(r.Now()).IsZero()
		if d.Unseen == d.stillUnseen() && d.Absent == isAbsent {
			return ErrNoChange
		}
		return nil
	})
}
