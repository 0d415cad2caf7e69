package protocol

// Limits on what a client sends, and on the people in a queue or a tournament. Characters are
// counted as people count them: an emoji, or a letter with its accents, is one.
const (
	MaxFrameBytes = 4 << 10
	MaxBodyBytes  = 16 << 10

	MaxNameChars = 24
	maxNameBytes = 768
	MaxChatChars = 280
	maxChatBytes = 3 << 10

	// MaxQueue is how many people can wait for a seat in a room where the winner stays on.
	MaxQueue = 50

	// MaxTitleChars bounds a tournament's name.
	MaxTitleChars = 60
	// MaxEntrants is how many can enter a tournament of any format but the arena.
	MaxEntrants      = 128
	MaxArenaEntrants = 1000
)
