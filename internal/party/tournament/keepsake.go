package tournament

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"tttd/protocol"
)

// A Keepsake is something true and good about one entrant of a finished tournament.
type Keepsake struct {
	Type protocol.FrameType `json:"type"`
	// Feat is one of [PodiumFeats], "play_off", "streak", "upset", "wins", "held", "played" or "came". Each has Count or Opponent, if it needs one.
	Feat     string           `json:"feat"`
	Count    int              `json:"count,omitempty"`
	Opponent *protocol.Player `json:"opponent,omitempty"`
	// Game is the id of their best: a win, or else a draw, against the best placed of their opponents.
	Game string `json:"game,omitempty"`
	// Rank is 0 for somebody who has no place.
	Rank     int `json:"rank,omitempty"`
	Entrants int `json:"entrants"`
	// BeforePlayOff is set if a play-off has followed that place.
	BeforePlayOff bool                   `json:"before_play_off,omitempty"`
	Player        protocol.Player        `json:"player"`
	Team          *protocol.TeamStanding `json:"team,omitempty"`
}

// FrameKeepsake is the type of a [Keepsake].
const FrameKeepsake protocol.FrameType = "keepsake"

// streakWorthTelling is in matches.
const streakWorthTelling = 3

// PodiumFeats are those of the first three places.
var PodiumFeats = []string{"champion", "second", "third"}

// Keepsake is about a whole event: the tournament in which everybody played, and its play-off.
// The podium is the event's. It fails with not_found for somebody who played in neither.
func (s *Records) Keepsake(ctx context.Context, code, player string, podium []protocol.Player) (Keepsake, error) {
	first, err := s.load(ctx, s.FirstOfEvent(ctx, code))
	if err != nil {
		return Keepsake{}, err
	}
	later, err := s.keepsakeOf(ctx, first.PlayOff, player)
	hasQualified := err == nil
	if !hasQualified && protocol.CodeOf(err) != protocol.CodeNotFound {
		return Keepsake{}, err
	}
	k := later
	if !hasQualified || first.matchCount() > 0 && first.numberOf(player) >= 0 {
		if k, err = s.keepsakeOf(ctx, first.Code, player); err != nil {
			return Keepsake{}, err
		}
		k.BeforePlayOff = first.PlayOff != ""
		if hasQualified {
			k.Feat, k.Count, k.Opponent, k.Game = "play_off", 0, nil, cmp.Or(later.Game, k.Game)
		}
	}
	if place := slices.IndexFunc(podium, func(who protocol.Player) bool { return who.Player == player }); place >= 0 {
		k.Feat, k.Count, k.Opponent = PodiumFeats[place], 0, nil
	}
	return k, nil
}

// PodiumOfEvent returns that of a tournament's play-off, or else its own.
func (s *Records) PodiumOfEvent(ctx context.Context, code string) ([]protocol.Player, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return nil, err
	}
	return s.Podium(ctx, cmp.Or(r.PlayOff, code))
}

// keepsakeOf is about one tournament.
func (s *Records) keepsakeOf(ctx context.Context, code, player string) (Keepsake, error) {
	r, names, err := s.loadNamed(ctx, code)
	if err != nil {
		return Keepsake{}, err
	}
	if r.Final == nil || r.numberOf(player) < 0 {
		return Keepsake{}, errNotEntered
	}
	// Everybody asks at once, so one reading of the matches is for all of them.
	read := sync.OnceValues(func() ([]career, error) { return s.readCareers(context.WithoutCancel(ctx), r) })
	if earlier, found, _ := s.careers.PeekOrAdd(r.Final, read); found {
		read = earlier
	}
	careers, err := read()
	if err != nil {
		s.careers.Remove(r.Final)
		return Keepsake{}, err
	}
	return r.keepsake(r.numberOf(player), careers[r.numberOf(player)], names), nil
}

// A career is the matches that an entrant has really played.
type career struct {
	played, wins, streak, longestStreak int
	// bestWin and bestDraw are against the best placed.
	bestWin, bestDraw *match
}

func (s *Records) readCareers(ctx context.Context, r *record) ([]career, error) {
	careers, ranks := make([]career, len(r.Entrants)), r.Final.ranks()
	return careers, s.eachMatch(ctx, r, func(_ int, m *match) error {
		for s, number := range m.Players {
			if !m.isVoid() && !m.isBye() {
				careers[number].add(m, s, ranks)
			}
		}
		return nil
	})
}

// ranks is by entrant.
func (t *table) ranks() map[int]int {
	ranks := map[int]int{}
	for i, row := range t.Rows {
		ranks[row.Entrant] = i + 1
	}
	return ranks
}

func (c *career) add(m *match, s side, ranks map[int]int) {
	better := func(best *match) *match {
		if best == nil || ranks[m.Players[1-s]] < ranks[best.opponentOf(m.Players[s])] {
			return m
		}
		return best
	}
	if c.streak++; m.Winner != s {
		c.streak = 0
	}
	c.longestStreak = max(c.longestStreak, c.streak)
	if m.Decided == protocol.DecidedByHost || !m.wasPlayed() {
		return
	}
	c.played++
	switch m.Winner {
	case s:
		c.wins, c.bestWin = c.wins+1, better(c.bestWin)
	case nobody:
		c.bestDraw = better(c.bestDraw)
	}
}

func (m *match) opponentOf(number int) int { return m.Players[1-m.sideOf(number)] }

func (r *record) keepsake(number int, c career, names names) Keepsake {
	named := func(number int) *protocol.Player {
		return &names.put([]protocol.Player{r.Entrants[number].asPlayer()})[0]
	}
	k := Keepsake{Type: FrameKeepsake, Feat: "came", Entrants: len(r.Entrants), Player: *named(number)}
	ranks := r.Final.ranks()
	if rank := ranks[number]; rank > 0 && !r.Final.Rows[rank-1].Unplaced {
		k.Rank = rank
	}
	for _, team := range r.teamStandings(r.Final.TeamPoints) {
		if team.Team == r.Entrants[number].Team && r.matchCount() > 0 {
			k.Team = &team
		}
	}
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
		if best := slices.IndexFunc(m.Games, func(g game) bool { return g.Winner == m.Winner && !g.Awarded }); best >= 0 {
			k.Game = m.Games[best].ID
		}
	}
	return k
}
