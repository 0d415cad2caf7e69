package arena

const (
	winPoints, drawPoints = 2, 1
	// winsToDouble in a row double the points of every game up to the first that is not won.
	winsToDouble = 2
	// movesToAgree is how many moves must be made before an agreed draw scores, unless the board is half full sooner.
	movesToAgree = 10
)

// An Outcome is how a game went for one of its players.
type Outcome int

// The outcomes. A game that never began counts for nobody: it is Missed by whoever did not come, and otherwise Void.
const (
	NoGame Outcome = iota
	Playing
	Void
	Missed
	Won
	Drawn
	DrawnEarly
	Lost
)

// A Game is one pairing, as one of its players had it.
type Game struct {
	Outcome             Outcome
	Opponent            int
	Opened, BetweenBots bool
}

// IsEarlyDraw reports whether a draw was agreed too soon to score. The marks on the board include those of any opening.
func IsEarlyDraw(movesMade, marks, cells int) bool {
	return movesMade < movesToAgree && marks < cells/2+2
}

// A Form is what an entrant has done so far. The zero Form is a newcomer's.
type Form struct {
	Points float64
	Streak int

	// paired counts all their games, and played those that count.
	paired, played int
	latest         Outcome
	lastOpponent   int
	// opened is how many more games they have opened than answered.
	opened   int
	botGames int
}

// Add counts an entrant's next game.
func (f *Form) Add(g Game) {
	f.paired, f.latest = f.paired+1, g.Outcome
	if g.BetweenBots {
		f.botGames++
	}
	var points float64
	switch g.Outcome {
	case NoGame, Playing, Void, Missed:
		return
	case Won:
		points = winPoints
	case Drawn:
		points = drawPoints
	case DrawnEarly, Lost:
	}
	if f.Streak >= winsToDouble {
		points *= 2
	}
	f.Points, f.played, f.lastOpponent = f.Points+points, f.played+1, g.Opponent
	if g.Outcome == Won {
		f.Streak++
	} else {
		f.Streak = 0
	}
	if g.Opened {
		f.opened++
	} else {
		f.opened--
	}
}
