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

// A TournamentInvite is a tournament's code, with the link that opens the tournament.
type TournamentInvite struct {
	Tournament string `json:"tournament"`
	URL        string `json:"url"`
}

// An Entry is a request for a place in a tournament.
type Entry struct {
	Name string `json:"name,omitempty"`
	// TransferCode, if set, is a one-use code from a [Transfer]. The caller then takes over the
	// existing entrant's place for which the code was made.
	TransferCode string `json:"transfer_code,omitempty"`
	// UnlessTaken has the entry refused if its name looks like another entrant's. Otherwise such a
	// name gets a number.
	UnlessTaken bool `json:"unless_taken,omitempty"`
	// Program says that the entrant is somebody's own bot, whose games are not rated.
	Program bool `json:"program,omitempty"`
	// Team is the team to join, counted from 0. By default a new entrant joins the smallest team.
	Team *int `json:"team,omitempty"`
}

// A BotEntry is a request to enter a built-in bot in a tournament.
type BotEntry struct {
	Level Level `json:"level,omitempty"`
}

// A MatchGame is a game of a tournament, with the numbers of its round and its match.
type MatchGame struct {
	Game
	Round int `json:"round"`
	Match int `json:"match"`
	// Counted says whether the game counts towards its match. It is false for a game of a match
	// that started again, and for a game that was cut short and did not score. In an arena, a game
	// that is cut short can score.
	Counted bool `json:"counted"`
	// Team has each side's team, counted from 0, if the tournament has teams.
	Team *Sides[int] `json:"team,omitempty"`
}

// A Renaming is the organiser's request to give an entrant another name.
type Renaming struct {
	Name string `json:"name"`
}

// A Transfer has a code, good for one use, that moves an entrant's place to another device.
type Transfer struct {
	TransferCode string `json:"transfer_code"`
}

// A Settlement is the organiser's decision of a match. Winner is a player id, and is left out for a
// draw.
type Settlement struct {
	Winner string `json:"winner,omitempty"`
}

// A Rest says whether an entrant of an arena is left out of the pairings for now.
type Rest struct {
	Resting bool `json:"resting"`
}

// Candidates lists the entrants who can be chosen for a play-off, best first.
type Candidates struct {
	Candidates []Candidate `json:"candidates"`
}

// A Candidate is an entrant of a finished tournament who can be chosen for its play-off.
type Candidate struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Rank int `json:"rank"`
	// Seeded is set if the candidate plays in the play-off unless the organiser chooses others.
	Seeded bool `json:"seeded"`
	// Present is set if the candidate is connected now, or is a built-in bot.
	Present bool `json:"present"`
	// Withdrawn is set for somebody who left before the end.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Program is set if the candidate has declared itself to be somebody's own bot.
	Program bool `json:"program,omitempty"`
}

// A PlayOff is a request for a knockout between the best of a finished tournament.
type PlayOff struct {
	// Players, if set, has the ids of the candidates who play. It cannot go with Entrants.
	Players []string `json:"players,omitempty"`
	// Entrants is how many play if Players is left out. They are the best of those who, when the
	// tournament ended, had not left and were not sitting out. The default is 4.
	Entrants int `json:"entrants,omitempty"`
	// Bronze adds a match for third place.
	Bronze bool `json:"bronze,omitempty"`
	// TieBreak is the variant of the tie-break games.
	TieBreak Variant `json:"tie_break,omitempty"`
}

