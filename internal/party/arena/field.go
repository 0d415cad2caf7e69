package arena

import (
	"slices"
	"time"
)

// nobody is the last opponent of an entrant who has not played.
const nobody = -1

// A Pair is the numbers of two entrants, the opener first.
type Pair [2]int

// An Entrant is a player in an arena who has not left, and is not resting.
type Entrant struct {
	Number, Team     int
	Form             Form
	IsPresent, IsBot bool
}

// A Field is the input for pairing an arena: its available entrants, and the rules for pairing
// them.
type Field struct {
	Entrants []Entrant
	// Pause is the time between an entrant's games.
	Pause time.Duration
	// LimitsBots is set if each built-in bot may play at most [BotGames] games against other bots.
	LimitsBots bool
	// SkipsRests is set when a server has just taken the arena over. Everybody has waited through
	// that, so nobody needs a rest between games.
	SkipsRests bool
}

// Pair returns the games that should begin now, and the numbers of the entrants who were not
// playing. The next pairing needs to know the presence of only those entrants.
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

	// A bot that has reached its limit of games against bots still plays any person who is left
	// over.
	leftOver := slices.DeleteFunc(seekers, func(s seeker) bool {
		return isBot[s.Entrant] || slices.ContainsFunc(pairs, func(pair Pair) bool { return slices.Contains(pair[:], s.Entrant) })
	})
	for i := range min(len(leftOver), len(botsAtLimit)) {
		pairs = append(pairs, pairSeekers([]seeker{leftOver[i], botsAtLimit[i]}, othersToCome)...)
	}
	return pairs, free
}

// restAfter returns how long an entrant waits after a game before they are paired again. A newcomer
// does not wait, and nor does an entrant whose opponent did not come.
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
