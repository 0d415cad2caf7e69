package room

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"tttd/protocol"
)

// A Setup describes a new room.
type Setup struct {
	Options protocol.Options
	// Held has the players, the opener first, for whom seats are held. Play waits until they have come.
	Held []protocol.Player
	// Tournament, if set, is a code that the room shows. Its players cannot reset, stand or rename.
	Tournament string
	// MoveMS is as in [Record].
	MoveMS int64
	// Quick makes a room in which, until its first game begins, whoever leaves gives up their seat.
	Quick bool
	// Featured is as in [Record].
	Featured bool
}

// Create stores a new room and returns its code. The room takes no memory until it is visited.
func (g *Registry) Create(ctx context.Context, setup Setup) (code string, err error) {
	record, err := newRecord(setup, time.Now())
	if err != nil {
		return "", err
	}
	for {
		record.Code = protocol.NewShortCode()
		if err := g.config.Store.Create(ctx, record); err == nil {
			return record.Code, nil
		} else if !errors.Is(err, ErrCodeTaken) {
			return "", err
		}
	}
}

func newRecord(setup Setup, now time.Time) (Record, error) {
	options, err := setup.Options.Normalize()
	if err != nil {
		return Record{}, err
	}
	var moves []int
	if options.Moves != nil {
		moves, options.Moves = *options.Moves, nil
	}
	record := Record{Options: options, Tournament: setup.Tournament, MoveMS: setup.MoveMS, Quick: setup.Quick, Featured: setup.Featured}
	d := &draft{state: state{Record: record}, date: now, newGameID: newGameID}
	if err := d.beginGame(options.First, moves...); err != nil {
		return Record{}, err
	}
	if options.Opponent == protocol.OpponentBot {
		d.seat(d.firstSeat().Other(), botPlayer(options.Level))
	}
	if options.Opponent == protocol.OpponentCrowd {
		d.seat(d.firstSeat().Other(), crowdPlayer)
	}
	for _, who := range setup.Held {
		if err := d.hold(who); err != nil {
			return Record{}, err
		}
	}
	return d.Record, nil
}

// Version 7 ids rise with time, so the index of games grows at one end.
func newGameID() string { return uuid.Must(uuid.NewV7()).String() }
