package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tttd/engine"
)

// A Format says how a tournament pairs its entrants.
type Format string

// The ways in which a tournament can pair its entrants.
const (
	Knockout   Format = "knockout"
	RoundRobin Format = "round_robin"
	Swiss      Format = "swiss"
	Arena      Format = "arena"
)

// A Seeding says how entrants are ordered for the draw: at random (lot), or by rating.
type Seeding string

// The ways of ordering a tournament's entrants for the draw.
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

const maxGamesPerMatch, maxVariants = 100, 6

// TournamentOptions set up a tournament. Every field is optional.
type TournamentOptions struct {
	Name   string `json:"name,omitempty"`
	Format Format `json:"format,omitempty"`
	// Rounds is the number of rounds of a Swiss. It is cut to one fewer than the entrants.
	Rounds int `json:"rounds,omitempty"`
	// PauseMS is the pause between games and between rounds, in milliseconds. The default is 6,000.
	PauseMS *int64 `json:"pause_ms,omitempty"`
	// NoShowMS is the milliseconds that a player has to come to a match, and to move while no clock
	// runs. The default is 180,000, or 30,000 in an arena.
	NoShowMS int64 `json:"no_show_ms,omitempty"`
	// Options choose the game that is played in each match.
	Options Options `json:"options,omitzero"`
	// Variants has from 2 to 6 variants, which share an arena's time equally and in order. A match
	// keeps the variant with which it began. Options has the clock, and the size of a custom board.
	Variants []Variant `json:"variants,omitempty"`
	// Unrated keeps the games off the leaderboard.
	Unrated bool `json:"unrated,omitempty"`
	// Listed shows the tournament in public lists, and defaults to true. If it is false, the wall
	// (the projector's page) shows the tournament only when set to do so.
	Listed  *bool   `json:"listed,omitempty"`
	Seeding Seeding `json:"seeding,omitempty"`
	// GamesPerMatch is an even number up to 100, so that each player opens equally often. The
	// default is 2. It cannot be set in an arena, where a match is one game.
	GamesPerMatch int `json:"games_per_match,omitempty"`
	// DurationMS is how long an arena pairs its entrants, in milliseconds. The default is 900,000.
	DurationMS int64 `json:"duration_ms,omitempty"`
	// Bronze adds a match for third place to a knockout.
	Bronze bool `json:"bronze,omitempty"`
	// TieBreak is the variant of a knockout's tie-break games.
	TieBreak Variant  `json:"tie_break,omitempty"`
	Openings Openings `json:"openings,omitzero"`
	// Teams has the names of an arena's teams, from 2 to 8 of them.
	Teams []string `json:"teams,omitempty"`
	// TeamBest, if set, is how many of a team's best entrants count towards its points.
	TeamBest int `json:"team_best,omitempty"`
	// PickTeams has the tournament's web page let entrants choose their team.
	PickTeams bool `json:"pick_teams,omitempty"`
}

// Normalize returns the options with the format and times defaulted and values in their usual
// spelling. It fails with bad_options, or with bad_name or too_long for a name.
func (o TournamentOptions) Normalize() (_ TournamentOptions, err error) {
	if o.Name != "" {
		if o.Name, err = cleanText(o.Name, "tournament's name", CodeBadName, MaxTitleChars, maxNameBytes); err != nil {
			return o, err
		}
	}
	if err := o.chooseWords(); err != nil {
		return o, err
	}
	if err := o.normalizeTimes(); err != nil {
		return o, err
	}
	if o.Teams, err = cleanTeams(o.Teams); err != nil {
		return o, err
	}
	if err := o.normalizeGames(); err != nil {
		return o, err
	}
	if o.Openings, err = o.Openings.normalize(o.Options); err != nil {
		return o, err
	}
	o.Options.Rated, o.Options.Listed, o.Options.Opening = !o.Unrated, false, ""
	return o, o.check()
}

// chooseWords gives each enumerated option its usual spelling. Only the format gets a default.
func (o *TournamentOptions) chooseWords() error {
	if o.TieBreak != "" {
		if err := choose(CodeBadOptions, "tie_break", (*engine.Variant)(&o.TieBreak), engine.Variants()...); err != nil {
			return err
		}
	}
	if o.Seeding != "" {
		if err := choose(CodeBadOptions, "seeding", &o.Seeding, SeedingLot, SeedingRating); err != nil {
			return err
		}
	}
	return choose(CodeBadOptions, "format", &o.Format, Knockout, RoundRobin, Swiss, Arena)
}

