package protocol

// A Rotation says who plays a room's next game.
type Rotation string

// The rules for who plays a room's next game. With "none", the same two players keep their seats;
// normalised [Options] spell that as "". With "winner_stays", spectators queue to take the loser's
// seat.
const (
	RotationNone Rotation = "none"
	WinnerStays  Rotation = "winner_stays"
)

// A Run is one player's streak of wins, in a room where the winner stays on.
type Run struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Wins int `json:"wins"`
}

// Votes is the frame with the current tally of the spectators' vote on their next move. Game and
// Ply name the position.
type Votes struct {
	Type FrameType `json:"type"`
	Game int       `json:"game"`
	Ply  int       `json:"ply"`
	// Votes has each cell that has a vote, the most popular first.
	Votes []Tally `json:"votes"`
	// LeftMS is the milliseconds until the vote closes and the move is made. If nobody has voted by
	// then, the time starts again.
	LeftMS int64 `json:"left_ms"`
	// Voters counts the people present who may vote, whether or not they have voted.
	Voters int `json:"voters"`
}

// A Tally is the votes for one cell.
type Tally struct {
	Cell  int `json:"cell"`
	Count int `json:"count"`
}

// Voted is the frame that tells each of a voter's connections which cell their vote stands for.
type Voted struct {
	Type FrameType `json:"type"`
	Game int       `json:"game"`
	Ply  int       `json:"ply"`
	Cell int       `json:"cell"`
}

// Vote returns the command that votes for a cell in this state's position.
func (s State) Vote(cell int) Command {
	command := s.Move(cell)
	command.Type = CommandVote
	return command
}
