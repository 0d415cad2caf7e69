package screen

import "tttd/protocol"

const encountersShown = 8

// An Encounter is a finished match, as one of its players sees it.
type Encounter struct {
	Round  int  `json:"round"`
	Bronze bool `json:"bronze,omitempty"`
	// Opponent is left out for a bye.
	Opponent Who `json:"opponent,omitzero"`
	// Outcome is "won", "drawn", "lost" or "bye".
	Outcome string `json:"outcome"`
}

// pathOf returns a player's last few finished matches, oldest first.
func (t *Tournament) pathOf(player string) (path []Encounter) {
	for _, m := range t.matchesOf[player] {
		step := Encounter{Round: m.Round, Bronze: m.Bronze, Opponent: t.opponentIn(m, player), Outcome: "lost"}
		wasPlayed := m.Decided == protocol.DecidedByGames || m.Decided == protocol.DecidedByHost
		switch {
		case m.Decided == "", m.Winner == nil && !wasPlayed && t.Format == protocol.Arena:
			continue
		case m.Decided == protocol.DecidedByBye:
			step.Outcome = "bye"
		case m.Winner != nil && *m.Winner == player:
			step.Outcome = "won"
		case m.Winner == nil && wasPlayed:
			step.Outcome = "drawn"
		}
		path = append(path, step)
	}
	return path[max(0, len(path)-encountersShown):]
}

func (t *Tournament) opponentIn(m *protocol.Match, player string) Who {
	for _, other := range m.Players {
		if other != player {
			return t.Who(other)
		}
	}
	return Who{}
}

// nextOpponent returns the opponent in a player's current match, or else in the next match. It
// returns the zero Who if that opponent is not known yet. latest is the player's match in the
// current round, or nil.
func (t *Tournament) nextOpponent(standing protocol.Standing, latest *protocol.Match) Who {
	switch {
	case latest != nil && latest.Decided == "":
		return t.opponentIn(latest, standing.Player)
	case standing.Withdrawn || standing.Out || t.Status == protocol.TournamentFinished:
	case standing.NextOpponent != "":
		return t.Who(standing.NextOpponent)
	case latest != nil && t.Format == protocol.Knockout && t.Round < t.Rounds:
		return t.winnerOrLoser(t.Round, indexOfMatch(t.ByRound[t.Round], standing.Player)^1, *latest.Winner == standing.Player)
	}
	return Who{}
}
