package protocol

import "time"

// A TournamentStatus says how far a tournament has got.
type TournamentStatus string

// The statuses of a tournament.
const (
	TournamentOpen     TournamentStatus = "open"
	TournamentRunning  TournamentStatus = "running"
	TournamentFinished TournamentStatus = "finished"
)

// A TournamentInvite is a tournament, with the link that opens it.
type TournamentInvite struct {
	Tournament string `json:"tournament"`
	URL        string `json:"url"`
}

// An Entry asks for a place in a tournament. With a transfer code, it takes over the place that the code is for.
type Entry struct {
	Name         string `json:"name,omitempty"`
	TransferCode string `json:"transfer_code,omitempty"`
	// UnlessTaken refuses a name that is like another entrant's, which would otherwise get a number.
	UnlessTaken bool `json:"unless_taken,omitempty"`
	// Program is as in [Player].
	Program bool `json:"program,omitempty"`
	// Team counts from 0. Without it a newcomer joins the smallest.
	Team *int `json:"team,omitempty"`
}

// A BotEntry asks for one of the server's own bots as an entrant.
type BotEntry struct {
	Level Level `json:"level,omitempty"`
}

// A MatchGame is a game of a tournament.
type MatchGame struct {
	Game
	Round int `json:"round"`
	Match int `json:"match"`
	// Counted is false for a game that is in nobody's games won: one of a match that started again, or one that was cut short
	// and did not score. In an arena, a game that is cut short can score.
	Counted bool `json:"counted"`
	// Team has each side's, if there are teams.
	Team *Sides[int] `json:"team,omitempty"`
}

// A Renaming gives a player or an entrant another name.
type Renaming struct {
	Name string `json:"name"`
}

// A Transfer is the code, good once, that moves an entrant to another device.
type Transfer struct {
	TransferCode string `json:"transfer_code"`
}

// A Settlement decides a match. With no winner it is a draw.
type Settlement struct {
	Winner string `json:"winner,omitempty"`
}

// A Rest says whether an entrant of an arena is left out of the pairings for now.
type Rest struct {
	Resting bool `json:"resting"`
}

// Candidates are those who can be chosen for a play-off, best first.
type Candidates struct {
	Candidates []Candidate `json:"candidates"`
}

// A Candidate has a place in a finished tournament.
type Candidate struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Rank int `json:"rank"`
	// Seeded is set for those who play unless the organiser chooses others.
	Seeded  bool `json:"seeded"`
	Present bool `json:"present"`
	// Withdrawn is set for somebody who left before the end.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Program is as in [Player].
	Program bool `json:"program,omitempty"`
}

// A PlayOff asks for a knockout after a finished tournament: between Players, or else between the best who had
// neither left nor rested at the end. Those are four, unless Entrants says otherwise.
type PlayOff struct {
	Players  []string `json:"players,omitempty"`
	Entrants int      `json:"entrants,omitempty"`
	Bronze   bool     `json:"bronze,omitempty"`
	TieBreak Variant  `json:"tie_break,omitempty"`
}

