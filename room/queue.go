package room

// The queue of a room in which the winner stays on.

import (
	"slices"

	"tttd/protocol"
)

// A table is what such a room stores. It has no names, which could not be erased from a room that nobody visits.
type table struct {
	Queue []string `json:"queue,omitempty"`
	// Newest is the seat that was taken last.
	Newest protocol.Mark `json:"newest,omitempty"`
	Run    run           `json:"run,omitzero"`
	Best   run           `json:"best,omitzero"`
}

var (
	errNoQueue     error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "no_queue", Message: "this room has no queue; its players can turn that on"}
	errSeated      error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "seated", Message: "you have a seat in this room"}
	errOthersWait  error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "others_wait", Message: "others are waiting for their turn"}
	errWinnerStays error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "winner_stays", Message: "that cannot be done where the winner stays on"}
)

func (r Record) rotates() bool { return r.Options.Rotation == protocol.WinnerStays }

func (r Record) othersWait() bool { return len(r.Table.Queue) > 0 }

// placeOf counts from 1, and is 0 for somebody who is not in the queue.
func (r Record) placeOf(player string) int { return slices.Index(r.Table.Queue, player) + 1 }

func (d *draft) setRotation(rotation protocol.Rotation) error {
	wanted := d.Options
	wanted.Rotation = rotation
	wanted, err := wanted.Normalize()
	switch {
	case d.Tournament != "":
		return errTournament
	case d.Options.Rated || d.Options.Opponent != protocol.OpponentHuman || d.botMark() != "":
		return protocol.Errorf(protocol.CodeForbidden, "only the players of an unrated room for two people can change that")
	case err != nil:
		return err
	case wanted.Rotation == d.Options.Rotation:
		return errAlreadyDone
	case d.othersWait():
		return errOthersWait
	case d.rotates() && len(d.Game.Moves) > 0 && d.Status() == protocol.StatusPlaying:
		return errWinnerStays // or a restart would need no consent
	}
	d.Options, d.Table = wanted, table{}
	return nil
}

func (d *draft) queue(who protocol.Player) error {
	switch {
	case !d.rotates():
		return errNoQueue
	case len(d.marksOf(who.Player)) > 0:
		return errSeated
	case d.placeOf(who.Player) > 0:
		return errAlreadyDone
	case len(d.Table.Queue) >= protocol.MaxQueue:
		return protocol.Errorf(protocol.CodeFull, "the queue takes %d people", protocol.MaxQueue)
	}
	if d.Offer != nil && d.Offer.Kind == protocol.OfferReset {
		d.Offer = nil // the game is no longer theirs alone to restart
	}
	d.named = &who
	d.joinQueue(who)
	return nil
}

func (d *draft) joinQueue(who protocol.Player) {
	d.Table.Queue = append(slices.Clip(d.Table.Queue), who.Player)
	d.names = d.names.with(who)
}

func (d *draft) unqueue(player string) error {
	if !d.rotates() {
		return errNoQueue
	}
	if !d.leaveQueue(player) {
		return errAlreadyDone
	}
	return nil
}

// leaveQueue reports whether they were in it.
func (d *draft) leaveQueue(player string) bool {
	place := d.placeOf(player)
	if place > 0 {
		d.Table.Queue = slices.Concat(d.Table.Queue[:place-1], d.Table.Queue[place:])
	}
	return place > 0
}

// tellPlaces welcomes again those whose place in the queue has changed.
func (r *room) tellPlaces() {
	for _, s := range r.spectators {
		if s.place != r.state.placeOf(s.player) {
			r.welcome(s)
		}
	}
}
