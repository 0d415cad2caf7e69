// Package crowd is the mode in which the spectators share a seat, and vote on its moves.
// Like chat, votes are kept only in memory. Only the move that they choose is stored.
package crowd

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"tttd/protocol"
	"tttd/room"
)

// Name is this mode's name in [room.Record.Mode].
const Name = "crowd"

// player stands for the crowd: the spectators, who share one seat and vote on its moves.
var player = protocol.Player{Player: uuid.NewSHA1(uuid.NameSpaceURL, []byte("tttd:crowd")).String(), Name: "The crowd", Crowd: true}

// Setup returns the setup of a room in which the crowd has one seat. The other seat is held for the
// opponent, if one is given.
func Setup(options protocol.Options, opponent ...protocol.Player) room.Setup {
	return room.Setup{Options: options, Mode: Name, Second: &player, Held: opponent}
}

// AgainstChampion returns the setup of the room in which everyone plays a tournament's champion.
// The room has the tournament's board, and shows people under their names in the tournament.
func AgainstChampion(t protocol.TournamentSummary, champion protocol.Player) room.Setup {
	game := t.Options
	options := protocol.Options{Variant: game.Variant, Width: game.Width, Height: game.Height, K: game.K, Opponent: protocol.OpponentCrowd, Listed: t.Listed}
	setup := Setup(options, protocol.Player{Player: champion.Player})
	setup.Featured, setup.NamedIn = t.ByHost, t.Tournament
	return setup
}

type mode struct {
	room.Plain
	room *room.Room
	// voters has each voter's sessions, by player id. It is nil until the room has loaded, and is
	// rebuilt when the seats change.
	voters map[string][]*room.Session
	// seated has the ids that were in the seats when voters was built.
	seated protocol.Sides[string]
	// ballot is nil unless it is the crowd's turn.
	ballot *ballot
	// tallySentAt is when the last tally was broadcast.
	tallySentAt time.Time
}

// New returns the mode for one room.
func New(r *room.Room) room.Mode { return &mode{room: r} }

var (
	errSeated        error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "seated", Message: "you have a seat in this room"}
	errChampionsSeat       = protocol.Errorf(protocol.CodeForbidden, "that seat stays the champion's")
	errCrowdsSeat          = protocol.Errorf(protocol.CodeForbidden, "that seat is the crowd's")
	errNoOffers            = protocol.Errorf(protocol.CodeForbidden, "the crowd answers no offers")
)

func (*mode) Forbid(r *room.Record, action protocol.Action) error {
	switch {
	// Only a game against a champion has NamedIn set.
	case action == protocol.ActionStand && r.NamedIn != "":
		return errChampionsSeat
	case action == protocol.ActionFreeSeat:
		return errCrowdsSeat
	case action == protocol.ActionDraw || action == protocol.ActionTakeback:
		return errNoOffers
	}
	return nil
}

func (m *mode) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	if c.Type == protocol.CommandVote {
		return m.vote(d, from, c)
	}
	mark, err := d.Actor(from, c)
	if err == nil && c.Action() == protocol.ActionReset && d.Status() == protocol.StatusPlaying && d.HasMoved(mark.Other()) {
		// The crowd cannot be asked to agree to a restart, so a restart counts as resigning.
		d.Finish(mark.Other(), protocol.ReasonResigned)
	}
	return d.Decide(from, c)
}

func (m *mode) Obey(d *room.Draft, order room.Order) error {
	voter := order.Player.Player
	if (order.Kind == room.OrderRemove || order.Kind == room.OrderErase) && m.ballot != nil && m.ballot.withdraw(voter) {
		if len(m.voters[voter]) > 0 {
			m.ballot.votedHere--
		}
		m.recount()
	}
	return d.Obey(order)
}

// vote records a spectator's vote, or refuses it as the move itself would be refused. Votes are not
// stored, so success is [room.ErrNoChange].
func (m *mode) vote(d *room.Draft, from *room.Session, c protocol.Command) error {
	switch {
	case len(d.MarksOf(from.Player)) > 0:
		return errSeated
	case c.Game != nil && *c.Game != d.Game.Number, c.Ply != nil && *c.Ply != len(d.Game.Moves):
		return room.ErrStale
	}
	if _, err := d.Try(d.MarksOf(player.Player)[0], c.CellOrNone()); err != nil {
		return err
	}
	m.ballot.cast(from.Player, *c.Cell)
	m.recount()
	for _, own := range m.voters[from.Player] {
		m.sendOwnVote(own)
	}
	return room.ErrNoChange
}

func (m *mode) SessionChanged(s *room.Session) {
	if s.Present {
		m.addVoter(s)
		defer m.greet(s)
	} else {
		m.removeVoter(s)
	}
	m.recount()
}

// Committed updates the voters and the ballot once the room has loaded or changed. It rebuilds the
// voters if the seats have changed, and opens a ballot for each of the crowd's turns.
func (m *mode) Committed() {
	r, justLoaded := m.room.Record(), m.voters == nil
	if justLoaded || r.SeatedIDs() != m.seated {
		m.voters, m.seated, m.ballot = map[string][]*room.Session{}, r.SeatedIDs(), nil
		for _, s := range m.room.Sessions() {
			m.addVoter(s)
		}
	}
	switch {
	case r.Turn() == "" || !r.Seats.Of(r.Turn()).Crowd:
		m.ballot = nil
	case m.ballot == nil || m.ballot.game != r.Game.ID || m.ballot.ply != len(r.Game.Moves):
		m.ballot = openBallot(r, m.room.Now(), justLoaded)
	}
	m.recount()
}

func (m *mode) addVoter(s *room.Session) {
	if s.Observing || len(m.room.Record().MarksOf(s.Player)) > 0 || slices.Contains(m.voters[s.Player], s) {
		return
	}
	m.voters[s.Player] = append(m.voters[s.Player], s)
	if len(m.voters[s.Player]) == 1 {
		m.ballot.notePresence(s.Player, 1)
	}
}

func (m *mode) removeVoter(s *room.Session) {
	if !slices.Contains(m.voters[s.Player], s) {
		return
	}
	m.voters[s.Player] = slices.DeleteFunc(m.voters[s.Player], func(other *room.Session) bool { return other == s })
	if len(m.voters[s.Player]) == 0 {
		delete(m.voters, s.Player)
		m.ballot.notePresence(s.Player, -1)
	}
}
