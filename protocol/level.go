package protocol

import (
	"slices"
	"strconv"
)

// A Level is the strength of a bot: "1" to "8", or the name of one of those.
type Level string

// The levels that have names.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Ladder returns the levels from the weakest up, each by its name if it has one.
func Ladder() []Level { return []Level{Easy, "2", "3", Medium, "5", "6", "7", Hard} }

// levels starts with the default.
var levels = []Level{Medium, Easy, Hard, "1", "2", "3", "4", "5", "6", "7", "8"}

var botNames = []string{"Easy bot", "Sleepy bot", "Eager bot", "Medium bot", "Steady bot", "Crafty bot", "Sharp bot", "Hard bot"}

// ParseLevel reads a level in any letter case. It fails with bad_options.
func ParseLevel(typed string) (Level, error) {
	level := Level(typed)
	err := choose(CodeBadOptions, "level", &level, levels...)
	return level, err
}

// Rung returns a valid level's place on the [Ladder], from 1.
func (l Level) Rung() int {
	if number, err := strconv.Atoi(string(l)); err == nil {
		return number
	}
	return slices.Index(Ladder(), l) + 1
}

// BotName returns what the bot of a valid level is called.
func (l Level) BotName() string { return botNames[l.Rung()-1] }
