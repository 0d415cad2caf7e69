// Package room runs rooms: two seats, a game, clocks, offers, a score and spectators.
//
// One goroutine owns each room that is in use. A command travels
//
//	Session.Do → inbox → Draft.Decide → Store.Commit → encode once → every Peer
//
// so nobody sees a change before it is stored. Deciding changes only a [Draft],
// which is thrown away after a refusal.
//
// A [Registry] finds rooms by code, loads them on demand and lets idle ones
// go. The package knows no sockets: a [Peer] is anything that takes frames.
// What a room does beyond two people playing is its [Mode].
package room
