package protocol

import "time"

// A Format says how a tournament pairs its entrants.
type Format string

// The formats.
const (
	Knockout   Format = "knockout"
	RoundRobin Format = "round_robin"
	Swiss      Format = "swiss"
)

const (
	defaultPause, maxPause              = 6 * time.Second, time.Hour
	defaultNoShow, minNoShow, maxNoShow = 3 * time.Minute, 100 * time.Millisecond, 24 * time.Hour
)

// TournamentOptions set up a tournament. Every field is optional.
type TournamentOptions struct {
	Name   string `json:"name,omitempty"`
	Format Format `json:"format,omitempty"`
	// Rounds goes with Swiss. It is cut to one fewer than the entrants.
	Rounds int `json:"rounds,omitempty"`
	// PauseMS passes between games and between rounds.
	PauseMS *int64 `json:"pause_ms,omitempty"`
	// NoShowMS is how long a player has to come to a match, and to move while no clock runs.
	NoShowMS int64   `json:"no_show_ms,omitempty"`
	Options  Options `json:"options,omitzero"`
	// Unrated keeps the games off the leaderboard.
	Unrated bool `json:"unrated,omitempty"`
}

// Normalize is like [Options.Normalize].
func (o TournamentOptions) Normalize() (_ TournamentOptions, err error) {
	if o.Name != "" {
		o.Name, err = cleanText(o.Name, "tournament's name", CodeBadName, MaxTitleChars, maxNameBytes)
		if err != nil {
			return o, err
		}
	}
	o.Format, err = choose(CodeBadOptions, "format", o.Format, Knockout, RoundRobin, Swiss)
	if err != nil {
		return o, err
	}
	if o.PauseMS == nil {
		o.PauseMS = new(defaultPause.Milliseconds())
	}
	if o.NoShowMS == 0 {
		o.NoShowMS = defaultNoShow.Milliseconds()
	}
	o.Options, err = o.Options.Normalize()
	if err != nil {
		return o, err
	}
	switch {
	case o.Options.Opponent != OpponentHuman:
		return o, Errorf(CodeBadOptions, `"opponent" must be human in a tournament`)
	case o.Options.OpponentOpens:
		return o, Errorf(CodeBadOptions, `"opponent_opens" has no place in a tournament, where each player opens in turn`)
	case o.Rounds != 0 && o.Format != Swiss:
		return o, Errorf(CodeBadOptions, `"rounds" needs "format":"swiss"`)
	case o.Rounds < 0 || o.Rounds >= MaxEntrants:
		return o, Errorf(CodeBadOptions, `"rounds" must be from 1 to %d`, MaxEntrants-1)
	}
	if err := checkMS("pause_ms", *o.PauseMS, 0, maxPause); err != nil {
		return o, err
	}
	o.Options.Rated, o.Options.Listed = !o.Unrated, false
	return o, checkMS("no_show_ms", o.NoShowMS, minNoShow, maxNoShow)
}
