// Package harness starts whole tttd servers for the tests in e2e, and drives them as clients do.
//
// Most tests run on fake time, where an hour passes in a moment:
//
//	func TestAGameOutlastsARestart(t *testing.T) {
//		t.Parallel()
//		harness.OnFakeTime(t, func(s harness.Server) {
//			code := s.CreateRoom(protocol.Options{})
//			ana, bo := s.JoinPair(code)
//			s.Play(ana, bo, 4, 0)
//
//			s.Restart()
//			s.Advance(time.Hour)
//			harness.Equal(s, s.RoomState(code).Board, "X...O....")
//		})
//	}
//
// Choose the first way to start a server that can show what the test is about:
//
//   - [OnFakeTime]: one server in this process, on SQLite, reached through memory.
//   - [OnSQLite] and [OnSQLiteAndCluster]: the same as a [Deployment], which can also be two nodes.
//   - [StartServer] and [StartNodes]: servers in this process, on real sockets and real time.
//   - [StartProcess] and [StartCluster]: the real program, to be given flags, signalled or killed.
//
// Each gives a [Server], or a type that embeds one. Its methods play in rooms ([Server.Join]), send
// HTTP requests ([Server.API]), open raw WebSockets ([Server.Dial]) and run tournaments
// ([Server.CreateTournament]). They return no errors: a step that fails ends the test or panics.
// The functions that start a server in this process take options, which are functions that adjust
// its configuration, such as [NoRateLimits].
//
// A package that uses the harness calls [Main] from its TestMain. A helper that only one feature
// needs belongs in that feature's test file.
package harness
