package protocol

import (
	"cmp"
	"time"
	"tttd/engine"
)

// A Format says how a tournament pairs its entrants.
type Format string

// The formats.
const (
	Knockout   Format = "knockout"
	RoundRobin Format = "round_robin"
	Swiss      Format = "swiss"
	Arena      Format = "arena"
)

// A Seeding says how the order of the draw is made.
type Seeding string

// The seedings.
const (
	SeedingLot    Seeding = "lot"
	SeedingRating Seeding = "rating"
)

const (
	defaultPause, maxPause                    = 6 * time.Second, time.Hour
	defaultNoShow, minNoShow, maxNoShow       = 3 * time.Minute, 100 * time.Millisecond, 24 * time.Hour
	arenaNoShow                               = 30 * time.Second
	defaultDuration, minDuration, maxDuration = 15 * time.Minute, time.Second, 24 * time.Hour
)

const maxGamesPerMatch = 100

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
	// Listed is true unless it is set. If not, the tournament is in no list, and on no wall that has not chosen it.
	Listed  *bool   `json:"listed,omitempty"`
	Seeding Seeding `json:"seeding,omitempty"`
	// GamesPerMatch is 2 unless it is set. It is even, so that each player opens as often, and has no place in an arena.
	GamesPerMatch int `json:"games_per_match,omitempty"`
	// DurationMS goes with an arena.
	DurationMS int64 `json:"duration_ms,omitempty"`
	// Bronze, a match for third place, and TieBreak, the variant of tie-break games, go with a knockout.
	Bronze   bool    `json:"bronze,omitempty"`
	TieBreak Variant `json:"tie_break,omitempty"`
}

// Normalize is like [Options.Normalize].
func (o TournamentOptions) Normalize() (_ TournamentOptions, err error) {
	if o.Name != "" {
		o.Name, err = cleanText(o.Name, "tournament's name", CodeBadName, MaxTitleChars, maxNameBytes)
		if err != nil {
			return o, err
		}
	}
	o.Format, err = choose(CodeBadOptions, "format", o.Format, Knockout, RoundRobin, Swiss, Arena)
	if err != nil {
		return o, err
	}
	for _, step := range []func() error{o.normalizeArena, o.normalizeKnockout, o.normalizeSeeding} {
		if err := step(); err != nil {
			return o, err
		}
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
	case o.Options.Rotation != "":
		return o, Errorf(CodeBadOptions, `"rotation" has no place in a tournament`)
	case o.Options.OpponentOpens:
		return o, Errorf(CodeBadOptions, `"opponent_opens" has no place in a tournament, where each player opens in turn`)
	case o.GamesPerMatch != 0 && o.Format == Arena:
		return o, Errorf(CodeBadOptions, `"games_per_match" has no place in an arena, where a match is one game`)
	case o.GamesPerMatch < 0 || o.GamesPerMatch > maxGamesPerMatch || o.GamesPerMatch%2 != 0:
		return o, Errorf(CodeBadOptions, `"games_per_match" must be an even number from 2 to %d`, maxGamesPerMatch)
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

func (o *TournamentOptions) normalizeArena() error {
	if o.Format != Arena {
		if o.DurationMS != 0 {
			return Errorf(CodeBadOptions, `"duration_ms" needs "format":"arena"`)
		}
		return nil
	}
	o.DurationMS, o.NoShowMS = cmp.Or(o.DurationMS, defaultDuration.Milliseconds()), cmp.Or(o.NoShowMS, arenaNoShow.Milliseconds())
	return checkMS("duration_ms", o.DurationMS, minDuration, maxDuration)
}

func (o *TournamentOptions) normalizeKnockout() error {
	if o.Format != Knockout && (o.Bronze || o.TieBreak != "") {
		return Errorf(CodeBadOptions, `"bronze" and "tie_break" need "format":"knockout"`)
	}
	if o.TieBreak == "" {
		return nil
	}
	variant, err := choose(CodeBadOptions, "tie_break", engine.Variant(o.TieBreak), engine.Variants()...)
	if err != nil {
		return err
	}
	o.TieBreak = Variant(variant)
	own, _ := ParseVariant(string(o.Options.Variant)) // that is refused later
	if _, _, resizable := variant.SideLimits(); resizable && o.TieBreak != own {
		return Errorf(CodeBadOptions, `"tie_break" cannot be %s, which needs a size`, variant)
	}
	return nil
}

func (o *TournamentOptions) normalizeSeeding() (err error) {
	if o.Seeding != "" {
		o.Seeding, err = choose(CodeBadOptions, "seeding", o.Seeding, SeedingLot, SeedingRating)
	}
	return err
}
