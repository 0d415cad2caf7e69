package harness

import (
	"strings"

	"tttd/client"
	"tttd/protocol"
)

// CreateRoom makes a room, with nobody in it, and returns its code.
func (s Server) CreateRoom(options protocol.Options) string {
	s.Helper()
	invite, err := s.NewClient("").CreateRoom(Context(s.TB), options)
	s.OK(err)
	return invite.Room
}

// QuickMatch asks for a quick match for a player, and returns the code of the room to go to. The
// request goes to the server at who.URL, which need not be s.
func (s Server) QuickMatch(who client.Client, options protocol.Options) string {
	return Must(who.QuickMatch(Context(s), options)).Room
}

// RoomState reads a room's state over HTTP.
func (s Server) RoomState(code string) protocol.State {
	return Decode[protocol.State](s.Get("/api/v1/rooms/" + code))
}

// Join connects a player to a room, where they take a seat if one is free. The connection goes to
// the server at who.URL, which need not be s, and is closed when the test ends.
func (s Server) Join(who client.Client, code string) *client.Conn {
	s.Helper()
	return s.JoinWith(who, code, client.JoinOptions{})
}

// JoinWith is [Server.Join] with options.
func (s Server) JoinWith(who client.Client, code string, options client.JoinOptions) *client.Conn {
	s.Helper()
	conn, err := who.Join(Context(s.TB), code, options)
	s.OK(err)
	s.Cleanup(conn.Close)
	return conn
}

// JoinPair connects two new players to a room, first Ana and then Bo.
func (s Server) JoinPair(code string) (ana, bo *client.Conn) {
	s.Helper()
	return s.Join(s.NewClient("Ana"), code), s.Join(s.NewClient("Bo"), code)
}

// Watch connects a new spectator to a room.
func (s Server) Watch(code string) *client.Conn {
	s.Helper()
	return s.JoinWith(s.NewClient(""), code, client.JoinOptions{Watch: true})
}

// Do sends a command that has no fields, and ends the test if it is refused.
func (s Server) Do(conn *client.Conn, kind protocol.CommandType) {
	s.Helper()
	s.OK(conn.Do(Context(s.TB), protocol.Command{Type: kind}))
}

// Play makes moves in the given cells, for the two connections in turn.
func (s Server) Play(first, second *client.Conn, cells ...int) {
	s.Helper()
	for _, cell := range cells {
		s.OK(first.Do(Context(s.TB), protocol.Command{Type: protocol.CommandMove, Cell: &cell}))
		first, second = second, first
	}
}

// PlayRatedWin plays a rated game in a new listed room, in which the loser resigns. It returns the
// final state once the ratings include the game.
func (s Server) PlayRatedWin(winner, loser client.Client, variant protocol.Variant) protocol.State {
	code := s.CreateRoom(protocol.Options{Rated: true, Listed: true, Variant: variant})
	first, second := s.Join(winner, code), s.Join(loser, code)
	s.Play(first, second, 0, 4)
	s.Do(second, protocol.CommandResign)
	end := second.State()
	s.Eventually("it is rated", func() bool {
		return strings.Contains(s.Get("/api/v1/players/"+first.Welcome().Player+"/games").Body, end.GameID)
	})
	return end
}

// FirstLegal makes [client.Client.Play] always choose the first legal cell.
var FirstLegal = client.PlayOptions{Strategy: func(s protocol.State) int { return s.Legal[0] }}

// Wait returns a connection's state once wanted accepts it, or ends the test after [Timeout].
func (s Server) Wait(conn *client.Conn, wanted func(protocol.State) bool) protocol.State {
	s.Helper()
	state, err := conn.Wait(Context(s.TB), wanted)
	if err != nil {
		s.Fatalf("%v, at %s", err, protocol.Encode(state))
	}
	return state
}

// GameOver is a condition for [Server.Wait]: the room's current game has finished.
func GameOver(s protocol.State) bool { return s.Status == protocol.StatusFinished }

// AtPly returns a condition for [Server.Wait]: the current game has exactly that many moves.
func AtPly(ply int) func(protocol.State) bool {
	return func(s protocol.State) bool { return s.Ply == ply }
}

// InGame returns a condition for [Server.Wait]: the room is at its nth game, counting from 1.
func InGame(n int) func(protocol.State) bool {
	return func(s protocol.State) bool { return s.Game == n }
}
