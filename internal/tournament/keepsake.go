package tournament

import (
	"context"
	"slices"

	"tttd/protocol"
)

// A Keepsake is something true and good about one entrant of a finished tournament.
type Keepsake struct {
	Type protocol.FrameType `json:"type"`
	// Feat is "streak", "upset", "wins", "held", "played" or "came". Each has Count or Opponent, if it needs one.
	Feat     string           `json:"feat"`
	Count    int              `json:"count,omitempty"`
	Opponent *protocol.Player `json:"opponent,omitempty"`
	// Game is the id of their best: a win, or else a draw, against the best placed of their opponents.
	Game string `json:"game,omitempty"`
	// Rank is 0 for somebody who has no place.
	Rank     int                    `json:"rank,omitempty"`
	Entrants int                    `json:"entrants"`
	Player   protocol.Player        `json:"player"`
	Team     *protocol.TeamStanding `json:"team,omitempty"`
}

// FrameKeepsake is the type of a [Keepsake].
const FrameKeepsake protocol.FrameType = "keepsake"

// streakWorthTelling is in matches.
const streakWorthTelling = 3

// Keepsake is about the first tournament of an event, in which everybody played.
func (s *Records) Keepsake(ctx context.Context, code, player string) (Keepsake, error) {
	r, names, err := s.loadNamed(ctx, s.FirstOfEvent(ctx, code))
	if err != nil {
		return Keepsake{}, err
	}
	if r.Final == nil || r.numberOf(player) < 0 {
		return Keepsake{}, errNotEntered
	}
	return r.keepsake(r.numberOf(player), names), nil
}

// A career is the matches that an entrant has really played.
type career struct {
	played, wins, longestStreak int
	// bestWin and bestDraw are against the best placed.
	bestWin, bestDraw *match
}

func (r *record) careerOf(number int, ranks map[int]int) (c career) {
	streak := 0
	better := func(best, m *match) *match {
		if best == nil || ranks[m.opponentOf(number)] < ranks[best.opponentOf(number)] {
			return m
		}
		return best
	}
	for _, m := range r.Matches {
		s := m.sideOf(number)
		if s == nobody || m.isVoid() || m.isBye() {
			continue
		}
		if streak++; m.Winner != s {
			streak = 0
		}
		c.longestStreak = max(c.longestStreak, streak)
		if m.Decided == protocol.DecidedByHost || !m.wasPlayed() {
			continue
		}
		c.played++
		switch m.Winner {
		case s:
			c.wins, c.bestWin = c.wins+1, better(c.bestWin, m)
		case nobody:
			c.bestDraw = better(c.bestDraw, m)
		}
	}
	return c
}

func (m *match) opponentOf(number int) int { return m.Players[1-m.sideOf(number)] }

func (r *record) keepsake(number int, names names) Keepsake {
	named := func(number int) *protocol.Player {
		return &names.put([]protocol.Player{r.Entrants[number].asPlayer()})[0]
	}
	k := Keepsake{Type: FrameKeepsake, Feat: "came", Entrants: len(r.Entrants), Player: *named(number)}
	ranks := map[int]int{}
	for i, row := range r.Final.Rows {
		if ranks[row.Entrant] = i + 1; row.Entrant == number && !row.Unplaced {
			k.Rank = i + 1
		}
	}
	for _, team := range r.teamStandings(r.Final.TeamPoints) {
		if team.Team == r.Entrants[number].Team {
			k.Team = &team
		}
	}
	c := r.careerOf(number, ranks)
	switch {
	case c.longestStreak >= streakWorthTelling:
		k.Feat, k.Count = "streak", c.longestStreak
	case c.bestWin != nil && ranks[c.bestWin.opponentOf(number)] < ranks[number]:
		k.Feat, k.Opponent = "upset", named(c.bestWin.opponentOf(number))
	case c.bestWin != nil:
		k.Feat, k.Count = "wins", c.wins
	case c.bestDraw != nil:
		k.Feat, k.Opponent = "held", named(c.bestDraw.opponentOf(number))
	case c.played > 0:
		k.Feat, k.Count = "played", c.played
	}
	for _, m := range []*match{c.bestDraw, c.bestWin} {
		if m == nil {
			continue
		}
		if best := slices.IndexFunc(m.Games, func(g game) bool { return g.Winner == m.Winner }); best >= 0 {
			k.Game = m.Games[best].ID
		}
	}
	return k
}
