package protocol

import (
	"slices"
	"strconv"
)

// A Level is the strength of a built-in bot, from "1" to "8". The names easy, medium and hard stand
// for 1, 4 and 8.
type Level string

// The levels of built-in bot that have names.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Ladder returns the levels from the weakest up, each by its name if it has one.
func Ladder() []Level { return []Level{Easy, "2", "3", Medium, "5", "6", "7", Hard} }

// levels has every spelling of a level, with the default first.
var levels = []Level{Medium, Easy, Hard, "1", "2", "3", "4", "5", "6", "7", "8"}

var botNames = []string{"Easy bot", "Sleepy bot", "Eager bot", "Medium bot", "Steady bot", "Crafty bot", "Sharp bot", "Hard bot"}

// ParseLevel reads a level in any letter case. It fails with bad_options.
func ParseLevel(typed string) (Level, error) {
	level := Level(typed)
	err := choose(CodeBadOptions, "level", &level, levels...)
	return level, err
}

// Rung returns a valid level as a number from 1 to 8, which is its place on the [Ladder].
func (l Level) Rung() int {
	if number, err := strconv.Atoi(string(l)); err == nil {
		return number
	}
	return slices.Index(Ladder(), l) + 1
}

// BotName returns what the bot of a valid level is called.
func (l Level) BotName() string { return botNames[l.Rung()-1] }
