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

// A TournamentStatus says how far a tournament has got.
type TournamentStatus string

// The statuses of a tournament.
const (
	TournamentOpen     TournamentStatus = "open"
	TournamentRunning  TournamentStatus = "running"
	TournamentFinished TournamentStatus = "finished"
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
		if o.Name, err = cleanText(o.Name, "tournament's name", CodeBadName, MaxTitleChars, MaxNameBytes); err != nil {
			return o, err
		}
	}
	if o.Format, err = choose(CodeBadOptions, "format", o.Format, Knockout, RoundRobin, Swiss); err != nil {
		return o, err
	}
	if o.PauseMS == nil {
		o.PauseMS = new(defaultPause.Milliseconds())
	}
	if o.NoShowMS == 0 {
		o.NoShowMS = defaultNoShow.Milliseconds()
	}
	if o.Options, err = o.Options.Normalize(); err != nil {
		return o, err
	}
	switch {
	case o.Options.Opponent != OpponentHuman:
		return o, Errorf(CodeBadOptions, `"opponent" must be human in a tournament`)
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

// A TournamentInvite is a tournament, with the link that opens it.
type TournamentInvite struct {
	Tournament string `json:"tournament"`
	URL        string `json:"url"`
}

// An Entry asks for a place in a tournament. With a transfer code, it takes over the place that the code is for.
type Entry struct {
	Name         string `json:"name,omitempty"`
	TransferCode string `json:"transfer_code,omitempty"`
}

// A Renaming gives an entrant another name.
type Renaming struct {
	Name string `json:"name"`
}

// An Identity is who a token belongs to.
type Identity struct {
	Player string `json:"player"`
}

// A Transfer is the code, good once, that moves an entrant to another device.
type Transfer struct {
	TransferCode string `json:"transfer_code"`
}

// A Settlement decides a match. With no winner it is a draw.
type Settlement struct {
	Winner string `json:"winner,omitempty"`
}

// A TournamentSummary is a tournament without its matches and standings.
type TournamentSummary struct {
	Tournament string           `json:"tournament"`
	Name       string           `json:"name"`
	Format     Format           `json:"format"`
	Status     TournamentStatus `json:"status"`
	Paused     bool             `json:"paused"`
	Options    Options          `json:"options"`
	// Entrants does not count those who have withdrawn.
	Entrants int `json:"entrants"`
	// Round counts from 1 once the tournament runs. Rounds is how many the present field needs.
	Round  int `json:"round"`
	Rounds int `json:"rounds"`
}

// A Tournament is the whole of one, and the frame that its websocket sends.
type Tournament struct {
	Type FrameType `json:"type"`
	TournamentSummary
	Creator  string `json:"creator"`
	PauseMS  int64  `json:"pause_ms"`
	NoShowMS int64  `json:"no_show_ms"`
	// Matches has those of every round that has begun. Over a websocket, only a knockout has more than the last two rounds.
	Matches   []Match    `json:"matches"`
	Standings []Standing `json:"standings"`
}

// A Match is a short series of games in one room.
type Match struct {
	// Match is its number in the tournament, from 1.
	Match int `json:"match"`
	Round int `json:"round"`
	// Players has the opener of game 1 first. A bye has one player.
	Players []string `json:"players"`
	// Room is null for a match that needed no play.
	Room   *string `json:"room"`
	Status Status  `json:"status"`
	// Absent has the players who are yet to come to the room.
	Absent []string `json:"absent"`
	// Wins counts each player's won games.
	Wins    []int    `json:"wins"`
	Games   int      `json:"games"`
	Winner  *string  `json:"winner"`
	Decided Decision `json:"decided,omitempty"`
}

// A Decision says how a match ended.
type Decision string

// The decisions.
const (
	DecidedByGames    Decision = "games"
	DecidedByTime     Decision = "time" // level after the tie-break games; the winner had more time left
	DecidedByLot      Decision = "lot"
	DecidedByBye      Decision = "bye"
	DecidedByNoShow   Decision = "no_show"
	DecidedByWalkover Decision = "walkover" // the opponent withdrew
	DecidedByHost     Decision = "host"
)

// A Standing is an entrant's place. The fields after Points break ties, in this order.
type Standing struct {
	Rank   int     `json:"rank"`
	Player string  `json:"player"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	// Buchholz, in Swiss, is the sum of the opponents' points.
	Buchholz float64 `json:"buchholz"`
	// SonnebornBerger is the points of beaten opponents, plus half of those of drawn ones.
	SonnebornBerger float64 `json:"sonneborn_berger"`
	GamesWon        int     `json:"games_won"`
	// Out is set for an entrant who has been knocked out, and Withdrawn for one who has left.
	Out       bool `json:"out"`
	Withdrawn bool `json:"withdrawn"`
}
