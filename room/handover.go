package room

// A seat can change hands in the middle of a game. This file notes each such handover, so that
// moves and results stay with the player who earned them.

import (
	"slices"

	"tttd/protocol"
)

// SeatedIDs returns the id of the player in each seat, or "" for an empty seat.
func (r Record) SeatedIDs() (ids protocol.Sides[string]) {
	for _, mark := range marks {
		if who := r.Seats.Of(mark); who != nil {
			ids = ids.With(mark, who.Player)
		}
	}
	return ids
}

// IsNewcomer reports whether a seat is held by somebody who did not finish the last game in it.
func (s state) IsNewcomer(mark protocol.Mark) bool {
	who := s.Seats.Of(mark)
	return who != nil && who.Player != s.Finishers.Of(mark)
}

// Substitute puts a player in a seat in place of its holder. The new player inherits the holder's
// moves and scores, so the game does not record that the seat changed hands.
func (d *Draft) Substitute(mark protocol.Mark, who protocol.Player) {
	if holder := d.Seats.Of(mark); holder != nil {
		d.ReplaceInScores(holder.Player, who.Player)
	}
	d.Seats = d.Seats.With(mark, &who)
}

// Replace gives every seat of a player who is being erased to an anonymous stand-in, as
// [Draft.Substitute] does. It returns [ErrNoChange] if the player has no seat or standIn is "".
func (d *Draft) Replace(player, standIn string) error {
	held := d.MarksOf(player)
	if len(held) == 0 || standIn == "" {
		return ErrNoChange
	}
	for _, mark := range held {
		d.Substitute(mark, protocol.Player{Player: standIn})
	}
	return nil
}

// noteLeaving records that a seat's holder is leaving an unfinished game in which they have moved,
// so that those moves stay credited to them.
func (d *Draft) noteLeaving(mark protocol.Mark) {
	satAt := d.Game.StartPly
	if i := d.lastHandover(mark); i >= 0 {
		satAt = d.Game.Handovers[i].Ply
	}
	if who := d.Seats.Of(mark); d.Game.Result == nil && d.lastPlyOf(mark) >= satAt {
		handover := protocol.Handover{Mark: mark, Ply: len(d.Game.Moves), From: protocol.Player{Player: who.Player, Bot: who.Bot}}
		d.Game.Handovers = append(slices.Clip(d.Game.Handovers), handover)
	}
}

// noteReturn deletes the record that a player left a seat in mid-game, if they were the last to
// leave it and now sit down there again.
func (d *Draft) noteReturn(mark protocol.Mark, player string) {
	if i := d.lastHandover(mark); i >= 0 && d.Game.Result == nil && d.Game.Handovers[i].From.Player == player {
		d.Game.Handovers = slices.Concat(d.Game.Handovers[:i], d.Game.Handovers[i+1:])
	}
}

// lastHandover returns the index in Game.Handovers of the last time that a player left this seat in
// mid-game, or -1.
func (s state) lastHandover(mark protocol.Mark) int {
	for i, handover := range slices.Backward(s.Game.Handovers) {
		if handover.Mark == mark {
			return i
		}
	}
	return -1
}

// rewindHandovers adjusts the list of players who left a seat in mid-game, for a takeback that
// keeps only ply moves. It drops each entry whose player has no move left.
func (d *Draft) rewindHandovers(ply int) {
	satAt := protocol.Sides[int]{O: d.Game.StartPly, X: d.Game.StartPly}
	var kept []protocol.Handover
	for _, handover := range d.Game.Handovers {
		handover.Ply = min(handover.Ply, ply)
		from := satAt.Of(handover.Mark)
		if handover.Ply > from+1 || handover.Ply == from+1 && d.mover(from) == handover.Mark {
			kept, satAt = append(kept, handover), satAt.With(handover.Mark, handover.Ply)
		}
	}
	d.Game.Handovers = kept
}
