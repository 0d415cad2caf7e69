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
