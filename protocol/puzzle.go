package protocol

import (
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// A Date is a day of the calendar in no time zone, such as "2027-01-31". Dates sort as text. Make
// one with [ParseDate] or [DateOf].
type Date string

// ParseDate reads a year, a month and a day, with anything but digits between them. It fails with
// bad_request.
func ParseDate(typed string) (Date, error) {
	numbers := strings.FieldsFunc(norm.NFKC.String(typed), func(r rune) bool { return r < '0' || r > '9' })
	day, err := time.Parse("2006-1-2", strings.Join(numbers, "-"))
	if err != nil {
		return "", Errorf(CodeBadRequest, "a date is a year, a month and a day, such as 2027-01-31")
	}
	return DateOf(day), nil
}

// DateOf returns a moment's date in the moment's own time zone.
func DateOf(moment time.Time) Date { return Date(moment.Format(time.DateOnly)) }

// DaysSince returns how many days d is after another date.
func (d Date) DaysSince(other Date) int {
	const secondsInDay = 24 * 60 * 60
	to, _ := time.Parse(time.DateOnly, string(d))
	from, _ := time.Parse(time.DateOnly, string(other))
	return int((to.Unix() - from.Unix()) / secondsInDay)
}

// A Diagram has the fields of a [State] that a page needs to draw a position that is in no room.
type Diagram struct {
	Position
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Legal  []int   `json:"legal"`
	Sends  string  `json:"sends,omitempty"`
	Turn   Mark    `json:"turn"`
	Result *Result `json:"result"`
	// ByAge has the cells that have a mark, the oldest first. It is set only in vanishing.
	ByAge []int `json:"by_age,omitempty"`
}

// A Puzzle is a position in which the side to move can force a win.
type Puzzle struct {
	// Puzzle is the puzzle's id, which is its date.
	Puzzle  Date    `json:"puzzle"`
	Variant Variant `json:"variant"`
	// First is the mark that made the first of Moves, which lead to the position Start.
	First Mark    `json:"first"`
	Moves []int   `json:"moves"`
	Start Diagram `json:"start"`
	// WinIn is how many moves of their own the solver has. There is no quicker win.
	WinIn int `json:"win_in"`
}

// A PuzzleAttempt asks for the verdict on a solver's last move.
type PuzzleAttempt struct {
	// Moves has the solver's own moves so far, without the replies.
	Moves []int `json:"moves"`
	// Today is the solver's date, by which a streak is counted. Without it, a puzzle counts for a
	// streak while it is that puzzle's date anywhere.
	Today string `json:"today,omitempty"`
}

// A PuzzleOutcome says how a move of a puzzle has turned out.
type PuzzleOutcome string

// A move is right if it forces the win within the moves that are left.
const (
	PuzzleWrong  PuzzleOutcome = "wrong"
	PuzzleRight  PuzzleOutcome = "right"
	PuzzleSolved PuzzleOutcome = "solved"
)

// A PuzzleVerdict answers a [PuzzleAttempt].
type PuzzleVerdict struct {
	Verdict   PuzzleOutcome `json:"verdict"`
	AfterMove Diagram       `json:"after_move"`
	// Reply and AfterReply are set if the move is right. A move always gets the same reply.
	Reply      *int     `json:"reply,omitempty"`
	AfterReply *Diagram `json:"after_reply,omitempty"`
}
