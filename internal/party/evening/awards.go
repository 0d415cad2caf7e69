package evening

import (
	"context"
	"slices"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// shortestStreak is the fewest wins in a row that can earn an award.
const shortestStreak = 2

// Awards returns an evening's awards, in the order in which the wall gives them. It returns none
// before the podium's step, or if there is no podium.
func (s *Service) Awards(ctx context.Context, v View) ([]protocol.Award, error) {
	if len(v.Podium) == 0 {
		return nil, nil
	}
	return s.awardsSoFar(ctx, v)
}

func (s *Service) awardsSoFar(ctx context.Context, v View) ([]protocol.Award, error) {
	guests, err := s.Tournaments.Feats(ctx, v.Code)
	if err != nil {
		return nil, err
	}
	rightPicks := map[string]int{}
	if v.PlayOff != nil {
		playOff, err := s.Tournaments.Live(ctx, v.PlayOff.Tournament)
		if err != nil {
			return nil, err
		}
		picks, err := s.Store.Picks(ctx, playOff.Tournament, 1)
		if err != nil {
			return nil, err
		}
		rightPicks = countRight(picks, playOff.Matches)
	}
	hasPlayOffDecided := v.decidingPart() != v.Code
	return chooseAwards(guests, rightPicks, v.podiumSoFar, hasPlayOffDecided), nil
}

// countRight returns how many winners each player has picked.
func countRight(picks []store.Pick, matches []protocol.Match) map[string]int {
	winningSide := map[int]int{}
	for _, m := range matches {
		if m.Winner != nil {
			winningSide[m.Match] = slices.Index(m.Players, *m.Winner)
		}
	}
	right := map[string]int{}
	for _, pick := range picks {
		if side, isDecided := winningSide[pick.Match]; isDecided && side == pick.Side {
			right[pick.Player]++
		}
	}
	return right
}

// chooseAwards gives each award to a guest whom nobody has bettered at it. Where guests are level,
// it honours as many different people as it can. The arena's winner has an award only if a play-off
// has decided the podium, which would otherwise be given away.
func chooseAwards(guests []tournament.Feats, rightPicks map[string]int, podium []protocol.Player, hasPlayOffDecided bool) []protocol.Award {
	var contenders [][]protocol.Award
	add := func(kind protocol.AwardKind, least int, measure func(tournament.Feats) int) {
		if best := bestAt(kind, guests, least, measure); len(best) > 0 {
			contenders = append(contenders, best)
		}
	}
	add(protocol.AwardArena, 1, func(g tournament.Feats) int {
		if g.Rank != 1 || !hasPlayOffDecided {
			return 0
		}
		return int(g.Points)
	})
	add(protocol.AwardStreak, shortestStreak, func(g tournament.Feats) int { return g.LongestStreak })
	add(protocol.AwardUpset, 1, func(g tournament.Feats) int { return g.Upset })
	add(protocol.AwardGuesser, 1, func(g tournament.Feats) int { return rightPicks[g.Player.Player] })
	return spread(contenders, nil, podium)
}

// bestAt returns an award for each guest who has the highest measure, if that is at least least.
// Somebody who was removed or erased gets none, and neither does the next best, who was not the
// best.
func bestAt(kind protocol.AwardKind, guests []tournament.Feats, least int, measure func(tournament.Feats) int) (best []protocol.Award) {
	highest := least
	for _, guest := range guests {
		highest = max(highest, measure(guest))
	}
	// Among so many, some guest has no other award and is not on the podium.
	const enough = 7
	for _, guest := range guests {
		if measure(guest) != highest || guest.Gone != "" || len(best) == enough {
			continue
		}
		award := protocol.Award{Kind: kind, Player: guest.Player, Count: highest}
		if kind == protocol.AwardUpset {
			award.Opponent = &guest.Beaten
		}
		best = append(best, award)
	}
	return best
}

// spread adds one of each list of contenders to the awards given so far. It tries every way, and
// takes the one with the most different winners, and then the most who are not on the podium.
func spread(contenders [][]protocol.Award, given []protocol.Award, podium []protocol.Player) (best []protocol.Award) {
	if len(contenders) == 0 {
		return given
	}
	for _, award := range contenders[0] {
		tried := spread(contenders[1:], append(slices.Clip(given), award), podium)
		if best == nil || slices.Compare(reach(tried, podium), reach(best, podium)) > 0 {
			best = tried
		}
	}
	return best
}

// reach returns how many different people the awards honour, and how many together with the podium.
func reach(awards []protocol.Award, podium []protocol.Player) []int {
	people := map[string]bool{}
	for _, award := range awards {
		people[award.Player.Player] = true
	}
	withAwards := len(people)
	for _, who := range podium {
		people[who.Player] = true
	}
	return []int{withAwards, len(people)}
}
