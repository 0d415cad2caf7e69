package protocol

// MaxTeams is how many teams an arena can have.
const MaxTeams = 8

// A TeamStanding is a team's row in an arena's table. Teams that are level share a rank.
type TeamStanding struct {
	// Team is the team's index in [TournamentOptions.Teams], from 0.
	Team   int     `json:"team"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Rank   int     `json:"rank"`
	// Members counts the team's entrants who have not withdrawn.
	Members int `json:"members"`
}

// A TeamChoice is the organiser's request to move an entrant who has not played yet to another
// team. Teams count from 0.
type TeamChoice struct {
	Team *int `json:"team"`
}

func cleanTeams(typed []string) (teams []string, err error) {
	if len(typed) == 1 || len(typed) > MaxTeams {
		return nil, Errorf(CodeBadOptions, `"teams" must have from 2 to %d names`, MaxTeams)
	}
	for _, name := range typed {
		if name, err = cleanText(name, "team's name", CodeBadName, MaxNameChars, maxNameBytes); err != nil {
			return nil, err
		}
		if DistinctName(name, teams...) != name {
			return nil, Errorf(CodeBadOptions, `"teams" has two names like %q`, name)
		}
		teams = append(teams, name)
	}
	return teams, nil
}
