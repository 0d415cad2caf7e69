package room

// Seats change hands, but a result and a move stay with whoever earned them.

import (
	"slices"

	"tttd/protocol"
)

func (r Record) seatedIDs() (ids protocol.Sides[string]) {
	for _, mark := range marks {
		if who := r.Seats.Of(mark); who != nil {
			ids = ids.With(mark, who.Player)
		}
	}
	return ids
}

// isNewcomer reports whether a seat is held by somebody who did not finish the last game in it.
func (s state) isNewcomer(mark protocol.Mark) bool {
	who := s.Seats.Of(mark)
	return who != nil && who.Player != s.Finishers.Of(mark)
}

// substitute seats somebody who takes over all that the holder has done there.
func (d *draft) substitute(mark protocol.Mark, who protocol.Player) {
	if holder := d.Seats.Of(mark); holder != nil {
		d.ReplaceInScores(holder.Player, who.Player)
	}
	d.Seats = d.Seats.With(mark, &who)
}

// noteLeaving records the moves of somebody who leaves an unfinished game. It has no name, which could not be erased.
func (d *draft) noteLeaving(mark protocol.Mark) {
	satAt := d.Game.StartPly
	if i := d.lastHandover(mark); i >= 0 {
		satAt = d.Game.Handovers[i].Ply
	}
	if who := d.Seats.Of(mark); d.Game.Result == nil && d.lastPlyOf(mark) >= satAt {
		handover := protocol.Handover{Mark: mark, Ply: len(d.Game.Moves), From: protocol.Player{Player: who.Player, Bot: who.Bot}}
		d.Game.Handovers = append(slices.Clip(d.Game.Handovers), handover)
	}
}

// noteReturn drops the handover of somebody who comes back to their own moves.
func (d *draft) noteReturn(mark protocol.Mark, player string) {
	if i := d.lastHandover(mark); i >= 0 && d.Game.Result == nil && d.Game.Handovers[i].From.Player == player {
		d.Game.Handovers = slices.Concat(d.Game.Handovers[:i], d.Game.Handovers[i+1:])
	}
}

func (s state) lastHandover(mark protocol.Mark) int {
	for i, handover := range slices.Backward(s.Game.Handovers) {
		if handover.Mark == mark {
			return i
		}
	}
	return -1
}

// rewindHandovers keeps those that still have a move after a takeback.
func (d *draft) rewindHandovers(ply int) {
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
