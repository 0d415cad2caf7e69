package protocol

// An Analysis judges each move of a game that is over.
type Analysis struct {
	// Exact is set if the game is solved. Otherwise the verdicts are estimates.
	Exact bool           `json:"exact"`
	Moves []MoveAnalysis `json:"moves"`
}

// A MoveAnalysis compares the move that was made with the best one.
type MoveAnalysis struct {
	Cell    int     `json:"cell"`
	Verdict Verdict `json:"verdict"`
	// Best is the cell to play. It is Cell if nothing was better.
	Best int `json:"best"`
	// Before and After are the mover's best possible outcome, in an exact analysis.
	Before Prospect `json:"before,omitempty"`
	After  Prospect `json:"after,omitempty"`
	// Note says what the move overlooked, even if the outcome stays the same. Best is then the cell that does not.
	Note Note `json:"note,omitempty"`
	// Chance is the score that the mover can expect after the move, and BestChance after the best one, from 0 to 100.
	Chance     int `json:"chance"`
	BestChance int `json:"best_chance"`

	// The rest is set for a move that went wrong. Marks are the cells that show the Cause.
	Cause Cause `json:"cause,omitempty"`
	Marks []int `json:"marks,omitempty"`
	// Line is the opponent's best answer, and goes on to the end of the game if that wins by force.
	Line []int `json:"line,omitempty"`
	// BestLine is a win that was passed over, from Best to the end of the game.
	BestLine []int `json:"best_line,omitempty"`
}

// A Cause is why a move went wrong.
type Cause string

// The causes.
const (
	CauseThreat      Cause = "threat"   // it leaves a line that lacks one mark
	CauseOpenRow     Cause = "open_row" // it leaves a row that can grow into two threats, as gomoku's open three
	CauseFork        Cause = "fork"     // it leaves a cell on which two rows cross
	CauseForcedWin   Cause = "forced_win"
	CauseIdle        Cause = "idle"         // it does little for a line, or against one
	CauseGaveBoard   Cause = "gave_board"   // it sends the opponent where they win a small board
	CauseGaveChoice  Cause = "gave_choice"  // it lets the opponent play in any small board
	CauseMissedBoard Cause = "missed_board" // the best move wins a small board
)

// A Note is something that a move overlooked.
type Note string

// The notes.
const (
	NoteMissedWin   Note = "missed_win"   // it passes over a win at once, or lets a forced win go
	NoteMissedBlock Note = "missed_block" // it lets the opponent win at once, and another move did not
	NoteSlowerWin   Note = "slower_win"
)

// A Hint is a good move in a room's position.
type Hint struct {
	Cell int `json:"cell"`
	Game int `json:"game"`
	Ply  int `json:"ply"`
}

// A Verdict grades a move. An exact analysis has only best and blunder.
type Verdict string

// The verdicts.
const (
	VerdictBest    Verdict = "best"
	VerdictGood    Verdict = "good"
	VerdictMistake Verdict = "mistake"
	VerdictBlunder Verdict = "blunder" // it makes the mover's best possible outcome worse
)

// A Prospect is what a side gets with best play.
type Prospect string

// The prospects.
const (
	ProspectWin  Prospect = "win"
	ProspectDraw Prospect = "draw"
	ProspectLoss Prospect = "loss"
)