// A TournamentList is a page of listed tournaments, newest first.
type TournamentList struct {
	Tournaments []ListedTournament `json:"tournaments"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// A ListedTournament is a summary with the podium of [Tournament].
type ListedTournament struct {
	TournamentSummary
	Podium []Player `json:"podium,omitempty"`
	// EndedAt is set once it is finished.
	EndedAt time.Time `json:"ended_at,omitzero"`
}

// A TournamentSummary is a tournament without its matches and standings.
type TournamentSummary struct {
	Tournament string           `json:"tournament"`
	Name       string           `json:"name"`
	Format     Format           `json:"format"`
	Status     TournamentStatus `json:"status"`
	Paused     bool             `json:"paused"`
	// Abandoned is set on one that finished with no champion, as nobody had touched it for 30 days.
	// CalledOff is set as well if it was a play-off that the host passed over.
	Abandoned bool    `json:"abandoned,omitempty"`
	CalledOff bool    `json:"called_off,omitempty"`
	Options   Options `json:"options"`
	// Entrants does not count those who have withdrawn.
	Entrants int `json:"entrants"`
	// Round counts from 1 once the tournament runs. Rounds is how many the present field needs.
	Round  int `json:"round"`
	Rounds int `json:"rounds"`
	// Champion is a player's id. It is nil before the end, and if nobody has won anything.
	Champion *string `json:"champion"`
	Listed   bool    `json:"listed"`
	ByHost   bool    `json:"by_host,omitempty"`
	// TakesEntries says whether a newcomer could enter now, and would get a match.
	TakesEntries bool `json:"takes_entries,omitempty"`
	// EndedEarly is set on a Swiss in which too few were left for another round.
	EndedEarly bool `json:"ended_early,omitempty"`

	// These are as in [TournamentOptions].
	DurationMS    int64   `json:"duration_ms,omitempty"`
	GamesPerMatch int     `json:"games_per_match"`
	Seeding       Seeding `json:"seeding,omitempty"`
	Bronze        bool    `json:"bronze,omitempty"`
	TieBreak      Variant `json:"tie_break,omitempty"`
	// PlayOff is the code of the knockout that follows this tournament, and PlayOffOf that of the one which this follows.
	PlayOff   string `json:"play_off,omitempty"`
	PlayOffOf string `json:"play_off_of,omitempty"`
	// CrowdRoom is the code of the room in which everyone plays the champion.
	CrowdRoom string `json:"crowd_room,omitempty"`
	// These are as in [TournamentOptions].
	TeamBest  int  `json:"team_best,omitempty"`
	PickTeams bool `json:"pick_teams,omitempty"`

	// Evening is the code of the one of which this is a part, and Step says how far that has got.
	Evening string `json:"evening,omitempty"`
	Step    Step   `json:"step,omitempty"`
}

// A Tournament is the whole of one, and the frame that its websocket sends.
type Tournament struct {
	Type FrameType `json:"type"`
	TournamentSummary
	// Creator is the organiser's player id.
	Creator  string `json:"creator"`
	PauseMS  int64  `json:"pause_ms"`
	NoShowMS int64  `json:"no_show_ms"`
	// Matches has those of every round that has begun. Over a websocket, only a knockout has more than the last two rounds,
	// and an arena has each entrant's latest.
	Matches   []Match    `json:"matches"`
	Standings []Standing `json:"standings"`
	// Barred has those whom the organiser has taken out.
	Barred []Player `json:"barred,omitempty"`
	// LetsBack is set while a finished tournament has somebody barred, and letting them back would reopen it.
	LetsBack bool `json:"lets_back,omitempty"`
	// Podium has the champion, if there is one, and up to two more.
	Podium []Player `json:"podium,omitempty"`
	// LeftMS is how long a running arena goes on pairing.
	LeftMS *int64 `json:"left_ms,omitempty"`
	// Teams has the best first.
	Teams []TeamStanding `json:"teams,omitempty"`
	// Announcement is the organiser's line for everyone.
	Announcement string `json:"announcement,omitempty"`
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
	// ComeBy is when their time to come runs out, while it runs.
	ComeBy time.Time `json:"come_by,omitzero"`
	// Wins counts each player's won games.
	Wins    []int    `json:"wins"`
	Games   int      `json:"games"`
	Winner  *string  `json:"winner"`
	Decided Decision `json:"decided,omitempty"`
	// Bronze is set on the match for third place.
	Bronze bool `json:"bronze,omitempty"`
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
	DecidedByStalling Decision = "stalled"  // somebody who had come did not move in time
	DecidedByWalkover Decision = "walkover" // the opponent withdrew
	DecidedByHost     Decision = "host"
)

// A Standing is an entrant's place. The three fields after Points break ties, in this order.
type Standing struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Points float64 `json:"points"`
	// Buchholz, in Swiss, is the sum of the opponents' points.
	Buchholz float64 `json:"buchholz"`
	// SonnebornBerger is the points of beaten opponents, plus half of those of drawn ones.
	SonnebornBerger float64 `json:"sonneborn_berger"`
	GamesWon        int     `json:"games_won"`
	// Out is set for an entrant who has been knocked out, and Withdrawn for one who has left.
	Out       bool `json:"out"`
	Withdrawn bool `json:"withdrawn"`
	// Unplaced entrants come after all others: they were taken out or, at the end, had come to no match.
	Unplaced bool `json:"unplaced,omitempty"`
	// Wins, Draws and Losses count the matches that were played, and the forfeits those that were not.
	Wins         int `json:"wins"`
	Draws        int `json:"draws"`
	Losses       int `json:"losses"`
	ForfeitsWon  int `json:"forfeits_won"`
	ForfeitsLost int `json:"forfeits_lost"`
	Byes         int `json:"byes"`
	// NextOpponent is set in a round robin, whose next round is known.
	NextOpponent string `json:"next_opponent,omitempty"`
	// Streak counts an arena's wins in a row.
	Streak  int  `json:"streak,omitempty"`
	Resting bool `json:"resting,omitempty"`
	Team    *int `json:"team,omitempty"`
	// KnowsGame is set once their page has taken them through the lesson.
	KnowsGame bool `json:"knows_game,omitempty"`
	// Bot and Program are as in [Player].
	Bot     Level `json:"bot,omitempty"`
	Program bool  `json:"program,omitempty"`
}
