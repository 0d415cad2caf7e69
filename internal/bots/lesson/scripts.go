package lesson

import "tttd/engine"

// A cue is the script for one [Beat]. It gives cells by their names, such as "b2", with spaces
// between them. The learner plays O.
type cue struct {
	// say is the last part of the message's key in the locales: lesson.VARIANT.SAY.
	say string
	// setUp, if set, has the moves that make a new position, in which O is to move. Otherwise the
	// lesson goes on from its previous step's position, in which X first plays reply, if that is
	// set.
	setUp, reply string
	// ask has the right moves, of which the learner must play one. If marked is set, the page
	// points out the first.
	ask    string
	marked bool
	// afterSecond, if set, takes the next cue's place for a learner who plays the second of two
	// right moves.
	afterSecond *cue
	// winner is who must have won on the beat's board, if anybody. It is a check on the script.
	winner engine.Mark
}

var scripts = map[engine.Variant][]cue{
	engine.Classic: {
		{say: "open", ask: "b2", marked: true},
		{say: "threaten", reply: "a1", ask: "c1", marked: true},
		{say: "block", reply: "a3", ask: "a2"},
		{say: "finish", reply: "b1", ask: "c2"},
		{say: "won", winner: engine.O},
	},
	engine.Misere: {
		{say: "line", setUp: "a1 c2 b1 b3", ask: "c1", marked: true},
		{say: "lost", winner: engine.X},
		{say: "avoid", setUp: "a1 b2 b1 c2 a2 c3 b3", ask: "a3"},
		{say: "won", reply: "c1", winner: engine.O},
	},
	engine.Vanishing: {
		{say: "fourth", setUp: "a1 b1 b2 c3 a2 c2", ask: "c1", marked: true},
		{say: "gone"},
		{say: "finish", setUp: "c3 a2 a1 c2 b1 b3", ask: "c1"},
		{say: "won", winner: engine.O},
	},
	engine.Ultimate: {
		{say: "open", ask: "f4", marked: true},
		{say: "sent"},
		{say: "back", reply: "g3", ask: "b8"},
		{say: "small", setUp: "d4 b2 e4 e2", ask: "f4"},
		{say: "closed", reply: "h2"},
		{say: "finish", setUp: "d4 b2 e4 e2 f4 g2 a6 a8 b6 d8 c6 i8 g4 c2 h4 f2", ask: "i4"},
		{say: "won", winner: engine.O},
	},
	engine.Gomoku: {
		{say: "open", ask: "h8", marked: true},
		{say: "block", setUp: "h8 g7 g9 h7 k10 i7", ask: "f7 j7"},
		{say: "four", setUp: "h8 h7 g8 i9 i8 g10", ask: "j8 f8", afterSecond: &cue{say: "finish", reply: "e8", ask: "j8"}},
		{say: "finish", reply: "k8", ask: "f8"},
		{say: "won", winner: engine.O},
	},
	engine.Custom: {
		{say: "three", setUp: "d4 d3 c4 e6", ask: "e4 b4", afterSecond: &cue{say: "finish", reply: "a4", ask: "e4"}},
		{say: "finish", reply: "f4", ask: "b4"},
		{say: "won", winner: engine.O},
	},
}
