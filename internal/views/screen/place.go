package screen

import (
	"time"

	"tttd/protocol"
)

// PlaceScreen is what a phone must know of a tournament at once: how far it has got, and where its player should be.
type PlaceScreen struct {
	Type protocol.FrameType `json:"type"`
	protocol.TournamentSummary
	NoShowMS int64 `json:"no_show_ms"`
	Podium   []Who `json:"podium,omitempty"`
	// LeftMS is an arena's.
	LeftMS       *int64                  `json:"left_ms,omitempty"`
	Organiser    bool                    `json:"organiser,omitempty"`
	Teams        []protocol.TeamStanding `json:"teams,omitempty"`
	Announcement string                  `json:"announcement,omitempty"`
	// LetsBack is as in [protocol.Tournament].
	LetsBack bool `json:"lets_back,omitempty"`
	// Mine is set for an entrant.
	Mine *OwnPlace `json:"mine,omitempty"`
	// Match is the one in the viewer's room, if the reading still has it.
	Match *MatchCard `json:"match,omitempty"`
	// DueMS is how long its players have left to come.
	DueMS int64 `json:"due_ms,omitempty"`
}

// An OwnPlace is an entrant's own part in the present round.
type OwnPlace struct {
	Who
	Out       bool `json:"out,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Barred is set for somebody whom the organiser has taken out.
	Barred bool `json:"barred,omitempty"`
	Bye    bool `json:"bye,omitempty"`
	// Rank is 0 for somebody who has no place.
	Rank      int     `json:"rank,omitempty"`
	Points    float64 `json:"points,omitempty"`
	Streak    int     `json:"streak,omitempty"`
	Resting   bool    `json:"resting,omitempty"`
	KnowsGame bool    `json:"knows_game,omitempty"`
	// Opponent is that of their match that is on, or else of their next, if that is known.
	Opponent Who `json:"opponent,omitzero"`
	// Room is set while their match is on.
	Room string `json:"room,omitempty"`
}

// Place returns the frame for a player, who may be in one of the tournament's rooms.
func (t *Tournament) Place(player, room string) PlaceScreen {
	frame := PlaceScreen{
		Type: FramePlace, TournamentSummary: t.TournamentSummary, NoShowMS: t.NoShowMS,
		Podium: t.OnPodium(), LeftMS: t.leftNow(), Organiser: player == t.Creator, Mine: t.ownPlace(player),
		Teams: t.Teams, Announcement: t.Announcement, LetsBack: t.LetsBack,
	}
	if m := t.inRoom[room]; m != nil {
		frame.Match, frame.DueMS = new(t.Card(*m, player)), dueMS(m.ComeBy)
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
		mine.Bye = latest.Decided == protocol.DecidedByBye
		if latest.Status != protocol.StatusFinished && latest.Room != nil {
			mine.Room = *latest.Room
		}
	}
	mine.Opponent = t.nextOpponent(standing, latest)
	return mine
}

// dueMS returns the time until a deadline, or 0 if there is none.
func dueMS(deadline time.Time) int64 {
	if deadline.IsZero() {
		return 0
	}
	return max(1, time.Until(deadline).Milliseconds())
}
