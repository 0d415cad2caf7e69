package protocol

// A Rotation says who plays a room's next game.
type Rotation string

// The rotations. Options spell the first as "".
const (
	RotationNone Rotation = "none"
	WinnerStays  Rotation = "winner_stays"
)

// A Run is somebody's wins in a row, in a room where the winner stays on.
type Run struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Wins int `json:"wins"`
}

// Votes is the tally for the crowd's move in one position.
type Votes struct {
	Type FrameType `json:"type"`
	Game int       `json:"game"`
	Ply  int       `json:"ply"`
	// Votes has the cells that have any, the most wanted first.
	Votes []Tally `json:"votes"`
	// LeftMS is the time until the move is made or, with no votes, until the crowd is given more.
	LeftMS int64 `json:"left_ms"`
	// Voters counts the people who are there to vote.
	Voters int `json:"voters"`
}

// A Tally is the votes for one cell.
type Tally struct {
	Cell  int `json:"cell"`
	Count int `json:"count"`
}

// Voted tells each connection of a voter which of their votes counts.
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
