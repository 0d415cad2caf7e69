package protocol

// An Analysis judges each move of a game that is over.
type Analysis struct {
	// Exact is set if the game's variant and board are solved, so that the verdicts are certain.
	// Otherwise they are estimates.
	Exact bool           `json:"exact"`
	Moves []MoveAnalysis `json:"moves"`
}

// A MoveAnalysis compares the move that was made with the best one.
type MoveAnalysis struct {
	// Cell is the move that was made.
	Cell    int     `json:"cell"`
	Verdict Verdict `json:"verdict"`
	// Best is the cell that should have been played. It equals Cell if nothing was better.
	Best int `json:"best"`
	// Before is the mover's best possible outcome before the move, in an exact analysis.
	Before Prospect `json:"before,omitempty"`
	// After is the mover's best possible outcome after the move, in an exact analysis.
	After Prospect `json:"after,omitempty"`
	// Note says what the move overlooked, even if the outcome stays the same. Best is then a move
	// that does not overlook it.
	Note Note `json:"note,omitempty"`
	// Chance is the score that the mover can expect after the move, from 0 (a certain loss) to 100
	// (a certain win).
	Chance int `json:"chance"`
	// BestChance is what Chance would have been after the best move.
	BestChance int `json:"best_chance"`

	// Cause says why the move went wrong, if it did and the reason can be shown.
	Cause Cause `json:"cause,omitempty"`
	// Marks has the cells to highlight, to show why the move went wrong.
	Marks []int `json:"marks,omitempty"`
	// Line is the opponent's best answer to a move that went wrong. If that answer wins by force,
	// Line goes on to the end of the game.
	Line []int `json:"line,omitempty"`
	// BestLine is a forced win that the move passed over, from Best to the end of the game.
	BestLine []int `json:"best_line,omitempty"`
}

// A Cause is why a move went wrong.
type Cause string

// The reasons why a move can go wrong.
const (
	// CauseThreat means that the move leaves the opponent a line that lacks one mark.
	CauseThreat Cause = "threat"
	// CauseOpenRow means that the move leaves the opponent a row that can grow into two threats,
	// such as gomoku's open three.
	CauseOpenRow Cause = "open_row"
	// CauseFork means that the move leaves a cell on which two of the opponent's rows cross.
	CauseFork Cause = "fork"
	// CauseForcedWin means that the opponent can win by force after the move.
	CauseForcedWin Cause = "forced_win"
	// CauseIdle means that the move does little to build a line or to block one.
	CauseIdle Cause = "idle"
	// CauseGaveBoard, in the ultimate variant, means that the move sends the opponent where they
	// can win a small board.
	CauseGaveBoard Cause = "gave_board"
	// CauseGaveChoice, in the ultimate variant, means that the move lets the opponent play in any
	// open small board.
	CauseGaveChoice Cause = "gave_choice"
	// CauseMissedBoard, in the ultimate variant, means that the best move wins a small board, and
	// this move does not.
	CauseMissedBoard Cause = "missed_board"
)

// A Note is something that a move overlooked.
type Note string

// The things that a move can overlook.
const (
	// NoteMissedWin means that the move passes over an immediate win, or lets a forced win go.
	NoteMissedWin Note = "missed_win"
	// NoteMissedBlock means that the move lets the opponent win at once, and another move would not
	// have.
	NoteMissedBlock Note = "missed_block"
	// NoteSlowerWin means that the move still wins by force, but another move wins sooner.
	NoteSlowerWin Note = "slower_win"
)

// A Hint is a suggested move. Game and Ply name the position that it is for.
type Hint struct {
	Cell int `json:"cell"`
	Game int `json:"game"`
	Ply  int `json:"ply"`
}

// A Verdict grades a move. An exact analysis, that of a solved game, gives only "best" and
// "blunder".
type Verdict string

// The grades of a move, from best to worst.
const (
	VerdictBest    Verdict = "best"
	VerdictGood    Verdict = "good"
	VerdictMistake Verdict = "mistake"
	// VerdictBlunder means that the move makes the mover's best possible outcome worse or, in an
	// estimate, loses much of their expected score.
	VerdictBlunder Verdict = "blunder"
)

// A Prospect is the outcome that a side gets if both sides play perfectly.
type Prospect string

// The outcomes that a side can get with perfect play.
const (
	ProspectWin  Prospect = "win"
	ProspectDraw Prospect = "draw"
	ProspectLoss Prospect = "loss"
)
