package arena

const (
	winPoints, drawPoints = 2, 1
	// winsToDouble is the streak that doubles an entrant's points. Each later game counts double,
	// up to and including the first game that is not won.
	winsToDouble = 2
	// movesToAgree is how many moves must be made before an agreed draw scores, unless the board is
	// half full sooner.
	movesToAgree = 10
)

// An Outcome is how a game went for one of its players.
type Outcome int

// The outcomes of a game for one of its players. A game that never began counts for nobody: it is
// Missed by whoever did not come, and otherwise Void. DrawnEarly is a draw that was agreed too soon
// to score.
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

// A Game is one pairing, from the side of one of its players.
type Game struct {
	Outcome             Outcome
	Opponent            int
	Opened, BetweenBots bool
}

// IsEarlyDraw reports whether a draw was agreed too soon to score. marks counts the marks on the
// board, including the marks of any opening.
func IsEarlyDraw(movesMade, marks, cells int) bool {
	return movesMade < movesToAgree && marks < cells/2+2
}

// A Form sums up an entrant's games so far. [Form.Add] changes it, and the zero Form is a
// newcomer's.
type Form struct {
	Points float64
	Streak int

	// paired counts all the entrant's pairings, and played only the games that had a result.
	paired, played int
	latest         Outcome
	lastOpponent   int
	// opened is how many more games the entrant has played as the opener than as the second player.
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
