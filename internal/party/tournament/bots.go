package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"tttd/internal/people/player"
	"tttd/protocol"
	"tttd/room"
)

// wakeBotAfter is how long a room may wait for a built-in bot's move before the director wakes the
// room. A bot plays only in a room that is in memory.
const wakeBotAfter = 2 * time.Second

var wakeUp = room.Order{Kind: room.OrderWake}

// A BotAllowance limits the work that a request can give the built-in bots. It is told how many
// more games the bots could play against each other, and returns an error to refuse the request.
type BotAllowance func(games int) error

// mostBotGames returns how many games the built-in bots could play with each other, not counting
// tie-breaks.
func (h *head) mostBotGames() int {
	bots := 0
	// Removed entrants count too, as they can be let back.
	for _, e := range slices.Concat(h.Entrants, h.Removed) {
		if e.Bot != "" {
			bots++
		}
	}
	return h.schedule().mostBotMatches(h, bots) * h.matchGames()
}

// EnterBot enters a built-in bot of the given level, and returns the bot's player id.
func (s *Service) EnterBot(ctx context.Context, code string, c player.Caller, level protocol.Level, allow BotAllowance) (string, error) {
	options, err := protocol.Options{Opponent: protocol.OpponentBot, Level: level}.Normalize()
	if err != nil {
		return "", err
	}
	level = options.Level
	// No token gives a UUID of this version, so nobody can act as the bot. A room's bot gets the
	// same kind of id.
	id := uuid.NewSHA1(uuid.New(), nil).String()
	return id, s.manage(ctx, code, c, func(r *record) error {
		before := r.mostBotGames()
		if err := r.enter(id); err != nil {
			return err
		}
		e := &r.Entrants[r.numberOf(id)]
		e.Bot, e.NamedMS = level, time.Now().UnixMilli()
		return allow(r.mostBotGames() - before)
	})
}

func (e entrant) asPlayer() protocol.Player {
	return protocol.Player{Player: e.Player, Bot: e.Bot, Program: e.Program}
}

// wakeBot has a room loaded into memory, where alone its bot can play, each time that the bot has
// not moved for wakeBotAfter.
func (p *planner) wakeBot(at matchRoom) {
	w := wait{kind: forBot, room: at.Code, game: at.Game.Number, ply: len(at.Game.Moves)}
	if p.hasWaited(w, wakeBotAfter) {
		p.order(at, wakeUp)
		p.plan.deadlines[w] = p.now.Add(wakeBotAfter)
	}
}
