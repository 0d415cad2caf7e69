package arena

import (
	"slices"
	"time"
)

// nobody is the last opponent of an entrant who has not played.
const nobody = -1

// A Pair is the numbers of two entrants, the opener first.
type Pair [2]int

// An Entrant is somebody who has neither left nor is resting.
type Entrant struct {
	Number, Team     int
	Form             Form
	IsPresent, IsBot bool
}

// A Field is all that a pairing is made from.
type Field struct {
	Entrants []Entrant
	// Pause is the time between an entrant's games.
	Pause time.Duration
	// LimitsBots holds the built-in bots to [BotGames] with each other.
	LimitsBots bool
	// IsRested is set when a server has just taken the arena over, as everybody has waited through that.
	SkipsRests bool
}

// Pair returns the games that should begin now, and the numbers of all who were not playing. Only their presence matters.
func (f Field) Pair(timer Timer) (pairs []Pair, free []int) {
	var seekers, botsAtLimit []seeker
	othersToCome, teamsThere, isBot := false, map[int]bool{}, map[int]bool{}
	for _, e := range f.Entrants {
		isPlaying, isThere := e.Form.latest == Playing, e.IsPresent || e.IsBot
		if isPlaying || isThere {
			teamsThere[e.Team] = true
		}
		if isPlaying {
			othersToCome = true
			continue
		}
		free, isBot[e.Number] = append(free, e.Number), e.IsBot
		restLeft := timer(Wait{forRest, e.Number, e.Form.paired}, f.restAfter(e.Form.latest))
		switch {
		case !isThere:
		case restLeft > 0:
			othersToCome = true
		case f.LimitsBots && e.Form.botGames >= BotGames:
			botsAtLimit = append(botsAtLimit, e.asSeeker(timer))
		default:
			seekers = append(seekers, e.asSeeker(timer))
		}
	}
	for i := range seekers {
		seekers[i].AvoidsTeam = len(teamsThere) > 1
	}
	pairs = pairSeekers(seekers, othersToCome)

	// A bot that has played its fill of bots still plays any person who is left over.
	leftOver := slices.DeleteFunc(seekers, func(s seeker) bool {
		return isBot[s.Entrant] || slices.ContainsFunc(pairs, func(pair Pair) bool { return slices.Contains(pair[:], s.Entrant) })
	})
	for i := range min(len(leftOver), len(botsAtLimit)) {
		pairs = append(pairs, pairSeekers([]seeker{leftOver[i], botsAtLimit[i]}, othersToCome)...)
	}
	return pairs, free
}

// restAfter is no time for a newcomer, or for somebody whose opponent did not come.
func (f Field) restAfter(latest Outcome) time.Duration {
	switch {
	case f.SkipsRests || latest == NoGame || latest == Void:
		return 0
	case latest == Missed:
		return RestAfterAbsence
	}
	return f.Pause
}

func (e Entrant) asSeeker(timer Timer) seeker {
	s := seeker{Entrant: e.Number, Points: e.Form.Points, LastOpponent: nobody, Opened: e.Form.opened, Team: e.Team}
	s.Waited = -timer(Wait{forOpponent, e.Number, e.Form.paired}, 0)
	if e.Form.played > 0 {
		s.LastOpponent = e.Form.lastOpponent
	}
	return s
}
