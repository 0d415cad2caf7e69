package wall

import (
	"fmt"
	"slices"
	"time"

	"tttd/internal/views/screen"
	"tttd/protocol"
	"tttd/room"
)

const cheerTime, maxCheersWaiting = 3500 * time.Millisecond, 64

// A Cheer is a short celebration of a win on the wall. While a tournament runs it is for a match,
// and otherwise for a game.
type Cheer struct {
	Key    string     `json:"key"`
	Winner screen.Who `json:"winner"`
	Loser  screen.Who `json:"loser"`
	// Streak is the winner's run of wins, in an arena.
	Streak int `json:"streak,omitempty"`
}

// cheers is the queue of wins to celebrate.
type cheers struct {
	// of identifies the running tournament and round whose wins are cheered, or is "".
	of string
	// seen has the keys of the wins in the last scene. It is nil before the first scene, whose wins
	// are too old to cheer.
	seen             map[string]bool
	waiting, showing []Cheer
	until            time.Time
}

// current queues any new wins, and returns the cheers to show now. Up to together cheers are shown
// at once, so that the wall does not fall behind.
func (c *cheers) current(t *shown, rooms []room.Record, together int, at *moment) []Cheer {
	of, wins := "", gameWins(rooms)
	if t != nil && t.Status == protocol.TournamentRunning {
		of, wins = fmt.Sprint(t.TournamentSummary.Tournament, " ", t.Round), t.matchWins()
	}
	if of != c.of {
		*c = cheers{of: of}
	}
	c.notice(wins)

	if !at.now.Before(c.until) {
		c.showing = nil
	}
	if len(c.showing) == 0 {
		c.showing, c.waiting, c.until = c.waiting, nil, at.now.Add(cheerTime)
	}
	if len(c.showing) > together {
		c.showing, c.waiting = c.showing[:together], slices.Concat(c.showing[together:], c.waiting)
	}
	if len(c.showing) > 0 {
		at.endsBy(c.until)
	}
	return c.showing
}

func (c *cheers) notice(wins []Cheer) {
	seen := make(map[string]bool, len(wins))
	for _, win := range wins {
		seen[win.Key] = true
		if c.seen != nil && !c.seen[win.Key] && win.Winner.Name != "" {
			c.waiting = append(c.waiting, win)
		}
	}
	c.seen, c.waiting = seen, c.waiting[max(0, len(c.waiting)-maxCheersWaiting):]
}

func (t *shown) matchWins() (wins []Cheer) {
	for _, m := range t.Matches {
		if m.Winner == nil || m.Room == nil {
			continue
		}
		loser := m.Players[1-slices.Index(m.Players, *m.Winner)]
		wins = append(wins, Cheer{*m.Room, t.Who(*m.Winner), t.Who(loser), t.StreakOf(*m.Winner)})
	}
	return wins
}

// gameWins returns a cheer for each room's last result, even if the board has since been cleared.
// The cheer has no winner, and so is not shown, for a draw or if the players have changed since.
func gameWins(rooms []room.Record) (wins []Cheer) {
	for _, r := range rooms {
		id, result := r.Game.ID, r.Game.Result
		if result == nil && r.Previous != nil {
			id, result = r.Previous.GameID, r.Previous.Result
		}
		win := Cheer{Key: id}
		if result == nil {
			continue
		} else if r.Finishers == r.SeatedIDs() && result.Winner != "" {
			win.Winner, win.Loser = whoIs(r.Seats.Of(result.Winner)), whoIs(r.Seats.Of(result.Winner.Other()))
		}
		wins = append(wins, win)
	}
	return wins
}

func whoIs(p *protocol.Player) screen.Who {
	return screen.Who{Name: p.Name, Appearance: p.Appearance, Bot: p.Bot, Program: p.Program, Crowd: p.Crowd}
}
