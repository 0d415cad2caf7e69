package e2e

import (
	"slices"
	"testing/synctest"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

var simulatedRooms = []protocol.Options{
	{}, {Rated: true}, {Rated: true, Variant: protocol.Misere, Clock: &protocol.TimeControl{InitialMS: 60_000}},
	{Clock: &protocol.TimeControl{InitialMS: 30_000}}, {Rotation: protocol.WinnerStays}, {Opponent: protocol.OpponentCrowd, VoteMS: 3000}, {Opponent: protocol.OpponentBot, Level: protocol.Easy},
}

func (sim *simulation) learnOf(room string) {
	if !slices.Contains(sim.rooms, room) {
		sim.rooms = append(sim.rooms, room)
	}
}

func (sim *simulation) goTo(p *phone, room string, watch bool) {
	if p.isLocked() {
		return
	}
	p.leaveRoom()
	sim.learnOf(room)
	conn, err := sim.clientOf(p).Join(harness.Context(sim), room, client.JoinOptions{Watch: watch})
	// A room is gone if it had no game, and its owner has left or been erased.
	if protocol.CodeOf(err) == protocol.CodeRoomNotFound {
		p.room = ""
		return
	}
	sim.OK(err)
	p.room, p.conn = room, conn
}

// try reports whether a command was acked. A refusal is part of the evening.
func (sim *simulation) try(p *phone, command protocol.Command) bool {
	return p.conn != nil && p.conn.Do(harness.Context(sim), command) == nil
}

func (sim *simulation) makeRoom(p *phone) {
	options := pick(sim.dice, simulatedRooms)
	options.Listed = sim.chance(2)
	room := harness.Must(sim.clientOf(p).CreateRoom(harness.Context(sim), options)).Room
	sim.unlisted[room] = !options.Listed
	sim.goTo(p, room, false)
}

func (sim *simulation) visitRoom(p *phone) {
	if len(sim.rooms) > 0 {
		sim.goTo(p, pick(sim.dice, sim.rooms[max(0, len(sim.rooms)-6):]), sim.chance(4))
		sim.try(p, protocol.Command{Type: protocol.CommandQueue})
	}
}

func (sim *simulation) quickMatch(p *phone) {
	room := sim.QuickMatch(sim.clientOf(p), protocol.Options{})
	if room != p.quickRoom {
		sim.checkThatTheSeekerWasFree(room, p)
		sim.unlisted[room], p.quickRoom, p.askedAt = true, room, time.Now()
	}
	sim.goTo(p, room, false)
}

func (sim *simulation) everyoneFollowsTheirCall(*phone) {
	for _, p := range sim.phones {
		if call := p.call.Load(); call != nil && call.Room != p.room && !sim.chance(8) {
			sim.goTo(p, call.Room, false)
		}
	}
}

func (sim *simulation) everyoneMoves(*phone) {
	sim.pass(200 * time.Millisecond)
	for _, p := range sim.phones {
		if p.conn == nil || len(p.conn.State().Legal) == 0 {
			continue
		}
		state := p.conn.State()
		command := state.Move(pick(sim.dice, state.Legal))
		switch mover := state.Seats.Of(state.Turn); {
		case mover.Crowd:
			command.Type = protocol.CommandVote
			sim.try(p, command)
		case mover.Player == p.id && sim.try(p, command):
			sim.acked = append(sim.acked, ackedMove{state.GameID, state.Ply, *command.Cell})
			p.movedAt, p.movedIn = time.Now(), state.GameID
		}
		synctest.Wait()
	}
}

func (sim *simulation) playAgain(p *phone) {
	for _, beside := range sim.phones {
		if beside.room == p.room && beside.conn != nil && harness.GameOver(beside.conn.State()) {
			sim.try(beside, protocol.Command{Type: protocol.CommandReset})
		}
	}
}

func (sim *simulation) resign(p *phone) { sim.try(p, protocol.Command{Type: protocol.CommandResign}) }

// latestTournament counts as finished before the first is made.
func (sim *simulation) latestTournament() protocol.Tournament {
	if sim.tournament == "" {
		return protocol.Tournament{TournamentSummary: protocol.TournamentSummary{Status: protocol.TournamentFinished}}
	}
	return harness.Decode[protocol.Tournament](sim.Get("/api/v1/tournaments/" + sim.tournament))
}

func (sim *simulation) organiseOrEnter(p *phone) {
	if !harness.TournamentOver(sim.latestTournament()) {
		_, _ = sim.clientOf(p).Enter(harness.Context(sim), sim.tournament) // it may be too late
		return
	}
	options := protocol.TournamentOptions{
		Format:  pick(sim.dice, []protocol.Format{protocol.Knockout, protocol.Swiss, protocol.RoundRobin, protocol.Arena}),
		PauseMS: new(int64(1000)), NoShowMS: 30_000, Listed: new(sim.chance(2)),
	}
	switch options.Format {
	case protocol.Arena:
		options.DurationMS = 90_000
		options.Teams, options.TeamBest = []string{"Red", "Blue", "Green"}[:2+sim.dice.IntN(2)], 2*sim.dice.IntN(2)
	case protocol.Knockout:
		options.Bronze = sim.chance(2)
	default:
	}
	host := sim.Redirect(client.Client{Token: harness.HostToken})
	sim.tournament = harness.Must(host.CreateTournament(harness.Context(sim), options)).Tournament
	sim.tournaments = append(sim.tournaments, sim.tournament)
	sim.unlisted[sim.tournament] = !*options.Listed
	for _, i := range sim.dice.Perm(len(sim.phones))[:4+sim.dice.IntN(5)] {
		harness.Must(sim.clientOf(sim.phones[i]).Enter(harness.Context(sim), sim.tournament))
	}
	harness.Must(host.StartTournament(harness.Context(sim), sim.tournament))
}

func (sim *simulation) withdraw(p *phone) {
	if sim.tournament != "" {
		sim.API(p.token, "DELETE", "tournaments/"+sim.tournament+"/players/"+p.id, "")
	}
}
