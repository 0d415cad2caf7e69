package room

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"tttd/protocol"
)

var (
	errNoMode = protocol.Errorf(protocol.CodeBadOptions, "this server has no mode for such a room; see room.Config.NewMode")
	errNoBots = protocol.Errorf(protocol.CodeBadOptions, "this server has no bots; see room.Config.HasBots")
	errNoBook = protocol.Errorf(protocol.CodeBadOptions, "this server has no balanced openings; see room.Config.Book")
)

// A Setup describes a new room for [Registry.Create]. The zero value is a classic game with two
// free seats.
type Setup struct {
	// Code, if set, is the code to give the room. Create then fails with [ErrCodeTaken] if a room
	// has that code already. The default is a new random code.
	Code    string
	Options protocol.Options
	// Held lists the players for whom seats are reserved, in the order in which seats are given
	// out. The game waits until they have joined.
	Held []protocol.Player
	// Second, if set, is a built-in bot or the crowd, which takes the seat that is given out last.
	Second *protocol.Player
	// Openings, if set, are lists of moves from which the games begin, in this order. They replace
	// the book's openings, and are used only if the options ask for balanced openings.
	Openings [][]int
	// Mode, ModeState, PartOf, NamedIn, Featured and Paused are copied to the [Record], which
	// describes them.
	Mode             string
	ModeState        any
	PartOf, NamedIn  string
	Featured, Paused bool
}

// Create stores a new room and returns its code. The room takes no memory until it is visited.
// Create fails with bad_options if the options make no sense, or need a mode, a book or bots that
// the [Config] lacks.
func (g *Registry) Create(ctx context.Context, setup Setup) (code string, err error) {
	record, err := g.newRecord(setup)
	if err != nil {
		return "", err
	}
	for {
		record.Code = cmp.Or(setup.Code, protocol.NewShortCode())
		if err := g.config.Store.Create(ctx, record); err == nil {
			return record.Code, nil
		} else if !errors.Is(err, ErrCodeTaken) || setup.Code != "" {
			return "", err
		}
	}
}

func (g *Registry) newRecord(setup Setup) (Record, error) {
	options, err := setup.Options.Normalize()
	if err != nil {
		return Record{}, err
	}
	switch {
	case options.ModeOption() != "" && setup.Mode == "", setup.Mode != "" && g.config.NewMode == nil:
		return Record{}, errNoMode
	case options.Opponent == protocol.OpponentBot && !g.config.HasBots:
		return Record{}, errNoBots
	}
	d := &Draft{config: &g.config}
	d.Record = Record{Options: options, Mode: setup.Mode, PartOf: setup.PartOf, NamedIn: setup.NamedIn, Featured: setup.Featured, Paused: setup.Paused}
	if setup.ModeState != nil {
		d.SetModeState(setup.ModeState)
	}
	if options.Opening != "" {
		d.Openings = randomOpenings()
	}
	if setup.Openings != nil {
		d.Openings = Openings{Own: setup.Openings}
	}
	if err := d.beginGame(options.First); err != nil {
		return Record{}, err
	}
	if options.Opponent == protocol.OpponentBot {
		setup.Second = new(BotPlayer(options.Level))
	}
	if setup.Second != nil {
		d.Seat(d.firstSeat().Other(), *setup.Second)
	}
	for _, who := range setup.Held {
		if err := d.Hold(who); err != nil {
			return Record{}, err
		}
	}
	return d.Record, nil
}

// newGameID returns a version 7 UUID. Such ids rise with time, so the store's index of games grows
// at one end.
func newGameID() string { return uuid.Must(uuid.NewV7()).String() }