// normalizeGames checks Options and Variants. With Variants, Options is left as the custom game if
// there is one, and otherwise as the first.
func (o *TournamentOptions) normalizeGames() (err error) {
	if o.Variants != nil && (len(o.Variants) < 2 || len(o.Variants) > maxVariants) {
		return Errorf(CodeBadOptions, `"variants" must list from 2 to %d`, maxVariants)
	}
	o.Variants = slices.Clone(o.Variants)
	for i := range o.Variants {
		if strings.TrimSpace(string(o.Variants[i])) == "" {
			return Errorf(CodeBadOptions, `"variants" has an empty name`)
		}
		if err := choose(CodeBadOptions, "variants", (*engine.Variant)(&o.Variants[i]), engine.Variants()...); err != nil {
			return err
		}
		if i == 0 || o.Variants[i] == Custom {
			o.Options.Variant = o.Variants[i]
		}
	}
	o.Options, err = o.Options.Normalize()
	return err
}

// GameIn returns the options of a game in one of Variants, or Options itself for "". The
// tournament's options must be normalised.
func (o TournamentOptions) GameIn(variant Variant) Options {
	game := o.Options
	if variant != "" && variant != game.Variant {
		game.Variant, game.Width, game.Height, game.K = variant, 0, 0, 0
	}
	return game
}

// normalizeTimes fills in the default times, and refuses any that is out of range.
func (o *TournamentOptions) normalizeTimes() error {
	if o.Format == Arena {
		o.DurationMS, o.NoShowMS = cmp.Or(o.DurationMS, defaultDuration.Milliseconds()), cmp.Or(o.NoShowMS, arenaNoShow.Milliseconds())
		if err := checkMS("duration_ms", o.DurationMS, minDuration, maxDuration); err != nil {
			return err
		}
	}
	o.PauseMS, o.NoShowMS = cmp.Or(o.PauseMS, new(defaultPause.Milliseconds())), cmp.Or(o.NoShowMS, defaultNoShow.Milliseconds())
	if err := checkMS("pause_ms", *o.PauseMS, 0, maxPause); err != nil {
		return err
	}
	return checkMS("no_show_ms", o.NoShowMS, minNoShow, maxNoShow)
}

func (o TournamentOptions) check() error {
	_, _, needsSize := engine.Variant(cmp.Or(o.TieBreak, Classic)).SideLimits()
	games := o.GamesPerMatch
	return firstBroken(
		rule{o.DurationMS != 0 && o.Format != Arena, `"duration_ms" needs "format":"arena"`},
		rule{o.Variants != nil && o.Format != Arena, `"variants" needs "format":"arena"`},
		rule{o.Variants != nil && o.Openings.List != nil, `a list of "openings" fits one game, and not several "variants"`},
		rule{(o.Bronze || o.TieBreak != "") && o.Format != Knockout, `"bronze" and "tie_break" need "format":"knockout"`},
		rule{needsSize && o.TieBreak != o.Options.Variant, `"tie_break" cannot be ` + string(o.TieBreak) + `, which needs a size`},
		rule{o.Options.Opponent != OpponentHuman, `"opponent" must be human in a tournament`},
		rule{o.Options.ModeOption() != "", fmt.Sprintf(`%q has no place in a tournament`, o.Options.ModeOption())},
		rule{o.Options.Moves != nil, `"moves" has no place in a tournament, which has "openings"`},
		rule{o.Options.OpponentOpens, `"opponent_opens" has no place in a tournament, where each player opens in turn`},
		rule{games != 0 && o.Format == Arena, `"games_per_match" has no place in an arena, where a match is one game`},
		rule{games < 0 || games > maxGamesPerMatch || games%2 != 0, fmt.Sprint(`"games_per_match" must be an even number from 2 to `, maxGamesPerMatch)},
		rule{o.Teams != nil && o.Format != Arena, `"teams" needs "format":"arena"`},
		rule{(o.TeamBest != 0 || o.PickTeams) && o.Teams == nil, `"team_best" and "pick_teams" need "teams"`},
		rule{o.TeamBest < 0 || o.TeamBest > MaxArenaEntrants, fmt.Sprint(`"team_best" must be from 1 to `, MaxArenaEntrants)},
		rule{o.Rounds != 0 && o.Format != Swiss, `"rounds" needs "format":"swiss"`},
		rule{o.Rounds < 0 || o.Rounds >= MaxEntrants, fmt.Sprint(`"rounds" must be from 1 to `, MaxEntrants-1)},
	)
}
