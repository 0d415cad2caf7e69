package tournament

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"tttd/protocol"
)

// A Keepsake is an entrant's souvenir of a finished tournament: their place, and the best thing
// that can truly be said of their play.
type Keepsake struct {
	Type protocol.FrameType `json:"type"`
	// Feat names the entrant's best achievement: one of [PodiumFeats], "play_off" (qualified),
	// "streak", "upset" (beat somebody better placed), "wins", "held" (drew), "played" or "came".
	// Count goes with "streak", "wins" and "played", and Opponent with "upset" and "held".
	Feat     string           `json:"feat"`
	Count    int              `json:"count,omitempty"`
	Opponent *protocol.Player `json:"opponent,omitempty"`
	// Game is the id of the entrant's best game: a win, or else a draw, against the best placed
	// opponent.
	Game string `json:"game,omitempty"`
	// Rank is 0 for somebody who has no place.
	Rank     int `json:"rank,omitempty"`
	Entrants int `json:"entrants"`
	// BeforePlayOff is set if Rank is from a tournament that a play-off has followed.
	BeforePlayOff bool                   `json:"before_play_off,omitempty"`
	Player        protocol.Player        `json:"player"`
	Team          *protocol.TeamStanding `json:"team,omitempty"`
}

// FrameKeepsake is the type of a [Keepsake].
const FrameKeepsake protocol.FrameType = "keepsake"

// streakWorthTelling is the fewest matches won in a row that a keepsake calls a streak.
const streakWorthTelling = 3

// PodiumFeats are the values of [Keepsake.Feat] for the first three places, in order.
var PodiumFeats = []string{"champion", "second", "third"}

// Keepsake returns a player's souvenir of a tournament and its play-off together. The code may be
// that of either, and podium is the play-off's, or the tournament's if there is no play-off. It
// fails with not_found unless the player was an entrant of one that has finished.
func (s *Records) Keepsake(ctx context.Context, code, player string, podium []protocol.Player) (Keepsake, error) {
	first, err := s.load(ctx, s.OriginalTournament(ctx, code))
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

// FinalPodium returns the podium of a tournament's play-off, or the tournament's own podium if it
// has no play-off.
func (s *Records) FinalPodium(ctx context.Context, code string) ([]protocol.Player, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return nil, err
	}
	return s.Podium(ctx, cmp.Or(r.PlayOff, code))
}

// keepsakeOf returns a player's keepsake of a single tournament, without regard to any play-off.
func (s *Records) keepsakeOf(ctx context.Context, code, player string) (Keepsake, error) {
	r, names, err := s.loadNamed(ctx, code)
	if err != nil {
		return Keepsake{}, err
	}
	if r.Final == nil || r.numberOf(player) < 0 {
		return Keepsake{}, errNotEntered
	}
	careers, err := s.careersIn(ctx, r)
	if err != nil {
		return Keepsake{}, err
	}
	return r.keepsake(r.numberOf(player), careers[r.numberOf(player)], names), nil
}

// careersIn returns the careers in a finished tournament, by entrant number. All entrants ask at
// once, so they share one reading of the matches.
func (s *Records) careersIn(ctx context.Context, r *record) ([]career, error) {
	read := sync.OnceValues(func() ([]career, error) { return s.readCareers(context.WithoutCancel(ctx), r) })
	if earlier, found, _ := s.careers.PeekOrAdd(r.Final, read); found {
		read = earlier
	}
	careers, err := read()
	if err != nil {
		s.careers.Remove(r.Final)
	}
	return careers, err
}

// A career sums up one entrant's matches in a tournament. Forfeits and matches that the organiser
// settled count only towards the streak.
type career struct {
	played, wins, streak, longestStreak int
	// bestWin and bestDraw are the win and the draw against the best placed opponent.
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

// ranks returns each entrant's rank, from 1, by entrant number.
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
