package call

import (
	"cmp"
	"fmt"
	"time"

	"tttd/internal/mode/challenge"
	"tttd/internal/mode/quick"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// A seat is a player's place in one open room.
type seat struct {
	store.OpenRoom
	player string
	mark   protocol.Mark
	// comeBy is when the player forfeits a tournament's match by not having come, or zero.
	comeBy time.Time
}

// calls returns what waits for the player in this room.
func (s seat) calls() (calls []Call) {
	if s.Closed {
		if s.Mode == challenge.Name && s.Unseen.Of(s.mark) {
			return []Call{s.call(protocol.CallResult, protocol.DetailDeclined, "declined")}
		}
		return nil
	}
	switch s.Status() {
	case protocol.StatusWaiting:
		calls = s.callsBeforeGame()
	case protocol.StatusPlaying:
		calls = s.callsInGame()
	case protocol.StatusFinished:
		if s.Unseen.Of(s.mark) && !s.isPractice() {
			calls = []Call{s.call(protocol.CallResult, s.outcome(), s.Game.Number, "result")}
		}
	}
	if s.Offer != nil && s.Offer.By != s.mark {
		// The id has these parts so that a repeated offer is a new call: an offer can be made again
		// only after a refusal, a takeback or the game's end.
		calls = append(calls, s.call(protocol.CallOffer, protocol.CallDetail(s.Offer.Kind),
			s.Game.Number, s.Offer.Kind, s.Status(), len(s.Game.Refusals), s.Game.Takebacks))
	}
	return calls
}

func (s seat) callsBeforeGame() []Call {
	switch {
	case s.isChallenged():
		return []Call{s.call(protocol.CallChallenge, "")}
	case s.PartOf != "" && s.Awaited.Of(s.mark):
		call := s.call(protocol.CallMatch, "", s.Game.Number)
		call.DueAt = s.comeBy
		return []Call{call}
	case s.isHeld():
		call := s.call(protocol.CallMatch, protocol.DetailSeat, s.Game.Number)
		if call.DueAt = s.dueAt(); s.Mode == quick.Name {
			call.Detail = protocol.DetailQuick
		}
		return []Call{call}
	}
	return nil
}

// callsInGame returns what waits for the player during a game: a move, or a match that has begun. A
// room's page builds these calls' ids from its state, in web/assets/me/dismissed.js, so keep the
// two in step.
func (s seat) callsInGame() []Call {
	switch {
	case s.Turn() == s.mark && (!s.isPractice() || !s.dueAt().IsZero()):
		call := s.call(protocol.CallMove, "", s.Game.Number, len(s.Game.Moves))
		if call.DueAt = s.dueAt(); s.Game.Takebacks > 0 {
			call.ID += fmt.Sprint(":", s.Game.Takebacks)
		}
		return []Call{call}
	case s.PartOf != "" && !s.HasMoved(s.mark):
		return []Call{s.call(protocol.CallMatch, "", s.Game.Number, "begun")}
	}
	return nil
}

// call returns a call for this seat. Its id is the room's code followed by idParts, which tell the
// call apart from the room's other calls.
func (s seat) call(kind protocol.CallKind, detail protocol.CallDetail, idParts ...any) Call {
	id := s.Code
	for _, part := range idParts {
		id += fmt.Sprint(":", part)
	}
	listed := protocol.ListedCall{ID: id, Kind: kind, Detail: detail, Room: s.Code, Tournament: s.PartOf, From: s.SeatedIDs().Of(s.mark.Other())}
	return Call{ListedCall: listed, Record: s.Record, Mark: s.mark}
}

// dueAt returns when the room's clock or countdown runs out, or zero if none runs.
func (s seat) dueAt() time.Time {
	// A clock runs even while its room is between two servers.
	if left := s.TimeToAct(); left > 0 && (s.InMemory || s.ClockRuns()) {
		return s.ChangedAt.Add(left)
	}
	return time.Time{}
}

// isPractice reports whether the game is against a built-in bot, outside a tournament. A bot does
// not mind waiting.
func (s seat) isPractice() bool { return s.PartOf == "" && s.BotMark() != "" }

func (s seat) isChallenged() bool { return challenge.Of(s.Record, s.player) != "" }

// isHeld reports whether this seat is kept for the player while the opponent waits for the player
// to come.
func (s seat) isHeld() bool {
	switch {
	case !s.Awaited.Of(s.mark):
		return false
	case s.Mode == challenge.Name: // the rival has come before the challenger
		return !challenge.IsOpen(s.Record)
	case s.Mode == quick.Name:
		return s.isPaired()
	}
	return s.InMemory
}

func (s seat) isPaired() bool {
	return s.InMemory && s.Mode == quick.Name && quick.IsPaired(s.Record, s.player)
}

func (s seat) outcome() protocol.CallDetail {
	switch s.Game.Result.Winner {
	case s.mark:
		return protocol.DetailWon
	case "":
		return protocol.DetailDrawn
	}
	return protocol.DetailLost
}

// summonsAmong picks from a player's seats the one room in which the player should be; see
// [Agenda.Summons].
func summonsAmong(seats []seat) *protocol.Call {
	var held, challenged *protocol.Call
	for _, s := range seats {
		switch {
		case s.Closed || s.Game.Result != nil:
		case s.PartOf != "":
			return &protocol.Call{Room: s.Code, Tournament: s.PartOf}
		case held == nil && (s.isHeld() || s.isPaired()):
			held = &protocol.Call{Room: s.Code}
		case challenged == nil && s.isChallenged():
			challenged = &protocol.Call{Room: s.Code, From: challenge.Of(s.Record, s.player)}
		}
	}
	return cmp.Or(held, challenged)
}
