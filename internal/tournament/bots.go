package tournament

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"tttd/internal/player"
	"tttd/protocol"
	"tttd/room"
)

// A bot plays only in a room that is in memory, so one that waits this long for a bot is loaded.
const wakeBotAfter = 2 * time.Second

// wakeUp changes nothing in a room.
var wakeUp = room.Order{Kind: room.OrderWelcome}

// EnterBot enters one of the server's own, and returns its id.
func (s *Service) EnterBot(ctx context.Context, code string, c player.Caller, level protocol.Level) (string, error) {
	options, err := protocol.Options{Opponent: protocol.OpponentBot, Level: level}.Normalize()
	if err != nil {
		return "", err
	}
	level = options.Level
	// As with a room's bot, no token gives an id of this version.
	id := uuid.NewSHA1(uuid.New(), nil).String()
	return id, s.manage(ctx, code, c, func(r *record) error {
		if err := r.enter(id, strings.ToUpper(string(level[:1]))+string(level[1:])+" bot"); err != nil {
			return err
		}
		r.Entrants[r.numberOf(id)].Bot = level
		return nil
	})
}

func (e entrant) asPlayer() protocol.Player {
	return protocol.Player{Player: e.Player, Name: e.Name, Bot: e.Bot, Program: e.Program}
}

func isPerson(who protocol.Player) bool { return who.Bot == "" && !who.Program }

func (p *planner) wakeBot(at matchRoom) {
	w := wait{kind: forBot, room: at.Code, game: at.Game.Number, ply: len(at.Game.Moves)}
	if p.hasWaited(w, wakeBotAfter) {
		p.order(at, wakeUp)
		p.plan.deadlines[w] = p.now.Add(wakeBotAfter)
	}
}
