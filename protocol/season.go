package protocol

import "time"

// A SeasonTitle names a season: a series of evenings whose points add up.
type SeasonTitle struct {
	// Season is the season's number, from 1.
	Season int    `json:"season"`
	Name   string `json:"name"`
}

// A Season is a season's table.
type Season struct {
	SeasonTitle
	// Standings has everybody who has played at one of the season's evenings, the best first.
	Standings []SeasonStanding `json:"standings"`
	// Seasons has every season of the server, the current one first.
	Seasons []SeasonTitle `json:"seasons"`
}

// A SeasonStanding is a player's row in a season's table. Players with equal points share a rank.
type SeasonStanding struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	// Points has ten for each evening, and one for each game won.
	Points   int `json:"points"`
	Evenings int `json:"evenings"`
}

// A NewSeason is the host's request to end the current season and begin the next.
type NewSeason struct {
	// Name is the next season's name.
	Name string `json:"name"`
}

// CleanName returns the name as it is stored. It fails with bad_name or too_long.
func (s NewSeason) CleanName() (string, error) {
	return cleanText(s.Name, "season's name", CodeBadName, MaxTitleChars, maxNameBytes)
}

// Visits says how often a player has come to the server's evenings.
type Visits struct {
	// Evenings counts the evenings at which the player has played.
	Evenings int `json:"evenings,omitempty"`
	// LastCameAt is when the last of those evenings began.
	LastCameAt time.Time `json:"last_came_at,omitzero"`
}
