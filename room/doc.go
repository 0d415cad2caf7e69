// Package room runs rooms: two seats, a game, a score and spectators.
//
// One goroutine owns each room that is in use. A command travels
//
//	Session.Do → inbox → decide → Store.Commit → encode once → every Peer
//
// so nobody sees a change before it is stored. Deciding is pure: a state, a
// command and the time go in, and a new state or a refusal comes out.
//
// A [Registry] finds rooms by code, loads them on demand and lets idle ones
// go. The package knows no sockets: a [Peer] is anything that takes frames.
package room
