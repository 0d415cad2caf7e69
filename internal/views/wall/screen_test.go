package wall

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

// A projector shows a scene, and looks again only when the wall says that it must.
type projector struct {
	Projector
	scene      Scene
	now, until time.Time
	frame      Projection
}

func project(scene Scene) *projector {
	p := &projector{scene: scene, now: time.UnixMilli(0)}
	p.Summaries = func(records []room.Record) (summaries []protocol.RoomSummary) {
		for _, r := range records {
			summaries = append(summaries, protocol.RoomSummary{Room: r.Code})
		}
		return summaries
	}
	p.look()
	return p
}

func (p *projector) look() { p.frame, p.until = p.Show(p.scene, p.now) }

// next returns how long it waited.
func (p *projector) next() time.Duration {
	waited := p.until.Sub(p.now)
	p.now = p.until
	p.look()
	return waited
}

func (p *projector) games() (codes string) {
	for _, game := range p.frame.Games {
		codes += game.Room
	}
	return codes
}

func beingPlayed(codes string) (rooms []room.Record) {
	for _, code := range codes {
		rooms = append(rooms, room.Record{Code: string(code), Seats: protocol.Sides[*protocol.Player]{O: &protocol.Player{Name: "Ana"}, X: &protocol.Player{Name: "Bo"}}})
	}
	return rooms
}

func TestAWallThatShowsEverythingNeverWakes(t *testing.T) {
	p := project(Scene{Rooms: beingPlayed("ABCDEF")})
	testbed.Equal(t, "the games", p.games(), "ABCDEF")
	testbed.Equal(t, "until", p.until, time.Time{})
}

func TestGamesTakeTurnsAndKeepTheirPlaces(t *testing.T) {
	p := project(Scene{Rooms: beingPlayed("ABCDEFGH")})
	testbed.Equal(t, "a move off the stage is seen", p.stage.shows("G"), false)
	won := &p.scene.Rooms[1]
	won.Game.Result, won.Finishers = &protocol.Result{Winner: protocol.X}, protocol.Sides[string]{O: won.Seats.O.Player, X: won.Seats.X.Player}
	p.look()
	testbed.Equal(t, "the cheers", fmt.Sprint(len(p.frame.Cheers), p.frame.Cheers[0].Winner.Name), "1Bo")

	testbed.Equal(t, "the cheer's time", p.next(), cheerTime)
	testbed.Equal(t, "the games and cheers after it", fmt.Sprint(p.games(), len(p.frame.Cheers)), "ABCDEF0")
	testbed.Equal(t, "the rest of the result's time", p.next(), resultTime-cheerTime)
	testbed.Equal(t, "the games after a result", p.games(), "AGCDEF")
	testbed.Equal(t, "the rest of a turn", p.next(), turnTime-resultTime)
	testbed.Equal(t, "the games after a turn", p.games(), "HGCDEF")

	// Those whose turn is over too must not keep giving way to each other.
	if waited := p.next(); waited < time.Second {
		t.Errorf("the stage changed again after %v, to %s", waited, p.games())
	}
}

func TestEveryoneWhoIsMissingIsCalledInTurn(t *testing.T) {
	live := testbed.Running(protocol.Swiss, 41, 1)
	for i, m := range live.Matches {
		if m.Room != nil {
			live.Matches[i].Absent = m.Players
		}
	}
	p := project(Scene{Tournament: &live})
	called := map[string]bool{}
	for range 20 {
		for _, who := range p.frame.Calls {
			called[who.Name] = true
		}
		p.next()
	}
	testbed.Equal(t, "called and absent", fmt.Sprint(len(called), p.frame.Absent), "40 40")
}

func TestTheWallShowsNeitherTheBottomOfATableNorALot(t *testing.T) {
	for _, c := range []struct{ entrants, withPoints, want int }{{60, 60, 10}, {60, 3, 3}, {6, 6, 3}, {6, 0, 0}} {
		live := testbed.Running(protocol.Swiss, c.entrants, 1)
		live.Status = protocol.TournamentFinished
		for i := range c.withPoints {
			live.Standings[i].Points = 1
		}
		frame := project(Scene{Tournament: &live}).frame
		testbed.Equal(t, fmt.Sprint("the rows for ", c), len(frame.Standings), c.want)
		testbed.Equal(t, "a lot is told of", strings.Contains(string(protocol.Encode(frame)), `"lot"`), false)
	}
}

func TestAFinalStaysAMomentBeforeTheMatchForThirdPlace(t *testing.T) {
	live := testbed.Running(protocol.Knockout, 4, 2)
	live.Matches = append(live.Matches, protocol.Match{Round: 2, Bronze: true, Players: []string{"p2", "p3"}, Room: new("BRONZE")})
	p := project(Scene{Tournament: &live})
	live.Matches[2].Status = protocol.StatusFinished
	p.look()
	testbed.Equal(t, "third place is shown at once", p.frame.Final.Bronze, false)
	testbed.Equal(t, "the wait, and whether it is shown then", fmt.Sprint(p.next(), p.frame.Final.Bronze), "4s true")
}

func TestAKnockoutCanBeShownInEveryRound(t *testing.T) {
	for round, want := range map[int]string{1: "8 0", 3: "8 0", 4: "0 2", 5: "0 2", 6: "0 0"} {
		frame := project(Scene{Tournament: new(testbed.Running(protocol.Knockout, 40, round))}).frame
		testbed.Equal(t, fmt.Sprint("cards and columns in round ", round), fmt.Sprint(len(frame.Matches), len(frame.Bracket)), want)
	}
}

func TestTheWallCheersNothingFromAnEarlierRoundOrADeletedTournament(t *testing.T) {
	for name, next := range map[string]*protocol.Tournament{"the next round": new(testbed.Running(protocol.Swiss, 16, 2)), "a deletion": nil} {
		live := testbed.Running(protocol.Swiss, 16, 1)
		p := project(Scene{Tournament: &live})
		for i, m := range live.Matches {
			live.Matches[i].Status, live.Matches[i].Winner = protocol.StatusFinished, &m.Players[0]
		}
		p.look()
		testbed.Equal(t, "the cheers before "+name, len(p.frame.Cheers), 3)
		p.scene.Tournament = next
		p.next()
		testbed.Equal(t, "the cheers after "+name, len(p.frame.Cheers), 0)
	}
}

func TestAFinishedGameAgainstTheCrowdLeavesTheWallByItself(t *testing.T) {
	p := project(Scene{Crowd: &room.Record{Code: "A", Game: room.GameRecord{ID: "1", Result: &protocol.Result{}}}})
	testbed.Equal(t, "the game", p.frame.Crowd, "A")
	testbed.Equal(t, "the wait", p.next(), crowdResultTime)
	testbed.Equal(t, "the game after that", p.frame.Crowd, "")
}
