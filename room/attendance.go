package room

import (
	"time"

	"tttd/protocol"
)

// What a room stores about its players' attention, so that whoever reads the store can tell what waits for them.

// TimeToAct returns how long the side to move, or somebody who is awaited, had left at the record's last change.
// It is zero if no clock or deadline runs.
func (r Record) TimeToAct() time.Duration {
	left := r.CountdownMS
	if r.ClockRuns() {
		if onClock := max(1, r.Game.LeftMS.Of(r.Turn())); left == 0 || onClock < left {
			left = onClock
		}
	}
	return time.Duration(left) * time.Millisecond
}

// noteWhoSees keeps [Record.Unseen] up to date through a change.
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

// stillUnseen returns [Record.Unseen] without those who are looking now.
func (d *Draft) stillUnseen() protocol.Sides[bool] {
	unseen := d.Unseen
	for _, mark := range marks {
		if unseen.Of(mark) && !d.isLookingAway(d.Seats.Of(mark)) {
			unseen = unseen.With(mark, false)
		}
	}
	return unseen
}

func (d *Draft) isLookingAway(who *protocol.Player) bool {
	if who == nil || who.IsServers() || who.Player == d.actor {
		return false
	}
	return !d.room.hasSession(func(s *Session) bool { return s.Player == who.Player && !s.hidden })
}

// noteCountdown keeps [Record.CountdownMS] and [Record.Absent] up to date through a change.
func (d *Draft) updateCountdown(waitEnds, now time.Time) {
	claimableAt := d.claimableAt(now)
	d.Absent, d.CountdownMS = !claimableAt.IsZero(), 0
	if ends := earlier(waitEnds, claimableAt); !ends.IsZero() {
		d.CountdownMS = max(1, ends.Sub(now).Milliseconds())
	}
}

// claimableAt returns when the side to move will have been offline for long enough to lose by a claim, or zero.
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

// storeAttendance follows a player's coming, going or looking. It commits only if the record no longer holds.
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
