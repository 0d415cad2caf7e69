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

// A bot plays only in a room that is in memory, so one that waits this long for a bot is loaded.
const wakeBotAfter = 2 * time.Second

var wakeUp = room.Order{Kind: room.OrderWake}

// A BotAllowance is asked before built-in bots are let play up to so many games with each other, and may refuse.
type BotAllowance func(games int) error

// mostBotGames returns how many games the built-in bots could play with each other, tie-breaks apart.
func (h *head) mostBotGames() int {
	bots := 0
	for _, e := range slices.Concat(h.Entrants, h.Removed) { // those aside can be let back
		if e.Bot != "" {
			bots++
		}
	}
	return h.schedule().mostBotMatches(h, bots) * h.matchGames()
}

// EnterBot enters one of the server's own, and returns its id.
func (s *Service) EnterBot(ctx context.Context, code string, c player.Caller, level protocol.Level, allow BotAllowance) (string, error) {
	options, err := protocol.Options{Opponent: protocol.OpponentBot, Level: level}.Normalize()
	if err != nil {
		return "", err
	}
	level = options.Level
	// As with a room's bot, no token gives an id of this version.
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

func (p *planner) wakeBot(at matchRoom) {
	w := wait{kind: forBot, room: at.Code, game: at.Game.Number, ply: len(at.Game.Moves)}
	if p.hasWaited(w, wakeBotAfter) {
		p.order(at, wakeUp)
		p.plan.deadlines[w] = p.now.Add(wakeBotAfter)
	}
}
