package screen

import (
	"time"

	"tttd/protocol"
)

// PlaceScreen is the frame that tells a phone how far a tournament has got, and where the phone's
// player should be.
type PlaceScreen struct {
	Type protocol.FrameType `json:"type"`
	protocol.TournamentSummary
	NoShowMS int64 `json:"no_show_ms"`
	Podium   []Who `json:"podium,omitempty"`
	// LeftMS is the milliseconds for which a running arena will go on pairing players.
	LeftMS       *int64                  `json:"left_ms,omitempty"`
	Organiser    bool                    `json:"organiser,omitempty"`
	Teams        []protocol.TeamStanding `json:"teams,omitempty"`
	Announcement string                  `json:"announcement,omitempty"`
	// LetsBack is set while a finished tournament has a barred entrant, and letting that entrant
	// back would reopen the tournament.
	LetsBack bool `json:"lets_back,omitempty"`
	// Mine is the viewer's own place. It is set only for an entrant, or for somebody who was
	// barred.
	Mine *OwnPlace `json:"mine,omitempty"`
	// Match is the match played in the viewer's room. It is left out if the tournament was read
	// without that match, as happens to an arena's older matches.
	Match *MatchCard `json:"match,omitempty"`
	// DueMS is how long the players of Match have left to come to its room.
	DueMS int64 `json:"due_ms,omitempty"`
}

// An OwnPlace is an entrant's own standing, and their part in the current round.
type OwnPlace struct {
	Who
	Out       bool `json:"out,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Barred is set for somebody whom the organiser has taken out.
	Barred bool `json:"barred,omitempty"`
	Bye    bool `json:"bye,omitempty"`
	// Bronze is set if the entrant's match of this round is for third place.
	Bronze bool `json:"bronze,omitempty"`
	// Rank is the entrant's place in the standings, or 0 for somebody who has none.
	Rank      int     `json:"rank,omitempty"`
	Points    float64 `json:"points,omitempty"`
	Streak    int     `json:"streak,omitempty"`
	Resting   bool    `json:"resting,omitempty"`
	KnowsGame bool    `json:"knows_game,omitempty"`
	// FacesNewGame is set in an arena with several variants, until the entrant has been paired in
	// the one that is played now.
	FacesNewGame bool `json:"faces_new_game,omitempty"`
	// Opponent is the opponent in the entrant's current match, or else in the next match if that is
	// known.
	Opponent Who `json:"opponent,omitzero"`
	// Room is the room of the entrant's match, while that match is on.
	Room string `json:"room,omitempty"`
}

// Place returns a player's [PlaceScreen]. room is the code of the room that the player is looking
// at, or "".
func (t *Tournament) Place(player, room string) PlaceScreen {
	frame := PlaceScreen{
		Type: FramePlace, TournamentSummary: t.TournamentSummary, NoShowMS: t.NoShowMS,
		Podium: t.OnPodium(), LeftMS: t.leftNow(), Organiser: player == t.Creator, Mine: t.ownPlace(player),
		Teams: t.Teams, Announcement: t.Announcement, LetsBack: t.LetsBack,
	}
	if m := t.inRoom[room]; m != nil {
		frame.Match, frame.DueMS = new(t.Card(*m, player)), dueMS(m.ComeBy)
		frame.Match.Games = m.Games
	}
	return frame
}

func (t *Tournament) ownPlace(player string) *OwnPlace {
	for _, barred := range t.Barred {
		if barred.Player == player {
			return &OwnPlace{Who: Who{Name: barred.Name, Appearance: barred.Appearance}, Withdrawn: true, Barred: true}
		}
	}
	index, entered := t.standingOf[player]
	if !entered {
		return nil
	}
	standing := t.Standings[index]
	mine := &OwnPlace{
		Who: t.Who(player), Out: standing.Out, Withdrawn: standing.Withdrawn, Points: standing.Points, Streak: standing.Streak, Resting: standing.Resting,
		KnowsGame: standing.KnowsGame,
	}
	if !standing.Unplaced && t.Status != protocol.TournamentOpen {
		mine.Rank = standing.Rank
	}
	var latest *protocol.Match
	if all := t.matchesOf[player]; len(all) > 0 && all[len(all)-1].Round == t.Round {
		latest = all[len(all)-1]
		mine.Bye, mine.Bronze = latest.Decided == protocol.DecidedByBye, latest.Bronze
		if latest.Status != protocol.StatusFinished && latest.Room != nil {
			mine.Room = *latest.Room
		}
	}
	mine.FacesNewGame = t.Variants != nil && (latest == nil || latest.Variant != t.Options.Variant)
	mine.Opponent = t.nextOpponent(standing, latest)
	return mine
}

// dueMS returns the milliseconds until a deadline, and at least 1. It returns 0 for the zero time,
// which means no deadline.
func dueMS(deadline time.Time) int64 {
	if deadline.IsZero() {
		return 0
	}
	return max(1, time.Until(deadline).Milliseconds())
}
