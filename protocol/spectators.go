package protocol

import "cmp"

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
	Wins   int    `json:"wins"`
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

func parseRotation(typed Rotation) (Rotation, error) {
	rotation, err := choose(CodeBadOptions, "rotation", typed, RotationNone, WinnerStays)
	if rotation == RotationNone {
		return "", err
	}
	return rotation, err
}

func (o *Options) normalizeRotation() (err error) {
	o.Rotation, err = parseRotation(o.Rotation)
	if err == nil && o.Rotation != "" && o.Opponent != OpponentHuman {
		return Errorf(CodeBadOptions, `"rotation" needs "opponent":"human"`)
	}
	return err
}

func (o *Options) normalizeCrowd() error {
	switch {
	case o.Opponent != OpponentCrowd && o.VoteMS != 0:
		return Errorf(CodeBadOptions, `"vote_ms" needs "opponent":"crowd"`)
	case o.Opponent != OpponentCrowd:
		return nil
	case o.Clock != nil:
		return Errorf(CodeBadOptions, `"clock" has no place against the crowd, whose time is "vote_ms"`)
	}
	o.VoteMS = cmp.Or(o.VoteMS, defaultVote.Milliseconds())
	return checkMS("vote_ms", o.VoteMS, minVote, maxVote)
}
