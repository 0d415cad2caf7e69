package protocol

// MaxTeams is how many an arena can have.
const MaxTeams = 8

// A TeamStanding is a team's place. Teams that are level share one.
type TeamStanding struct {
	// Team counts from 0, in the order of [TournamentOptions.Teams].
	Team   int     `json:"team"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Rank   int     `json:"rank"`
	// Members does not count those who have withdrawn.
	Members int `json:"members"`
}

// A TeamChoice moves an entrant who has not played yet.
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