// A TournamentList is a page of listed tournaments, newest first.
type TournamentList struct {
	Tournaments []ListedTournament `json:"tournaments"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// A ListedTournament is a tournament's summary with its podium, as lists show it.
type ListedTournament struct {
	TournamentSummary
	// Podium has the champion, if there is one, and up to two runners-up.
	Podium []Player `json:"podium,omitempty"`
	// EndedAt is when the tournament finished. It is left out until then.
	EndedAt time.Time `json:"ended_at,omitzero"`
}

// A TournamentSummary is a tournament without its matches and standings.
type TournamentSummary struct {
	Tournament string           `json:"tournament"`
	Name       string           `json:"name"`
	Format     Format           `json:"format"`
	Status     TournamentStatus `json:"status"`
	Paused     bool             `json:"paused"`
	// Abandoned is set if the tournament was finished with no champion, because nobody had touched
	// it for 30 days or because it was called off.
	Abandoned bool `json:"abandoned,omitempty"`
	// CalledOff is set, with Abandoned, on a play-off that the host skipped.
	CalledOff bool `json:"called_off,omitempty"`
	// Options are those of the games that begin now.
	Options Options `json:"options"`
	// Variants has an arena's variants in their order, if it has several.
	Variants []Variant `json:"variants,omitempty"`
	// ShowsRule is set for the pause after such an arena has changed its variant, in which nobody
	// is paired.
	ShowsRule bool `json:"shows_rule,omitempty"`
	// MoveMS, if set, is the milliseconds that a move may take while no clock runs, in place of the
	// no-show time.
	MoveMS int64 `json:"move_ms,omitempty"`
	// Entrants counts the entrants who have not withdrawn.
	Entrants int `json:"entrants"`
	// Round is the current round, counted from 1 once the tournament has started.
	Round int `json:"round"`
	// Rounds is how many rounds the tournament needs with its present entrants.
	Rounds int `json:"rounds"`
	// Champion is the winner's player id. It is null before the end, and if nobody has won
	// anything.
	Champion *string `json:"champion"`
	Listed   bool    `json:"listed"`
	// ByHost is set if the server's host made the tournament.
	ByHost bool `json:"by_host,omitempty"`
	// TakesEntries says whether a newcomer could enter now, and would get a match.
	TakesEntries bool `json:"takes_entries,omitempty"`
	// EndedEarly is set on a Swiss in which too few entrants were left for another round.
	EndedEarly bool `json:"ended_early,omitempty"`

	// DurationMS is how long an arena pairs its entrants, in milliseconds.
	DurationMS    int64   `json:"duration_ms,omitempty"`
	GamesPerMatch int     `json:"games_per_match"`
	Seeding       Seeding `json:"seeding,omitempty"`
	// Bronze is set if a knockout has a match for third place.
	Bronze bool `json:"bronze,omitempty"`
	// TieBreak is the variant of a knockout's tie-break games.
	TieBreak Variant `json:"tie_break,omitempty"`
	// PlayOff is the code of the knockout that follows this tournament, if any.
	PlayOff string `json:"play_off,omitempty"`
	// PlayOffOf is set on a play-off, and is the code of the tournament that it follows.
	PlayOffOf string `json:"play_off_of,omitempty"`
	// CrowdRoom is the code of the room in which everyone plays the champion.
	CrowdRoom string `json:"crowd_room,omitempty"`
	// TeamBest, if set, is how many of a team's best entrants count towards its points.
	TeamBest int `json:"team_best,omitempty"`
	// PickTeams is set if the tournament's web page lets entrants choose their team.
	PickTeams bool `json:"pick_teams,omitempty"`

	// Evening is the code of the evening of which this tournament is a part, if any.
	Evening string `json:"evening,omitempty"`
	// Step says how far the party evening that includes this tournament has got.
	Step Step `json:"step,omitempty"`
	// EveningBeganAt is that evening's date.
	EveningBeganAt time.Time `json:"evening_began_at,omitzero"`
}

// A Tournament is a tournament with its matches and standings. It is also the frame of the
// tournament's websocket.
type Tournament struct {
	Type FrameType `json:"type"`
	TournamentSummary
	// Creator is the organiser's player id.
	Creator string `json:"creator"`
	// PauseMS is the pause between games and between rounds, in milliseconds.
	PauseMS int64 `json:"pause_ms"`
	// NoShowMS is the milliseconds that a player has to come to a match, and to move while no clock
	// runs.
	NoShowMS int64 `json:"no_show_ms"`
	// Matches has the matches of every round that has begun. Over a websocket or with ?live, a
	// Swiss or a round robin has only its last two rounds, and an arena each entrant's latest
	// match.
	Matches   []Match    `json:"matches"`
	Standings []Standing `json:"standings"`
	// Barred has the entrants whom the organiser has taken out.
	Barred []Player `json:"barred,omitempty"`
	// LetsBack is set while a finished tournament has a barred entrant, and letting that entrant
	// back would reopen the tournament.
	LetsBack bool `json:"lets_back,omitempty"`
	// Podium has the champion, if there is one, and up to two runners-up.
	Podium []Player `json:"podium,omitempty"`
	// LeftMS is the milliseconds for which a running arena will go on pairing.
	LeftMS *int64 `json:"left_ms,omitempty"`
	// Teams has the standings of an arena's teams, the best first.
	Teams []TeamStanding `json:"teams,omitempty"`
	// Announcement is the organiser's current message to everyone.
	Announcement string `json:"announcement,omitempty"`
}

// A Match is a short series of games between two entrants, in one room.
type Match struct {
	// Match is the match's number in the tournament, from 1.
	Match int `json:"match"`
	Round int `json:"round"`
	// Players has the two player ids, the opener of game 1 first. A bye has one player.
	Players []string `json:"players"`
	// Room is the code of the match's room. It is null for a match that needed no play.
	Room   *string `json:"room"`
	Status Status  `json:"status"`
	// Absent has the ids of the players who are yet to come to the room.
	Absent []string `json:"absent"`
	// ComeBy is when the absent players' time to come runs out. It is set only while that time
	// runs.
	ComeBy time.Time `json:"come_by,omitzero"`
	// Wins counts the games that each player has won, in the order of Players.
	Wins []int `json:"wins"`
	// Games is the number of games that have counted so far.
	Games int `json:"games"`
	// Winner is a player id. It is null until the match is decided, after a draw, and if nobody
	// came.
	Winner *string `json:"winner"`
	// Decided says how the match ended, once it has.
	Decided Decision `json:"decided,omitempty"`
	// Bronze is set on the match for third place.
	Bronze bool `json:"bronze,omitempty"`
	// Variant is the match's variant, in an arena that has several.
	Variant Variant `json:"variant,omitempty"`
	// IsLeadingIn is set while a match of an evening's play-off waits for the audience to pick its
	// winner.
	IsLeadingIn bool `json:"is_leading_in,omitempty"`
}

// A Decision says how a match ended.
type Decision string

// The ways in which a match can end.
const (
	DecidedByGames Decision = "games"
	// DecidedByTime means that the match was level after its tie-break games, and the winner had
	// more time left.
	DecidedByTime     Decision = "time"
	DecidedByLot      Decision = "lot"
	DecidedByBye      Decision = "bye"
	DecidedByNoShow   Decision = "no_show"
	DecidedByStalling Decision = "stalled"  // somebody who had come did not move in time
	DecidedByWalkover Decision = "walkover" // the opponent withdrew
	DecidedByHost     Decision = "host"
)

// A Standing is an entrant's row in a tournament's table. Ties on Points are broken by Buchholz,
// SonnebornBerger and GamesWon, in that order.
type Standing struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Points float64 `json:"points"`
	// Buchholz, in Swiss, is the sum of the opponents' points.
	Buchholz float64 `json:"buchholz"`
	// SonnebornBerger is the sum of the beaten opponents' points, plus half the points of the
	// opponents who were drawn with.
	SonnebornBerger float64 `json:"sonneborn_berger"`
	GamesWon        int     `json:"games_won"`
	// Out is set for an entrant who has been knocked out.
	Out bool `json:"out"`
	// Withdrawn is set for an entrant who has left the tournament.
	Withdrawn bool `json:"withdrawn"`
	// Unplaced is set for an entrant who was taken out of the tournament, as by its organiser or
	// the host, or who at the end had come to no match. Such entrants are listed after all others.
	Unplaced bool `json:"unplaced,omitempty"`
	// Wins, Draws and Losses count the matches that were played or settled. ForfeitsWon and
	// ForfeitsLost count those that ended by a no-show, stalling or a walkover.
	Wins         int `json:"wins"`
	Draws        int `json:"draws"`
	Losses       int `json:"losses"`
	ForfeitsWon  int `json:"forfeits_won"`
	ForfeitsLost int `json:"forfeits_lost"`
	Byes         int `json:"byes"`
	// NextOpponent is the player id of the opponent in the next round. Only a round robin has it.
	NextOpponent string `json:"next_opponent,omitempty"`
	// Streak counts the entrant's current wins in a row, in an arena.
	Streak int `json:"streak,omitempty"`
	// Resting is set while the entrant is left out of an arena's pairings.
	Resting bool `json:"resting,omitempty"`
	// Team is the entrant's team, counted from 0, if the tournament has teams.
	Team *int `json:"team,omitempty"`
	// KnowsGame is set once the entrant's page has taken them through the lesson on how to play.
	KnowsGame bool `json:"knows_game,omitempty"`
	// Bot is the level of a built-in bot, and is left out for any other entrant.
	Bot Level `json:"bot,omitempty"`
	// Program is set if the entrant has declared itself to be somebody's own bot.
	Program bool `json:"program,omitempty"`
}
